#include "standpoint.h"

#include "goal_private.h"

/* The first of the last kit that can get back to the start; or of the last of all, if that is
 * further on than a pickup at the bottom of a pit would make it. */
static uint32_t find_fullest(const LdgQuest *quest)
{
    uint32_t last = quest->situations->len - 1, best = last;
    while (best > 0 && !ldg_quest_situation(quest, best)->returns)
        best--;
    if (ldg_quest_situation(quest, best)->kit->stage + 1 <
        ldg_quest_situation(quest, last)->kit->stage)
        best = last;
    while (best > 0 &&
           ldg_quest_situation(quest, best - 1)->kit == ldg_quest_situation(quest, best)->kit)
        best--;
    return best;
}

static bool find_ground(const LdgQuest *quest, uint32_t situation, LdgPoint *place)
{
    const LdgKit *kit = ldg_quest_situation(quest, situation)->kit;
    for (guint i = 0; i < kit->realm->lanes->len; i++) {
        const LdgLane *lane = ldg_realm_lane(kit->realm, i);
        if (lane->is_pole || ldg_kit_situation(kit, i) != situation)
            continue;
        *place = ldg_lane_middle(kit->realm, lane);
        return true;
    }
    return false;
}

static bool add_reach(LdgStandpoint *standpoint, const LdgGoal *goal, uint32_t situation)
{
    const LdgQuest *quest = goal->quest;
    LdgPoint start = quest->start.link.from.point, place = start;
    bool has_ground = find_ground(quest, situation, &place);
    if (goal->fullest == LDG_NO_INDEX) {
        bool returns = ldg_quest_situation(quest, situation)->returns;
        standpoint->reach = ldg_reach_new(standpoint->graph, returns ? start : place, NULL);
        return standpoint->reach != NULL;
    }
    const LdgSpan *span = has_ground ? ldg_ground_locate(&standpoint->graph->ground, place) : NULL;
    standpoint->surface = span ? span->surface : LDG_NO_INDEX;
    standpoint->reach = span ? ldg_reach_new(standpoint->graph, start, NULL) : NULL;
    return standpoint->reach != NULL;
}

LdgStandpoint *ldg_standpoint_new(const LdgGoal *goal, const LdgProgress *progress)
{
    const LdgQuest *quest = goal->quest;
    if (quest->situations->len == 0)
        return NULL;
    uint32_t situation = goal->fullest == LDG_NO_INDEX ? find_fullest(quest) : goal->fullest;
    const LdgKit *kit = ldg_quest_situation(quest, situation)->kit;
    const LdgLocks *locks = kit->realm->locks;
    LdgStandpoint *standpoint = g_new0(LdgStandpoint, 1);
    standpoint->locks = locks;
    standpoint->open = kit->off.barriers;
    standpoint->switched_off = ldg_locks_dup_switches(locks, kit->off.pickups, kit->off.barriers);
    standpoint->graph =
        ldg_graph_follow(ldg_realm_chart(kit->realm, 0)->graph,
                         (LdgScene){locks->world, standpoint->switched_off}, progress, NULL);
    if (!standpoint->graph || !add_reach(standpoint, goal, situation))
        g_clear_pointer(&standpoint, ldg_standpoint_free);
    return standpoint;
}

void ldg_standpoint_free(LdgStandpoint *standpoint)
{
    g_clear_pointer(&standpoint->reach, ldg_reach_free);
    g_clear_pointer(&standpoint->graph, ldg_graph_free);
    g_free(standpoint->switched_off);
    g_free(standpoint);
}

bool ldg_standpoint_meets_door(const LdgStandpoint *standpoint, LdgBox feet)
{
    LdgBox body = ldg_body_bounds(&standpoint->graph->ground.mover.movement,
                                  ldg_box_grow(feet, LDG_PIXEL, LDG_PIXEL));
    return (ldg_locks_within(standpoint->locks, body).barriers & ~standpoint->open) != 0;
}
