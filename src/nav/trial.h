/* Tries other movements through the real search, on only the surfaces that matter. */
#ifndef LDG_TRIAL_H
#define LDG_TRIAL_H

#include "miss.h"

/* A place to get to, or with `returns` to get to and back from. It borrows what it points to. */
typedef struct {
    const LdgReach *reach;
    LdgPoint position; /* where the character was put */
    LdgPoint point;
    const LdgMiss *miss; /* the search spreads from its gaps */
    bool returns;
    const LdgProgress *progress;
} LdgTrial;

typedef enum {
    LDG_TRIAL_FAILS,
    LDG_TRIAL_UNSURE, /* it ran out of budget, or was cancelled */
    LDG_TRIAL_PASSES, /* each link of the whole way was found anew with that movement */
} LdgTrialResult;

/* For one question, in ticks played and a wave's units of work. */
#define LDG_QUESTION_WORK 24000000

/* It takes its work from `*budget`, and stops once that is spent. */
LdgTrialResult ldg_trial_run(const LdgTrial *trial, const LdgMovement *movement, int64_t *budget);

#endif
