/* Dijkstra's search over the moves of each kit in turn. */
#include "plan.h"

/* What a player would rather not do, as ticks that it would run instead. */
#define FLIGHT_COST 20
#define NO_MARGIN_COST 120

void ldg_list_deeds(const LdgQuest *quest, const LdgKit *kit, LdgLaneMove *move, GArray *deeds)
{
    if (!ldg_doors_allow(move->terms, kit->off.barriers))
        return;
    if (!ldg_kit_may_take(kit, move) && move != &quest->start) {
        g_array_append_val(deeds, ((LdgDeed){move, NULL}));
        return;
    }
    const LdgTaking *taking = ldg_find_taking(quest->store, kit->realm, move, kit->off, NULL);
    for (guint i = 0; i < taking->outcomes->len; i++)
        g_array_append_val(deeds,
                           ((LdgDeed){move, &g_array_index(taking->outcomes, LdgOutcome, i)}));
}

uint32_t ldg_deed_situation(const LdgQuest *quest, const LdgKit *kit, LdgDeed deed)
{
    return deed.outcome ? ldg_quest_find_situation(quest, kit, deed.outcome)
                        : ldg_kit_situation(kit, deed.move->to);
}

typedef struct Visit Visit;
struct Visit {
    int64_t cost; /* once the deed is done */
    guint order;
    uint32_t move; /* its number in the realm; LDG_NO_INDEX for an ending */
    LdgDeed deed;
    const Visit *before;
};

/* It ends in `goal`, or else with one of the `endings`. */
typedef struct {
    const LdgQuest *quest;
    const LdgKit *kit;
    uint32_t goal;
    const GArray *endings;
    GPtrArray *visits;
    GSequence *queue;
    int64_t *costs; /* for each move: the least at which it is queued, or 0 */
    GArray *deeds;  /* scratch */
} Search;

static int compare_visits(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    const Visit *a = first, *b = second;
    return ldg_sign(a->cost != b->cost ? a->cost - b->cost : (int64_t)a->order - b->order);
}

/* In thousandths of a tick, so that short walks add up. */
static int64_t cost_of_move(const LdgRealm *realm, LdgPoint from, const LdgLaneMove *move)
{
    const LdgLink *link = &move->link;
    int64_t ticks = link->ticks + link->period / 2 + (move->runs ? FLIGHT_COST : 0) +
                    NO_MARGIN_COST * (LDG_AMPLE_MARGIN - link->margin) / LDG_AMPLE_MARGIN;
    bool climbs = ldg_realm_lane(realm, move->from)->is_pole;
    int64_t distance = ldg_abs(climbs ? link->from.point.y - from.y : link->from.point.x - from.x);
    LdgFixed stride = climbs ? realm->mover.climb_stride : realm->mover.run_stride;
    return ticks * 1000 + distance * 1000 / MAX(stride, 1) + 1;
}

static Visit *keep(Search *search, Visit visit)
{
    visit.order = search->visits->len;
    Visit *kept = g_memdup2(&visit, sizeof visit);
    g_ptr_array_add(search->visits, kept);
    return kept;
}

static void offer(Search *search, Visit visit)
{
    g_sequence_insert_sorted(search->queue, keep(search, visit), compare_visits, NULL);
}

static void offer_move(Search *search, const Visit *here, uint32_t number)
{
    LdgLaneMove *move = ldg_realm_move(search->kit->realm, number);
    int64_t cost = here->cost + cost_of_move(search->kit->realm, ldg_deed_end(here->deed), move);
    if (search->costs[number] && search->costs[number] <= cost)
        return;
    search->costs[number] = cost;
    offer(search, (Visit){cost, 0, number, {move, NULL}, here});
}

static void go_on(Search *search, const Visit *here)
{
    const LdgRealm *realm = search->kit->realm;
    uint32_t lane = here->deed.outcome ? here->deed.outcome->lane : here->deed.move->to;
    for (guint i = 0; search->endings && i < search->endings->len; i++) {
        LdgDeed ending = g_array_index(search->endings, LdgDeed, i);
        int64_t cost = here->cost + cost_of_move(realm, ldg_deed_end(here->deed), ending.move);
        if (ending.move->from == lane)
            offer(search, (Visit){cost, 0, LDG_NO_INDEX, ending, here});
    }
    for (uint32_t i = realm->first_move[lane]; i < realm->first_move[lane + 1]; i++)
        offer_move(search, here, i);
    for (uint32_t i = realm->moves->len; i < ldg_realm_count_moves(realm); i++)
        if (ldg_realm_move(realm, i)->from == lane &&
            ldg_kit_may_take(search->kit, ldg_realm_move(realm, i)))
            offer_move(search, here, i);
}

/* The ticks that it takes beyond its move's, as a cost. */
static int64_t cost_of_outcome(LdgDeed deed)
{
    int64_t ticks = -deed.move->link.ticks;
    for (guint i = 0; i < deed.outcome->runs->len; i++)
        ticks += g_array_index(deed.outcome->runs, LdgInputRun, i).ticks;
    return MAX(ticks, 0) * 1000;
}

/* A move is played only when its turn comes. */
static void try_move(Search *search, const Visit *visit)
{
    if (search->costs[visit->move] != visit->cost)
        return;
    search->deeds->len = 0;
    ldg_list_deeds(search->quest, search->kit, visit->deed.move, search->deeds);
    for (guint i = 0; i < search->deeds->len; i++) {
        Visit done = *visit;
        done.deed = g_array_index(search->deeds, LdgDeed, i);
        done.cost += done.deed.outcome ? cost_of_outcome(done.deed) : 0;
        done.move = LDG_NO_INDEX;
        if (!done.deed.outcome || !done.deed.outcome->gained)
            go_on(search, keep(search, done));
        else if (!search->endings &&
                 ldg_deed_situation(search->quest, search->kit, done.deed) == search->goal)
            offer(search, done);
    }
}

/* Goes on from the last deed of the plan. */
static bool add_kit(const LdgQuest *quest, const LdgKit *kit, uint32_t goal, const GArray *endings,
                    GArray *plan)
{
    g_autoptr(GPtrArray) visits = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    g_autofree int64_t *costs = g_new0(int64_t, ldg_realm_count_moves(kit->realm) + 1);
    g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    Search search = {quest, kit, goal, endings, visits, queue, costs, deeds};
    Visit start = {.deed = g_array_index(plan, LdgDeed, plan->len - 1)};
    go_on(&search, &start);
    const Visit *last = NULL;
    while (!last && !g_sequence_is_empty(queue)) {
        Visit *visit = g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        if (visit->move == LDG_NO_INDEX)
            last = visit;
        else
            try_move(&search, visit);
    }
    guint end = plan->len;
    for (const Visit *visit = last; visit && visit != &start; visit = visit->before)
        g_array_insert_vals(plan, end, &visit->deed, 1);
    return last != NULL;
}

/* uint32_t: the situations of the best way in which it comes to each kit. */
static GArray *list_entries(const LdgQuest *quest, uint32_t situation)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t at = situation, before; at != LDG_NO_INDEX; at = before) {
        before = ldg_quest_situation(quest, at)->before;
        if (before == LDG_NO_INDEX ||
            ldg_quest_situation(quest, before)->kit != ldg_quest_situation(quest, at)->kit)
            g_array_prepend_val(entries, at);
    }
    return entries;
}

static bool add_start(const LdgQuest *quest, uint32_t situation, GArray *plan)
{
    LdgKit first = ldg_quest_first_kit(quest);
    g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    ldg_list_deeds(quest, &first, (LdgLaneMove *)&quest->start, deeds);
    for (guint i = 0; i < deeds->len && plan->len == 0; i++)
        if (ldg_deed_situation(quest, &first, g_array_index(deeds, LdgDeed, i)) == situation)
            g_array_append_val(plan, g_array_index(deeds, LdgDeed, i));
    return plan->len > 0;
}

GArray *ldg_make_plan(const LdgQuest *quest, uint32_t situation, const GArray *endings)
{
    g_autoptr(GArray) entries = list_entries(quest, situation);
    g_autoptr(GArray) plan = g_array_new(FALSE, FALSE, sizeof(LdgDeed));
    const uint32_t *entry = &g_array_index(entries, uint32_t, 0);
    bool has_way = add_start(quest, entry[0], plan);
    for (guint i = 1; has_way && i < entries->len; i++)
        has_way =
            add_kit(quest, ldg_quest_situation(quest, entry[i - 1])->kit, entry[i], NULL, plan);
    if (has_way && endings)
        has_way =
            add_kit(quest, ldg_quest_situation(quest, situation)->kit, LDG_NO_INDEX, endings, plan);
    return has_way ? g_steal_pointer(&plan) : NULL;
}
