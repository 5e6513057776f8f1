/* Why a character can or cannot get to a place and back, and what would change that. */
#ifndef LDG_EXPLANATION_H
#define LDG_EXPLANATION_H

#include "edit.h"
#include "remedy.h"
#include "standpoint.h"
#include "survey.h"
#include "verdict.h"

/* It is counted and never changes, so any thread may hold one. */
typedef struct {
    const LdgSurvey *survey;
    LdgPoint point;
    LdgVerdict verdict;
    GArray *way;   /* LdgFrame, from the start. NULL if it is out of reach, or too long to play */
    LdgMiss *miss; /* on the way there, or else on the way back. NULL if it can go and return */
    /* For a survey with a quest: */
    const LdgItem *marker;     /* that was asked about, or NULL */
    uint32_t stage;            /* in which it gets there; otherwise LDG_NO_INDEX */
    char *order;               /* of the pickups on its way, or NULL */
    LdgStandpoint *standpoint; /* from which it misses, or NULL */
} LdgExplanation;

/* For a survey that has a reach. NULL only when cancelled. */
LdgExplanation *ldg_explain(const LdgSurvey *survey, LdgPoint point, const LdgProgress *progress);
LdgExplanation *ldg_explain_marker(const LdgSurvey *survey, const LdgItem *marker);
LdgExplanation *ldg_explanation_ref(const LdgExplanation *explanation);
void ldg_explanation_unref(LdgExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgExplanation, ldg_explanation_unref)

/* For one with a miss. This takes much longer: see ldg_find_remedy() for `budget`. */
LdgRemedy ldg_explanation_find_remedy(const LdgExplanation *explanation, int64_t *budget,
                                      const LdgProgress *progress);

/* What someone means who points there: the nearest standing place, if one lies within `tolerance`.
 */
LdgPoint ldg_snap_to_ground(const LdgGround *ground, LdgPoint point, LdgFixed tolerance);

/* Not if the character has its own value for that field: the kind's may be better already. */
bool ldg_remedy_suits_kind(const LdgItem *character, LdgRemedy remedy);

/* Sets the field in the character's kind, if asked and that suits; or for the character alone. */
void ldg_edit_apply_remedy(LdgEdit *edit, LdgId character, LdgRemedy remedy, bool to_kind);

/* ---- In words ---- */

/* For scripts, such as "too-high". */
const char *ldg_cause_name(LdgCause cause);

/* Such as "12 px too high". */
char *ldg_gap_dup_text(const LdgGap *gap);

/* Such as "jump_height 96 → 108 px". `label` stands for the field's name, unless it is NULL. */
char *ldg_remedy_dup_text(LdgRemedy remedy, const char *label);

/* Such as "4.2 s and 3 jumps". */
char *ldg_way_dup_text(const GArray *way);
guint ldg_way_count_jumps(const GArray *way);

#endif
