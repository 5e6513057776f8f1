/* From a situation of a quest to the moves that get there, and from those to a solution. */
#ifndef LDG_PLAN_H
#define LDG_PLAN_H

#include "quest_private.h"
#include "solution.h"

/* A move, with what comes of it if it takes something. One to stand somewhere goes nowhere. */
typedef struct {
    LdgLaneMove *move;
    const LdgOutcome *outcome; /* or NULL */
} LdgDeed;

static inline LdgPoint ldg_deed_end(LdgDeed deed)
{
    return deed.outcome ? deed.outcome->end : deed.move->link.to.point;
}

/* Adds each LdgDeed that a move can be in a kit. */
void ldg_list_deeds(const LdgQuest *quest, const LdgKit *kit, LdgLaneMove *move, GArray *deeds);

/* Where one leads, or LDG_NO_INDEX. */
uint32_t ldg_deed_situation(const LdgQuest *quest, const LdgKit *kit, LdgDeed deed);

/* LdgDeeds: to the kit of a situation by its best way, and then by the quickest of the LdgDeeds in
 * `endings`. If that is NULL, it ends as it comes to the kit. NULL if there is no way. */
GArray *ldg_make_plan(const LdgQuest *quest, uint32_t situation, const GArray *endings);

/* Makes that plan, and plays it. Fails with LDG_PROBLEM_FALLS_SHORT. */
LdgSolution *ldg_play_plan(const LdgQuest *quest, uint32_t situation, const GArray *endings,
                           GError **error);

#endif
