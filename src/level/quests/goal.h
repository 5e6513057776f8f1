/* A marker or a place, as a quest sees it. */
#ifndef LDG_GOAL_H
#define LDG_GOAL_H

#include "quest.h"
#include "solution.h"

/* It borrows the quest. Only one thread may use it. */
typedef struct LdgGoal LdgGoal;

/* A pickup is got to by taking it. Anything else is by standing over any part of it; or, where no
 * ground is sure to allow that, by touching it in a flight that lands safely. */
LdgGoal *ldg_goal_new(const LdgQuest *quest, const LdgItem *marker);
LdgGoal *ldg_goal_new_at(const LdgQuest *quest, LdgPoint point);
void ldg_goal_free(LdgGoal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgGoal, ldg_goal_free)

/* Of the playthrough that fares best. */
LdgVerdict ldg_goal_verdict(const LdgGoal *goal);

/* The first in which it is got to, or LDG_NO_INDEX. */
uint32_t ldg_goal_stage(const LdgGoal *goal);

/* Whether no ground covers it. */
bool ldg_goal_is_in_air(const LdgGoal *goal);

/* Whether no way to it is missing for lack of budget. */
bool ldg_goal_is_decided(const LdgGoal *goal);

/* Whether some playthrough gets there without that pickup. */
bool ldg_goal_can_do_without(const LdgGoal *goal, LdgId pickup);

/* A playthrough with the fewest pickups, and unless `without` is 0 not that one. Fails with
 * LDG_PROBLEM_FALLS_SHORT. */
LdgSolution *ldg_goal_play(const LdgGoal *goal, LdgId without, GError **error);

/* A move after which the goal is surely lost for good. One stands for all that lead into the same
 * pit, and likewise for all the ways to take one pickup. */
typedef struct {
    LdgPoint place;        /* where it ends */
    const LdgItem *pickup; /* that it takes, or NULL */
    /* LdgItems: the fewest pickups to have, and to have left alone, for that place to be safe. Both
     * are empty if it never is. */
    GPtrArray *lacks, *regrets;
} LdgLoss;

/* LdgLosses, which the goal keeps. `is_unsure` tells whether there is also somewhere from which a
 * budget ran out before a way was found. */
const GArray *ldg_goal_find_losses(LdgGoal *goal, bool *is_unsure);

/* A playthrough that ends with one of those. Fails as ldg_goal_play() does. */
LdgSolution *ldg_goal_play_loss(const LdgGoal *goal, guint loss, GError **error);

#endif
