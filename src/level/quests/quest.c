/* Goes through the kits, those with the fewest pickups first, so that all the ways into one are
 * known when its turn comes. */
#include "quest_private.h"

#include "components.h"
#include "lure.h"
#include "messages.h"

/* The kits of one size may use this part of what is left of the budget, and so many are always
 * tried. So a quest that is cut short still gets to the end by some ways. */
#define SHARE_OF_A_SIZE 4
#define FEWEST_KITS 4

/* So that the budget bounds the memory too. */
#define WORK_FOR_A_KIT 32
#define WORK_FOR_AN_ARC 4

/* ---- Kits ---- */

static guint hash_kit(const void *data)
{
    const LdgKit *kit = data;
    return (guint)((kit->off.pickups * UINT64_C(0x9e3779b97f4a7c15)) >> 32) + kit->realm->number;
}

static gboolean kits_are_equal(const void *first, const void *second)
{
    const LdgKit *a = first, *b = second;
    return a->off.pickups == b->off.pickups && a->realm == b->realm;
}

static void free_kit(void *data)
{
    LdgKit *kit = data;
    g_clear_pointer(&kit->entries, g_array_unref);
    g_free(kit->situations);
    g_free(kit);
}

static LdgKit *find_kit(const LdgQuest *quest, const LdgKit *from, const LdgOutcome *outcome)
{
    LdgKit wanted = {.off.pickups = from->off.pickups | outcome->gained, .realm = outcome->realm};
    return g_hash_table_lookup(quest->all_kits, &wanted);
}

uint32_t ldg_quest_find_situation(const LdgQuest *quest, const LdgKit *from,
                                  const LdgOutcome *outcome)
{
    const LdgKit *kit = find_kit(quest, from, outcome);
    return kit && kit->situations ? ldg_kit_situation(kit, outcome->lane) : LDG_NO_INDEX;
}

LdgKit ldg_quest_first_kit(const LdgQuest *quest)
{
    return (LdgKit){.off = {0, quest->given}, .realm = quest->store->realms[0]};
}

/* ---- One kit ---- */

/* The rooms that a kit gets to are its nodes, numbered as they are found. */
typedef struct {
    LdgQuest *quest;
    GPtrArray *by_size[LDG_MOST_LOCKS + 1]; /* LdgKits */
    int64_t work;                           /* that is left */
    LdgKit *kit;
    GArray *rooms;   /* uint32_t: for each node */
    GArray *first;   /* uint32_t: for each node, and one past the last: in `targets` */
    GArray *targets; /* uint32_t: nodes */
    GArray *ways;    /* Way */
} Explorer;

/* From a node to another situation; or with no kit, to where a budget ran out. */
typedef struct {
    uint32_t from;
    LdgKitArc arc;
} Way;

static LdgKitArc enter_kit(Explorer *explorer, const LdgKit *from, const LdgOutcome *outcome)
{
    LdgQuest *quest = explorer->quest;
    LdgKit *kit = find_kit(quest, from, outcome);
    if (!kit) {
        kit = g_new0(LdgKit, 1);
        kit->off.pickups = from->off.pickups | outcome->gained;
        kit->off.barriers =
            from->off.barriers | ldg_locks_opened_by(quest->store->locks, outcome->gained);
        kit->realm = outcome->realm;
        kit->entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_hash_table_add(quest->all_kits, kit);
        g_ptr_array_add(explorer->by_size[ldg_count_members(kit->off.pickups)], kit);
        quest->taken |= kit->off.pickups;
        explorer->work -= WORK_FOR_A_KIT;
    }
    explorer->work -= WORK_FOR_AN_ARC;
    LdgKitArc arc = {kit, ldg_realm_lane(kit->realm, outcome->lane)->room};
    g_array_append_val(kit->entries, arc.room);
    return arc;
}

/* Until the nodes are gathered into situations, the kit's `situations` holds nodes. */
static uint32_t enter_room(Explorer *explorer, uint32_t room)
{
    uint32_t *node = &explorer->kit->situations[room];
    if (*node == LDG_NO_INDEX) {
        *node = explorer->rooms->len;
        g_array_append_val(explorer->rooms, room);
    }
    return *node;
}

static void add_target(Explorer *explorer, uint32_t room)
{
    uint32_t node = enter_room(explorer, room);
    g_array_append_val(explorer->targets, node);
}

static bool passes(Explorer *explorer, LdgTerms terms)
{
    explorer->quest->met |= terms.open & ~explorer->kit->off.barriers;
    return ldg_doors_allow(terms, explorer->kit->off.barriers);
}

/* One that `may_pass` also leads on if the pickup waits. */
static void try_grab(Explorer *explorer, uint32_t node, LdgLaneMove *move, bool may_pass)
{
    LdgKit *kit = explorer->kit;
    const LdgTaking *taking =
        ldg_find_taking(explorer->quest->store, kit->realm, move, kit->off, &explorer->work);
    if (taking->is_unsure)
        g_array_append_val(explorer->ways, ((Way){.from = node}));
    explorer->work -= taking->outcomes->len + move->takings->len / 4;
    for (guint i = 0; i < taking->outcomes->len; i++) {
        const LdgOutcome *outcome = &g_array_index(taking->outcomes, LdgOutcome, i);
        kit->gains |= outcome->gained;
        if (outcome->gained)
            g_array_append_val(explorer->ways, ((Way){node, enter_kit(explorer, kit, outcome)}));
        else if (may_pass)
            add_target(explorer, ldg_realm_lane(kit->realm, outcome->lane)->room);
    }
}

static void leave_node(Explorer *explorer, uint32_t node)
{
    const LdgKit *kit = explorer->kit;
    const LdgRealm *realm = kit->realm;
    const LdgRoom *room = ldg_realm_room(realm, g_array_index(explorer->rooms, uint32_t, node));
    explorer->work -= room->exit_count + room->grab_count;
    for (uint32_t i = 0; i < room->exit_count; i++) {
        const LdgRoomExit *exit = &g_array_index(realm->exits, LdgRoomExit, room->first_exit + i);
        if (passes(explorer, exit->terms) && !(exit->terms.touches & ~kit->off.pickups))
            add_target(explorer, exit->room);
    }
    for (uint32_t i = 0; i < room->grab_count; i++) {
        LdgLaneMove *move = realm->grabs->pdata[room->first_grab + i];
        if (ldg_kit_may_take(kit, move) && passes(explorer, move->terms))
            try_grab(explorer, node, move, true);
    }
    if (room->is_unsure)
        g_array_append_val(explorer->ways, ((Way){.from = node}));
    g_array_append_val(explorer->first, explorer->targets->len);
}

static void try_lure(Explorer *explorer, LdgLure *lure)
{
    const LdgKit *kit = explorer->kit;
    explorer->work -= lure->approaches->len + lure->flights->len;
    for (guint i = 0; i < lure->approaches->len; i++) {
        LdgApproach *approach = &g_array_index(lure->approaches, LdgApproach, i);
        uint32_t node = kit->situations[approach->room];
        if (node == LDG_NO_INDEX || ldg_progress_cancelled(explorer->quest->store->progress, NULL))
            continue;
        ldg_lure_search(lure, approach, kit->off.barriers);
        if (approach->ran_out)
            g_array_append_val(explorer->ways, ((Way){.from = node}));
        if (approach->charts->len > 0)
            explorer->quest->met |= approach->near & ~kit->off.barriers;
    }
    for (guint i = 0; i < lure->flights->len; i++) {
        LdgLaneMove *flight = lure->flights->pdata[i];
        uint32_t node = ldg_kit_situation(kit, flight->from);
        if (node != LDG_NO_INDEX && passes(explorer, flight->terms))
            try_grab(explorer, node, flight, false);
    }
}

static int compare_ways(const void *a, const void *b)
{
    return ldg_sign((int64_t)((const Way *)a)->from - ((const Way *)b)->from);
}

/* Turns the nodes of the ways into situations, and adds the ways between the kit's own. */
static void gather_ways(Explorer *explorer, const uint32_t *parts)
{
    const uint32_t *first = (void *)explorer->first->data, *rooms = (void *)explorer->rooms->data;
    for (guint i = 0; i < explorer->ways->len; i++) {
        Way *way = &g_array_index(explorer->ways, Way, i);
        way->from = parts[way->from];
    }
    for (uint32_t node = 0; node < explorer->rooms->len; node++) {
        for (uint32_t i = first[node]; i < first[node + 1]; i++) {
            uint32_t target = g_array_index(explorer->targets, uint32_t, i);
            if (parts[target] != parts[node])
                g_array_append_val(explorer->ways,
                                   ((Way){parts[node], {explorer->kit, rooms[target]}}));
        }
    }
}

static void add_situations(Explorer *explorer)
{
    LdgQuest *quest = explorer->quest;
    g_autofree uint32_t *parts = g_new(uint32_t, explorer->rooms->len);
    uint32_t count = ldg_find_components(explorer->rooms->len, (void *)explorer->first->data,
                                         (void *)explorer->targets->data, parts);
    bool *reached = quest->reached[explorer->kit->realm->number];
    for (uint32_t node = 0; node < explorer->rooms->len; node++) {
        uint32_t room = g_array_index(explorer->rooms, uint32_t, node);
        explorer->kit->situations[room] = quest->situations->len + parts[node];
        reached[room] = true;
    }
    if (count > 1) {
        gather_ways(explorer, parts);
        g_array_sort(explorer->ways, compare_ways);
    }
    const Way *ways = (void *)explorer->ways->data;
    for (uint32_t part = 0, i = 0; part < count; part++) {
        LdgSituation situation = {.kit = explorer->kit,
                                  .first_arc = quest->arcs->len,
                                  .before = LDG_NO_INDEX,
                                  .last = quest->start.link.from.point};
        for (; i < explorer->ways->len && (count == 1 || ways[i].from == part); i++) {
            situation.is_doubtful |= !ways[i].arc.kit;
            if (ways[i].arc.kit)
                g_array_append_val(quest->arcs, ways[i].arc);
        }
        situation.arc_count = quest->arcs->len - situation.first_arc;
        g_array_append_val(quest->situations, situation);
    }
}

static void try_kit(Explorer *explorer, LdgKit *kit)
{
    guint room_count = kit->realm->rooms->len;
    bool **reached = &explorer->quest->reached[kit->realm->number];
    *reached = *reached ? *reached : g_new0(bool, room_count);
    explorer->kit = kit;
    explorer->work -= room_count;
    explorer->rooms->len = explorer->first->len = explorer->targets->len = explorer->ways->len = 0;
    kit->situations = g_new(uint32_t, room_count);
    memset(kit->situations, 0xff, room_count * sizeof *kit->situations);
    for (guint i = 0; i < kit->entries->len; i++)
        enter_room(explorer, g_array_index(kit->entries, uint32_t, i));
    g_array_append_val(explorer->first, explorer->targets->len);
    for (uint32_t node = 0; node < explorer->rooms->len; node++)
        leave_node(explorer, node);
    for (uint32_t i = 0; i < kit->realm->locks->pickup_count; i++)
        if (!(kit->off.pickups & ldg_bit(i)))
            try_lure(explorer, ldg_realm_find_lure(kit->realm, i));
    add_situations(explorer);
    g_ptr_array_add(explorer->quest->kits, kit);
}

/* ---- All of them ---- */

static void enter_start(Explorer *explorer)
{
    LdgQuest *quest = explorer->quest;
    LdgKit first = ldg_quest_first_kit(quest);
    const LdgTaking *taking =
        ldg_find_taking(quest->store, first.realm, &quest->start, first.off, NULL);
    quest->is_complete = !taking->is_unsure;
    for (guint i = 0; i < taking->outcomes->len; i++)
        enter_kit(explorer, &first, &g_array_index(taking->outcomes, LdgOutcome, i));
}

static void try_size(Explorer *explorer, const GPtrArray *kits)
{
    LdgQuest *quest = explorer->quest;
    int64_t least = explorer->work - MAX(explorer->work, 0) / SHARE_OF_A_SIZE;
    for (guint i = 0; i < kits->len; i++) {
        LdgKit *kit = kits->pdata[i];
        if (i < FEWEST_KITS || explorer->work > least)
            try_kit(explorer, kit);
        quest->is_cut_short |= !kit->situations;
        g_clear_pointer(&kit->entries, g_array_unref);
    }
}

/* It stops early once it has taken `enough`. */
static void explore(LdgQuest *quest, LdgPickupSet enough, const LdgProgress *progress)
{
    g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) first = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(Way));
    Explorer explorer = {quest, {0}, quest->work, NULL, rooms, first, targets, ways};
    uint32_t most = quest->store->locks->pickup_count;
    for (uint32_t size = 0; size <= most; size++)
        explorer.by_size[size] = g_ptr_array_new();
    enter_start(&explorer);
    for (uint32_t size = 0; size <= most; size++) {
        ldg_progress_report(progress, _("Following pickups"), (double)size / (most + 1));
        if (!(quest->taken & enough) && !ldg_progress_cancelled(progress, NULL))
            try_size(&explorer, explorer.by_size[size]);
        g_ptr_array_unref(explorer.by_size[size]);
    }
}

/* ---- What follows from the arcs ---- */

void ldg_quest_spread(const LdgQuest *quest, bool *marks)
{
    for (uint32_t i = quest->situations->len; i-- > 0;) {
        const LdgSituation *situation = ldg_quest_situation(quest, i);
        for (uint32_t n = 0; !marks[i] && n < situation->arc_count; n++) {
            uint32_t next = ldg_arc_situation(ldg_situation_arcs(quest, situation)[n]);
            marks[i] = next != LDG_NO_INDEX && marks[next];
        }
    }
}

static void spread_doubt(LdgQuest *quest)
{
    for (uint32_t i = quest->situations->len; i-- > 0;) {
        LdgSituation *situation = ldg_quest_situation(quest, i);
        for (uint32_t n = 0; !situation->is_doubtful && n < situation->arc_count; n++) {
            uint32_t next = ldg_arc_situation(ldg_situation_arcs(quest, situation)[n]);
            situation->is_doubtful =
                next == LDG_NO_INDEX || ldg_quest_situation(quest, next)->is_doubtful;
        }
        quest->is_complete &= !situation->is_doubtful;
    }
}

static void offer_way(LdgQuest *quest, uint32_t from, LdgSituation *to)
{
    const LdgSituation *here = ldg_quest_situation(quest, from);
    LdgPickupSet gained = to->kit->off.pickups & ~here->kit->off.pickups;
    LdgPoint last = here->last;
    int64_t length = here->length;
    /* To take several in one flight is a stunt, and so counts as going out to each and back. */
    for (LdgPickupSet rest = gained; rest; rest &= rest - 1) {
        last = quest->store->locks->markers[ldg_first_member(rest)]->transform.position;
        length += (ldg_abs(last.x - here->last.x) + (int64_t)ldg_abs(last.y - here->last.y)) *
                  (gained & (gained - 1) ? 2 : 1);
    }
    if (to->before == LDG_NO_INDEX || length < to->length) {
        to->before = from;
        to->last = last;
        to->length = length;
    }
}

static void choose_ways(LdgQuest *quest)
{
    for (uint32_t i = 0; i < quest->situations->len; i++) {
        const LdgSituation *situation = ldg_quest_situation(quest, i);
        for (uint32_t n = 0; n < situation->arc_count; n++) {
            uint32_t next = ldg_arc_situation(ldg_situation_arcs(quest, situation)[n]);
            if (next != LDG_NO_INDEX)
                offer_way(quest, i, ldg_quest_situation(quest, next));
        }
    }
}

/* A body of another size stands a little apart. */
static GArray *list_homes(const LdgQuest *quest, const LdgRealm *realm)
{
    LdgPoint start = quest->start.link.from.point, place;
    LdgFixed aside =
        ldg_abs(realm->mover.movement.width - quest->store->realms[0]->mover.movement.width) / 2;
    LdgBox near = ldg_box_grow(ldg_box_between(start, start), aside + LDG_BRINK,
                               ldg_mover_climb(&realm->mover, 2 * aside) + LDG_PIXEL);
    GArray *lanes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t cursor = 0;
    for (uint32_t i; (i = ldg_realm_next(realm, near, &cursor)) != LDG_NO_INDEX;)
        if (!ldg_realm_lane(realm, i)->is_pole &&
            ldg_lane_find_place(realm, ldg_realm_lane(realm, i), near, start.x, &place))
            g_array_append_val(lanes, i);
    return lanes;
}

static void find_returns(LdgQuest *quest)
{
    g_autofree bool *returns = g_new0(bool, quest->situations->len + 1);
    g_autoptr(GPtrArray) homes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < quest->store->count; i++)
        g_ptr_array_add(homes, list_homes(quest, quest->store->realms[i]));
    for (guint i = 0; i < quest->kits->len; i++) {
        const LdgKit *kit = quest->kits->pdata[i];
        const GArray *lanes = homes->pdata[kit->realm->number];
        for (guint n = 0; n < lanes->len; n++) {
            uint32_t situation = ldg_kit_situation(kit, g_array_index(lanes, uint32_t, n));
            if (situation != LDG_NO_INDEX)
                returns[situation] = true;
        }
    }
    ldg_quest_spread(quest, returns);
    for (uint32_t i = 0; i < quest->situations->len; i++)
        ldg_quest_situation(quest, i)->returns = returns[i];
}

/* ---- Quests ---- */

static LdgQuest *begin_quest(LdgRealmStore *store, LdgPoint start, int64_t work)
{
    static const LdgInputRun idle = {1, {0}};
    LdgQuest *quest = g_new0(LdgQuest, 1);
    quest->store = store;
    quest->start.link = (LdgLink){.from = {start, 0}, .to = {start, 0}, .ticks = 1, .run_count = 1};
    quest->start.runs = &idle;
    quest->work = work;
    quest->all_kits = g_hash_table_new_full(hash_kit, kits_are_equal, free_kit, NULL);
    quest->kits = g_ptr_array_new();
    quest->situations = g_array_new(FALSE, FALSE, sizeof(LdgSituation));
    quest->arcs = g_array_new(FALSE, FALSE, sizeof(LdgKitArc));
    if (store->count > 0) {
        LdgBody body = ldg_body_standing(start);
        quest->start.from = quest->start.to = ldg_realm_locate(store->realms[0], &body, 0, 0);
    }
    return quest;
}

LdgQuest *ldg_quest_new(const LdgQuestRequest *request, const LdgProgress *progress, GError **error)
{
    /* The graphs' own stages would make the bar go back and forth. */
    LdgProgress quiet = {.cancellable = progress ? progress->cancellable : NULL};
    LdgRealmStore *store = ldg_realm_store_new(request->document, request->reach->graph, &quiet);
    g_autoptr(LdgQuest) quest = begin_quest(store, request->reach->start.point,
                                            request->work ? request->work : LDG_QUEST_WORK);
    store->earlier = request->earlier ? request->earlier->store : NULL;
    quest->is_cut_short = store->locks->is_too_large;
    if (store->count > 0 && !quest->is_cut_short && quest->start.from != LDG_NO_INDEX)
        explore(quest, 0, progress);
    store->earlier = NULL;
    store->progress = NULL;
    if (ldg_progress_cancelled(progress, error))
        return NULL;
    spread_doubt(quest);
    quest->is_cut_short |= !quest->is_complete && store->count == LDG_MOST_REALMS;
    choose_ways(quest);
    find_returns(quest);
    ldg_quest_rank(quest);
    return g_steal_pointer(&quest);
}

bool ldg_quest_would_take(const LdgQuest *quest, LdgBarrierSet given, LdgPickupSet pickup,
                          const LdgProgress *progress)
{
    g_autoptr(LdgQuest) other =
        begin_quest(quest->store, quest->start.link.from.point, quest->work);
    other->borrows_store = true;
    other->given = given;
    LdgProgress quiet = {.cancellable = progress ? progress->cancellable : NULL};
    quest->store->progress = &quiet;
    explore(other, pickup, &quiet);
    quest->store->progress = NULL;
    return other->taken & pickup;
}

void ldg_quest_free(LdgQuest *quest)
{
    for (uint32_t i = 0; i < LDG_MOST_REALMS; i++)
        g_free(quest->reached[i]);
    g_array_unref(quest->arcs);
    g_array_unref(quest->situations);
    g_ptr_array_unref(quest->kits);
    g_hash_table_unref(quest->all_kits);
    ldg_move_clear(&quest->start);
    if (!quest->borrows_store)
        ldg_realm_store_free(quest->store);
    g_free(quest);
}

bool ldg_quest_is_complete(const LdgQuest *quest)
{
    return quest->is_complete;
}

bool ldg_quest_is_cut_short(const LdgQuest *quest)
{
    return quest->is_cut_short;
}

char *ldg_quest_dup_advice(const LdgQuest *quest)
{
    LDG_HOLD_QUEST(quest);
    const LdgRealmStore *store = quest->store;
    if (store->locks->is_too_large)
        return g_strdup_printf(_("try at most %d pickups, and as many sorts of door"),
                               LDG_MOST_LOCKS);
    if (store->count == LDG_MOST_REALMS)
        return g_strdup(_("try fewer abilities that can be taken in any order"));
    if (quest->is_cut_short)
        return g_strdup(_("try fewer pickups that can be taken in any order"));
    for (uint32_t i = 0; i < store->count; i++)
        if (store->realms[i]->lacks_charts)
            return g_strdup(_("try fewer doors within one jump of each other"));
    const LdgRealm *last = store->realms[store->count - 1];
    return ldg_dup_budget_advice(&last->mover.movement, last->locks->world->sweeps != NULL);
}

uint32_t ldg_quest_count_combinations(const LdgQuest *quest)
{
    return quest->kits->len;
}

uint32_t ldg_quest_count_movements(const LdgQuest *quest)
{
    LDG_HOLD_QUEST(quest);
    return quest->store->count;
}

bool ldg_quest_might_start_at(const LdgQuest *quest, LdgPoint place)
{
    LDG_HOLD_QUEST(quest);
    const LdgKit *kit = quest->kits->len > 0 ? quest->kits->pdata[0] : NULL;
    if (!kit || kit->off.pickups)
        return false;
    LdgBody body = ldg_body_standing(place);
    uint32_t lane = ldg_realm_locate(kit->realm, &body, 0, 0);
    return lane != LDG_NO_INDEX && ldg_kit_situation(kit, lane) == 0;
}

bool ldg_quest_takes(const LdgQuest *quest, LdgId marker)
{
    return quest->taken & ldg_locks_find(quest->store->locks, marker);
}
