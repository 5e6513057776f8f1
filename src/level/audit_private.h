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

/* Fills `surveys` with one for each movement, and takes graphs from the `earlier` such array. Fails
 * only as ldg_survey_take() does. */
bool ldg_audit_markers(const LdgSurvey *world, const GPtrArray *earlier, GPtrArray *surveys,
                       GArray *findings, const LdgProgress *progress, GError **error);

void ldg_audit_files(const LdgDocument *document, LdgPictures *pictures, GArray *findings);

#endif
