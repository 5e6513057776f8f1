/* Gives a level's characters their patrols. */
#ifndef LDG_PATROLS_H
#define LDG_PATROLS_H

#include "survey.h"

typedef enum {
    LDG_PATROLS_MISSING, /* keep each lap that still plays and meets its wishes */
    LDG_PATROLS_FRESH,   /* start over */
    LDG_PATROLS_VARIED,  /* start over, each with its next seed */
} LdgPatrolsMode;

typedef enum {
    LDG_PATROL_KEPT,
    LDG_PATROL_MADE,
    LDG_PATROL_REPAIRED,
    LDG_PATROL_FAILED, /* the character is left as it was */
} LdgPatrolOutcome;

typedef struct {
    LdgId character;
    LdgPatrolOutcome outcome;
    char *reason; /* of a failure: translated plain text, without the character's name */
} LdgPatrolReport;

/* Works on one character, or for an id of 0 on all that patrol. Gives the document with their laps,
 * which is `document` itself if nothing changed, and an LdgPatrolReport for each, in their order.
 * New laps keep off other guards' ground where there is room.
 * One character's failure does not hinder the others. Fails only when cancelled or out of memory.
 */
LdgDocument *ldg_document_make_patrols(const LdgDocument *document, LdgId character,
                                       LdgPatrolsMode mode, const LdgProgress *progress,
                                       GArray **reports, GError **error);

/* The same result, sooner if `earlier` is a survey of a like document with one of the movements. */
LdgDocument *ldg_document_make_patrols_from(const LdgDocument *document, const LdgSurvey *earlier,
                                            LdgId character, LdgPatrolsMode mode,
                                            const LdgProgress *progress, GArray **reports,
                                            GError **error);

#endif
