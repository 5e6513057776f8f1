/* The rules, by what each looks at. Each adds to an array of LdgFindings. */
#ifndef LDG_AUDIT_PRIVATE_H
#define LDG_AUDIT_PRIVATE_H

#include "audit.h"
#include "survey.h"

/* All that can be told of one character without a search. It is counted, and never changes. */
typedef struct {
    LdgItem *character;
    LdgBox ground;           /* the result depends only on what collides in here */
    bool minds_markers;      /* and on the markers */
    LdgRehearsal *rehearsal; /* NULL if it has no lap */
    GArray *findings;
} LdgCheckup;

LdgCheckup *ldg_checkup_new(const LdgSurvey *survey, const LdgItem *character);
LdgCheckup *ldg_checkup_ref(LdgCheckup *checkup);
void ldg_checkup_unref(LdgCheckup *checkup);

/* From the id of each character that needs markers, to an array of those. */
GHashTable *ldg_document_list_needs(const LdgDocument *document);

/* One finding for many markers. */
typedef struct {
    const LdgItem *first;
    uint32_t count;
} LdgTally;

void ldg_tally_count(LdgTally *tally, const LdgItem *marker);
char *ldg_tally_dup_text(const LdgTally *tally);

void ldg_report_unreachable(GArray *findings, const LdgItem *character, const LdgItem *marker,
                            bool is_in_air);

typedef struct {
    const LdgSurvey *world;
    const GPtrArray *earlier; /* an earlier audit's `surveys`, or NULL */
    GPtrArray *surveys;       /* gets an LdgSurvey for each movement that is searched */
    const LdgProgress *progress;
} LdgSearches;

/* These five fail only as ldg_survey_take() does. */
LdgSurvey *ldg_searches_survey(const LdgSearches *searches, const LdgItem *character,
                               GError **error);
bool ldg_audit_markers(const LdgSearches *searches, GArray *findings, GError **error);

/* In its place, for a level with pickups. */
bool ldg_audit_quests(const LdgSearches *searches, GArray *findings, GError **error);

bool ldg_audit_dead_ends(const LdgSearches *searches, GArray *findings, GError **error);

/* For a character that patrols. `markers` is from ldg_index_markers(). */
bool ldg_audit_wishes(const LdgSearches *searches, const LdgCheckup *checkup, GHashTable *markers,
                      GArray *findings, bool *is_as_wished, GError **error);

void ldg_audit_parts(const LdgDocument *document, GArray *findings);
void ldg_audit_files(const LdgDocument *document, LdgPictures *pictures, GArray *findings);
void ldg_audit_art(const LdgDocument *document, LdgPictures *pictures, GArray *findings);
void ldg_audit_paint(const LdgDocument *document, GArray *findings);

#endif
