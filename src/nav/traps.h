/* Whether a character can get to a goal, and where it can get to from which it no longer can. */
#ifndef LDG_TRAPS_H
#define LDG_TRAPS_H

#include "reach.h"

/* Surfaces that links join, and from none of which the goal is in reach: a pit with all its ledges.
 */
typedef struct {
    LdgPlace entry; /* where the quickest link into it ends */
    bool is_sure;   /* no search for a way out ran out of budget */
} LdgTrap;

typedef enum {
    LDG_GOAL_REACHED,
    LDG_GOAL_MISSED,        /* no ground that covers it is in reach */
    LDG_GOAL_MISSED_IN_AIR, /* no ground covers it, and no flight touches it */
    LDG_GOAL_BEYOND_BUDGET, /* it was not reached, but may be in reach */
} LdgGoalVerdict;

/* It borrows the reach. */
typedef struct LdgTrapFinder LdgTrapFinder;

LdgTrapFinder *ldg_trap_finder_new(const LdgReach *reach);
void ldg_trap_finder_free(LdgTrapFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTrapFinder, ldg_trap_finder_free)

/* Any part of `goal` will do. If it is reached, adds an LdgTrap to `traps` for each. */
LdgGoalVerdict ldg_find_traps(LdgTrapFinder *finder, LdgBox goal, GArray *traps);

#endif
