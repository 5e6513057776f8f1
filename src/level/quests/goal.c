#include "goal_private.h"

#include "lure.h"
#include "messages.h"

/* ---- Claims ---- */

/* Says whether there is ground that covers it whatever the doors. */
static bool add_stands(LdgGoal *goal, const LdgRealm *realm, LdgBox area, GPtrArray *claims)
{
    LdgBox covering = ldg_standing_places(&realm->mover.movement, area);
    bool has_ground = false;
    uint32_t cursor = 0;
    for (uint32_t i; (i = ldg_realm_next(realm, covering, &cursor)) != LDG_NO_INDEX;) {
        const LdgLane *lane = ldg_realm_lane(realm, i);
        LdgPoint place;
        if (lane->is_pole || !ldg_lane_find_place(realm, lane, covering,
                                                  area.left + (area.right - area.left) / 2, &place))
            continue;
        LdgLaneMove claim = ldg_move_to_stand(i, place);
        g_ptr_array_add(goal->stands, g_memdup2(&claim, sizeof claim));
        g_ptr_array_add(claims, goal->stands->pdata[goal->stands->len - 1]);
        has_ground |= !lane->terms.shut;
        goal->is_in_air = false;
    }
    return has_ground;
}

static void add_doubt(LdgGoal *goal, const LdgRealm *realm, uint32_t room)
{
    goal->ran_out = true;
    for (guint i = 0; i < goal->quest->kits->len; i++) {
        const LdgKit *kit = goal->quest->kits->pdata[i];
        if (kit->realm == realm && kit->situations[room] != LDG_NO_INDEX)
            goal->is_doubtful[kit->situations[room]] = true;
    }
}

static void add_flights(LdgGoal *goal, LdgRealm *realm, LdgBox area, GPtrArray *claims)
{
    const LdgQuest *quest = goal->quest;
    LdgLure *lure = ldg_lure_new(realm, area, 0);
    g_ptr_array_add(goal->lures, lure);
    for (guint i = 0; i < lure->approaches->len; i++) {
        LdgApproach *approach = &g_array_index(lure->approaches, LdgApproach, i);
        if (quest->reached[realm->number][approach->room])
            ldg_lure_search(lure, approach, ldg_locks_opened_by(realm->locks, quest->taken));
        if (approach->ran_out)
            add_doubt(goal, realm, approach->room);
    }
    g_ptr_array_extend(claims, lure->flights, NULL, NULL);
}

static void add_claims(LdgGoal *goal, LdgBox area)
{
    const LdgRealmStore *store = goal->quest->store;
    for (uint32_t i = 0; i < store->count; i++) {
        GPtrArray *claims = g_ptr_array_new();
        g_ptr_array_add(goal->claims, claims);
        if (goal->quest->reached[i] && !add_stands(goal, store->realms[i], area, claims) &&
            !goal->pickup)
            add_flights(goal, store->realms[i], area, claims);
    }
}

/* ---- Arrivals ---- */

/* One way in which a playthrough gets there. */
typedef struct {
    uint32_t situation, after; /* the second may be LDG_NO_INDEX */
    LdgPickupSet taken;
    LdgDeed deed; /* without a move, for a pickup */
} Arrival;

typedef void (*Visitor)(const LdgGoal *goal, const Arrival *arrival, void *data);

static void visit_claim(const LdgGoal *goal, const LdgKit *kit, LdgLaneMove *claim, GArray *deeds,
                        Visitor visit, void *data)
{
    uint32_t situation = ldg_kit_situation(kit, claim->from);
    deeds->len = 0;
    if (situation != LDG_NO_INDEX)
        ldg_list_deeds(goal->quest, kit, claim, deeds);
    for (guint i = 0; i < deeds->len; i++) {
        LdgDeed deed = g_array_index(deeds, LdgDeed, i);
        Arrival arrival = {situation, ldg_deed_situation(goal->quest, kit, deed),
                           kit->off.pickups | (deed.outcome ? deed.outcome->gained : 0), deed};
        if (!deed.outcome || deed.outcome->is_as_planned)
            visit(goal, &arrival, data);
    }
}

/* In the order of the kits. */
static void visit_arrivals(const LdgGoal *goal, Visitor visit, void *data)
{
    const LdgQuest *quest = goal->quest;
    for (uint32_t i = 0; goal->pickup && i < quest->situations->len; i++) {
        LdgPickupSet taken = ldg_quest_situation(quest, i)->kit->off.pickups;
        if (taken & goal->pickup)
            visit(goal, &(Arrival){i, i, taken, {NULL, NULL}}, data);
    }
    g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    for (guint i = 0; !goal->pickup && i < quest->kits->len; i++) {
        const LdgKit *kit = quest->kits->pdata[i];
        const GPtrArray *claims = goal->claims->pdata[kit->realm->number];
        for (guint n = 0; n < claims->len; n++)
            visit_claim(goal, kit, claims->pdata[n], deeds, visit, data);
    }
}

static void note_arrival(const LdgGoal *unchanged G_GNUC_UNUSED, const Arrival *arrival, void *data)
{
    LdgGoal *goal = data;
    const LdgQuest *quest = goal->quest;
    goal->is_at[arrival->situation] = true;
    goal->fullest = arrival->after == LDG_NO_INDEX ? goal->fullest : arrival->after;
    goal->spared |= ~arrival->taken;
    goal->stage = MIN(goal->stage, ldg_quest_situation(quest, arrival->situation)->kit->stage);
    goal->verdict = MAX(goal->verdict, arrival->after == LDG_NO_INDEX
                                           ? LDG_VERDICT_ONE_WAY
                                           : ldg_judge_situation(quest, arrival->after));
}

/* ---- Goals ---- */

static LdgGoal *new_goal(const LdgQuest *quest, LdgBox area, LdgPickupSet pickup)
{
    LDG_HOLD_QUEST(quest);
    LdgGoal *goal = g_new(LdgGoal, 1);
    *goal = (LdgGoal){.quest = quest,
                      .pickup = pickup,
                      .claims = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                      .stands = g_ptr_array_new_with_free_func(g_free),
                      .lures = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_lure_free),
                      .is_at = g_new0(bool, quest->situations->len + 1),
                      .is_doubtful = g_new0(bool, quest->situations->len + 1),
                      .is_in_air = true,
                      .stage = LDG_NO_INDEX,
                      .fullest = LDG_NO_INDEX};
    add_claims(goal, area);
    visit_arrivals(goal, note_arrival, goal);
    if (goal->verdict == LDG_VERDICT_NONE)
        goal->verdict = ldg_goal_is_decided(goal) ? LDG_VERDICT_OUT : LDG_VERDICT_UNSURE;
    else if (pickup) /* it is found in the stage before the one that it opens */
        goal->stage = MAX(ldg_quest_stage_of(quest, pickup), 1) - 1;
    if (goal->verdict == LDG_VERDICT_ONE_WAY && quest->is_cut_short)
        goal->verdict = LDG_VERDICT_MAY_RETURN;
    return goal;
}

LdgGoal *ldg_goal_new(const LdgQuest *quest, const LdgItem *marker)
{
    return new_goal(quest, ldg_box_centred(marker->transform.position, marker->marker->size),
                    ldg_locks_find(quest->store->locks, marker->id));
}

LdgGoal *ldg_goal_new_at(const LdgQuest *quest, LdgPoint point)
{
    return new_goal(quest, ldg_box_between(point, point), 0);
}

void ldg_goal_free(LdgGoal *goal)
{
    g_clear_pointer(&goal->losses, g_array_unref);
    g_clear_pointer(&goal->missteps, g_array_unref);
    g_ptr_array_unref(goal->claims);
    g_ptr_array_unref(goal->stands);
    g_ptr_array_unref(goal->lures);
    g_free(goal->is_at);
    g_free(goal->is_doubtful);
    g_free(goal);
}

LdgVerdict ldg_goal_verdict(const LdgGoal *goal)
{
    return goal->verdict;
}

uint32_t ldg_goal_stage(const LdgGoal *goal)
{
    return goal->stage;
}

bool ldg_goal_is_in_air(const LdgGoal *goal)
{
    return goal->is_in_air;
}

bool ldg_goal_is_decided(const LdgGoal *goal)
{
    return goal->quest->is_complete && !goal->ran_out;
}

bool ldg_goal_can_do_without(const LdgGoal *goal, LdgId pickup)
{
    return goal->spared & ldg_locks_find(goal->quest->store->locks, pickup);
}

/* ---- Playing ---- */

typedef struct {
    LdgPickupSet without;
    uint32_t situation; /* the best so far, or LDG_NO_INDEX */
    GArray *endings;    /* LdgDeed: those of its kit */
} Choice;

static bool is_better(const LdgSituation *a, const LdgSituation *b)
{
    guint own = ldg_count_members(a->kit->off.pickups),
          other = ldg_count_members(b->kit->off.pickups);
    return own != other ? own < other : a->length < b->length;
}

static void weigh_arrival(const LdgGoal *goal, const Arrival *arrival, void *data)
{
    Choice *choice = data;
    const LdgQuest *quest = goal->quest;
    if (arrival->taken & choice->without)
        return;
    if (choice->situation == LDG_NO_INDEX ||
        is_better(ldg_quest_situation(quest, arrival->situation),
                  ldg_quest_situation(quest, choice->situation))) {
        choice->situation = arrival->situation;
        choice->endings->len = 0;
    }
    if (ldg_quest_situation(quest, arrival->situation)->kit ==
        ldg_quest_situation(quest, choice->situation)->kit)
        g_array_append_vals(choice->endings, &arrival->deed, 1);
}

LdgSolution *ldg_goal_play(const LdgGoal *goal, LdgId without, GError **error)
{
    LDG_HOLD_QUEST(goal->quest);
    g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    Choice choice = {ldg_locks_find(goal->quest->store->locks, without), LDG_NO_INDEX, endings};
    visit_arrivals(goal, weigh_arrival, &choice);
    if (choice.situation != LDG_NO_INDEX)
        return ldg_play_plan(goal->quest, choice.situation, goal->pickup ? NULL : endings, error);
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                        ldg_goal_is_decided(goal)
                            ? _("it is out of reach")
                            : _("the search ran out of budget before it found a way"));
    return NULL;
}
