/* One change to patrols as a whole: an edit of what they wish, and the laps that follow from it. */
#ifndef LDG_PATROL_CHANGE_H
#define LDG_PATROL_CHANGE_H

#include "edit.h"
#include "patrol_edits.h"
#include "rehearsal.h"

typedef struct {
    const LdgDocument *before;
    const LdgDocument *wished; /* `before`, or that with other wishes or areas */
    LdgIds characters;         /* those that are gone or do not patrol are passed over */
    LdgTweak tweak;            /* for each of them */
    const LdgSurvey *earlier;  /* any, to save time; or NULL */
} LdgPatrolChange;

/* A character with a lap that has been found for it, ready to show. It is counted. */
typedef struct {
    LdgItem *character;
    LdgRehearsal *rehearsal;
    GArray *track; /* LdgFrame */
} LdgTrial;

/* The lap has to play in the survey's world. */
LdgTrial *ldg_trial_new(const LdgSurvey *survey, const LdgItem *character);
LdgTrial *ldg_trial_ref(const LdgTrial *trial);
void ldg_trial_unref(LdgTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTrial, ldg_trial_unref)

/* From 1 to `most` LdgTrials, as ldg_patrol_alternatives() gives them. If its length of lap leaves
 * too little choice, as when its pins and markers take it all, the rest wish for longer laps. */
GPtrArray *ldg_patrol_offer_trials(const LdgSurvey *survey, const LdgItem *character, uint32_t most,
                                   const LdgProgress *progress, GError **error);

typedef struct {
    LdgDocument *document; /* NULL if the change is refused */
    GError *failure;       /* why, or why a character is still without a lap; or NULL */
    LdgTrial *trial;       /* of the first character that got a lap, or NULL */
    LdgTweakNote note;     /* likewise */
    LdgSurvey *survey;     /* the last that it took, or NULL */
} LdgPatrolResult;

/* Wishes that cannot be met are refused, unless that character could have no lap before either: of
 * two faults, one has to be mended first. Any thread may call it. */
LdgPatrolResult ldg_change_patrols(const LdgPatrolChange *change, const LdgProgress *progress);

void ldg_patrol_result_clear(LdgPatrolResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgPatrolResult, ldg_patrol_result_clear)

#endif
