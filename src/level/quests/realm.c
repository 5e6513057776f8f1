/* Chooses the charts of a realm, and takes its moves from their links. There is one with every
 * door shut, one for each barrier open alone and one with all open. Others follow where a flight
 * shows that barriers act together, or that there is a pickup to keep clear of. */
#include "realm_private.h"

#include "arc.h"
#include "lure.h"
#include "touch.h"

/* Besides the first few. */
#define MOST_CHARTS_FOR_A_BARRIER 8
#define FIRST_CHARTS 16

/* ---- The terms of a link ---- */

/* LdgPoints: the feet in each tick, up to any harm. */
static GArray *play_link(const LdgRealm *realm, LdgBarrierSet open, const LdgLaneMove *move)
{
    g_autoptr(LdgBearer) bearer = ldg_bearer_new(realm->locks, &realm->mover, 0, open);
    const LdgLink *link = &move->link;
    const LdgInputRun *runs = move->runs;
    LdgBody body = ldg_move_start(realm, move, &bearer->probe);
    GArray *feet = g_array_sized_new(FALSE, FALSE, sizeof(LdgPoint), (guint)link->ticks + 1);
    g_array_append_val(feet, body.position);
    for (uint32_t i = 0; i < link->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            int64_t now = link->period ? (int64_t)link->phase + feet->len - 1 : LDG_ANY_TICK;
            ldg_bearer_step(bearer, &body, runs[i].input, now);
            if (body.events & LDG_EVENTS_HARMFUL)
                return feet;
            g_array_append_val(feet, body.position);
        }
    }
    return feet;
}

static void learn_terms(const LdgRealm *realm, LdgBarrierSet open, LdgLaneMove *move,
                        LdgBox *bounds)
{
    g_autoptr(GArray) feet = play_link(realm, open, move);
    LdgBarrierSet near = 0;
    for (guint i = 0; i < feet->len; i++) {
        LdgPoint place = g_array_index(feet, LdgPoint, i);
        LdgBox box = ldg_box_between(place, place);
        LdgLockSet found = ldg_locks_within(realm->locks, ldg_surroundings(&realm->mover, box));
        near |= found.barriers;
        if (found.pickups)
            move->terms.touches |= ldg_locks_touched(realm->locks, &realm->mover.movement, place);
        *bounds = ldg_box_union(*bounds, box);
    }
    /* Two shut doors may stand in for each other, so those that it can spare are opened together.
     */
    LdgBarrierSet spared = 0;
    for (; near; near &= near - 1) {
        LdgBarrierSet barrier = ldg_bit(ldg_first_member(near));
        bool is_open = open & barrier;
        g_autoptr(GArray) other =
            play_link(realm, is_open ? open & ~barrier : open | spared | barrier, move);
        if (other->len != feet->len ||
            memcmp(other->data, feet->data, feet->len * sizeof(LdgPoint)) != 0)
            *(is_open ? &move->terms.open : &move->terms.shut) |= barrier;
        else if (!is_open)
            spared |= barrier;
    }
}

static LdgLaneMove begin_move(LdgRealm *realm, uint32_t chart, const LdgLink *link,
                              const LdgInputRun *runs)
{
    LdgLaneMove move = {.from = ldg_realm_lane_at(realm, chart, link->from),
                        .to = ldg_realm_lane_at(realm, chart, link->to),
                        .link = *link,
                        .runs = runs,
                        .chart = chart};
    move.terms = ldg_realm_lane(realm, move.to)->terms;
    return move;
}

LdgLaneMove ldg_realm_make_move(LdgRealm *realm, uint32_t chart, const LdgLink *link,
                                const LdgInputRun *runs)
{
    LdgLaneMove move = begin_move(realm, chart, link, runs);
    learn_terms(realm, ldg_realm_chart(realm, chart)->open, &move, &(LdgBox){0});
    return move;
}

/* ---- Rides ---- */

LdgBox ldg_realm_find_sources(const LdgRealm *realm, LdgBox area)
{
    return ldg_touch_sources(&ldg_realm_chart(realm, 0)->graph->ground,
                             ldg_area_covering_places(&realm->mover.movement, area));
}

bool ldg_realm_rides_to(const LdgRealm *realm, LdgBox area)
{
    const LdgWorld *sweeps = realm->locks->world->sweeps;
    LdgBox near = ldg_body_bounds(&realm->mover.movement, ldg_realm_find_sources(realm, area));
    return sweeps && ldg_box_tree_next(&sweeps->tree, near, &(uint32_t){0}) != LDG_NO_INDEX;
}

/* Rides take the longest to find. Those of the first chart hold, unless a door opens near what
 * moves, or one of them has a pickup to keep clear of. */
static bool needs_rides(const LdgRealm *realm, const LdgChart *chart)
{
    for (guint i = 0; i < realm->locks->zones->len; i++) {
        const LdgZone *zone = &g_array_index(realm->locks->zones, LdgZone, i);
        if (zone->barrier & chart->open && ldg_realm_rides_to(realm, zone->box))
            return true;
    }
    return chart->avoids_pickups && !chart->open && realm->rides_by_pickups;
}

/* `bounds` are those of its feet. */
static void note_ride(LdgRealm *realm, LdgBox bounds)
{
    const LdgMover *mover = &realm->mover;
    LdgBox near = ldg_box_grow(bounds, ldg_flight_range(mover, mover->movement.jump_height, 0), 0);
    realm->rides_by_pickups |=
        ldg_locks_within(realm->locks, ldg_surroundings(mover, near)).pickups != 0;
}

/* ---- Charts ---- */

typedef struct {
    LdgRealm *realm;
    GHashTable *seen;    /* a Signature of each link so far */
    bool *meets_pickups; /* for each surface of the first chart: a link from it does, or ends by one
                          */
    const LdgChart *chart; /* that is being searched */
    const LdgProgress *progress;
} Builder;

typedef struct {
    uint32_t from, to;
    LdgPoint start, end;
    int32_t ticks, phase;
    guint inputs;
} Signature;

static guint hash_signature(const void *signature)
{
    return ldg_hash_bytes(signature, sizeof(Signature));
}

static gboolean signatures_are_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Signature)) == 0;
}

static void free_chart(void *data)
{
    LdgChart *chart = data;
    g_clear_pointer(&chart->own_graph, ldg_graph_free);
    g_array_unref(chart->lanes);
    g_free(chart->first_lane);
    g_free(chart->switched_off);
    g_free(chart);
}

static void want_chart(LdgRealm *realm, LdgBarrierSet open, bool avoids_pickups)
{
    for (guint i = 0; i < realm->charts->len; i++)
        if (ldg_realm_chart(realm, i)->open == open &&
            ldg_realm_chart(realm, i)->avoids_pickups == avoids_pickups)
            return;
    if (realm->charts->len >=
        FIRST_CHARTS + MOST_CHARTS_FOR_A_BARRIER * realm->locks->barrier_count) {
        realm->lacks_charts = true;
        return;
    }
    LdgChart *chart = g_new0(LdgChart, 1);
    chart->open = open;
    chart->avoids_pickups = avoids_pickups;
    chart->lanes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_ptr_array_add(realm->charts, chart);
}

/* A flight through open doors may go on through one that stopped it, may end otherwise with the
 * other doors shut, or may have to keep clear of a pickup. */
static void follow_up(LdgRealm *realm, const LdgChart *chart, const LdgLaneMove *move,
                      LdgBox bounds)
{
    LdgBarrierSet open = move->terms.open;
    if (!open || chart->avoids_pickups)
        return;
    want_chart(realm, open, false);
    for (uint32_t i = 0; i < realm->locks->barrier_count; i++)
        if (move->terms.shut & ldg_bit(i))
            want_chart(realm, open | ldg_bit(i), false);
    LdgFixed aside = bounds.right - bounds.left;
    LdgBox near = ldg_surroundings(&realm->mover, ldg_box_grow(bounds, aside, 0));
    if (ldg_locks_within(realm->locks, near).pickups)
        want_chart(realm, open, true);
}

/* Of a surface of the first chart. */
static bool has_pickups(LdgRealm *realm, uint32_t surface)
{
    for (const uint32_t *lane = ldg_realm_cut(realm, 0, surface); *lane != LDG_NO_INDEX; lane++)
        if (ldg_realm_lane(realm, *lane)->terms.touches)
            return true;
    return false;
}

static void add_links(Builder *builder, uint32_t number, uint32_t surface)
{
    LdgRealm *realm = builder->realm;
    const LdgChart *chart = ldg_realm_chart(realm, number);
    const LdgGraph *graph = chart->graph;
    LdgLockSet near =
        ldg_locks_within(realm->locks, ldg_surroundings(&realm->mover, graph->searched[surface]));
    for (uint32_t i = graph->first_link[surface]; i < graph->first_link[surface + 1]; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        LdgLaneMove move = begin_move(realm, number, link, ldg_graph_runs(graph, link));
        Signature signature = {move.from,
                               move.to,
                               link->from.point,
                               link->to.point,
                               link->ticks,
                               link->phase,
                               ldg_hash_bytes(move.runs, link->run_count * sizeof *move.runs)};
        if (near.pickups || near.barriers) {
            if (!g_hash_table_add(builder->seen, g_memdup2(&signature, sizeof signature)))
                continue;
            LdgBox bounds = LDG_EMPTY_BOX;
            learn_terms(realm, chart->open, &move, &bounds);
            follow_up(realm, chart, &move, bounds);
            if (link->period)
                note_ride(realm, bounds);
            if (number == 0 && (move.terms.touches || has_pickups(realm, link->to.surface)))
                builder->meets_pickups[surface] = true;
        }
        g_array_append_val(realm->moves, move);
    }
}

/* Whether a search from there can find what the charts with less in them did not. */
static bool may_differ(const LdgGraph *base, uint32_t surface, const void *data)
{
    const Builder *builder = data;
    const LdgChart *chart = builder->chart;
    const LdgRealm *realm = builder->realm;
    if (chart->avoids_pickups && !chart->open && !builder->meets_pickups[surface])
        return false;
    LdgLockSet near = ldg_locks_within(
        realm->locks, ldg_body_bounds(&realm->mover.movement, base->searched[surface]));
    return ldg_chart_differs(chart, near.barriers) && (near.pickups || !chart->avoids_pickups);
}

/* The one with the doors shut and the pickups as in `chart`, or the first if it is that itself. */
static const LdgGraph *find_base(const LdgRealm *realm, const LdgChart *chart)
{
    return ldg_realm_chart(realm, chart->avoids_pickups && chart->open)->graph;
}

static bool search_chart(Builder *builder, LdgChart *chart)
{
    const LdgLocks *locks = builder->realm->locks;
    chart->switched_off =
        ldg_locks_dup_switches(locks, chart->avoids_pickups ? 0 : UINT64_MAX, chart->open);
    LdgScene scene = {
        ldg_locks_world(locks, chart->avoids_pickups, needs_rides(builder->realm, chart)),
        chart->switched_off};
    builder->chart = chart;
    chart->graph = chart->own_graph = ldg_graph_vary(find_base(builder->realm, chart), scene,
                                                     may_differ, builder, builder->progress, NULL);
    return chart->graph != NULL;
}

/* A surface that is far from all that differs is one of the first chart, and is cut only if a link
 * leads to it. */
static bool is_of_note(const LdgRealm *realm, const LdgChart *chart, uint32_t surface)
{
    LdgBox searched = chart->graph->searched[surface];
    LdgLockSet near = ldg_locks_within(realm->locks, ldg_surroundings(&realm->mover, searched));
    return near.barriers & chart->open || (near.pickups && chart->avoids_pickups);
}

static void read_chart(Builder *builder, uint32_t number)
{
    LdgRealm *realm = builder->realm;
    LdgChart *chart = ldg_realm_chart(realm, number);
    const LdgGraph *graph = chart->graph;
    uint32_t count = ldg_graph_surface_count(graph);
    chart->first_lane = g_new(uint32_t, count + 1);
    memset(chart->first_lane, 0xff, count * sizeof *chart->first_lane);
    for (uint32_t i = 0; i < count; i++) {
        if (number > 0 && graph->first_link[i] == graph->first_link[i + 1] &&
            !is_of_note(realm, chart, i))
            continue;
        ldg_realm_add_steps(realm, number, i);
        add_links(builder, number, i);
    }
    for (guint i = 0; i < graph->found.unsure->len; i++)
        for (const uint32_t *lane =
                 ldg_realm_cut(realm, number, g_array_index(graph->found.unsure, uint32_t, i));
             *lane != LDG_NO_INDEX; lane++)
            ldg_realm_lane(realm, *lane)->is_unsure = true;
}

/* Those that can be in the way of a hop over a pickup. */
static LdgBarrierSet find_doors_by(const LdgLocks *locks, const LdgMovement *movement,
                                   uint32_t pickup)
{
    LdgBox near =
        ldg_box_grow(locks->pickups[pickup].area, 3 * movement->width, 2 * movement->height);
    return ldg_locks_within(locks, near).barriers;
}

/* A door that only the pickup itself opens is shut for as long as that is there. */
static void want_hops(LdgRealm *realm, uint32_t pickup)
{
    const LdgLocks *locks = realm->locks;
    LdgBarrierSet near = find_doors_by(locks, &realm->mover.movement, pickup) &
                         ldg_locks_opened_by(locks, ~ldg_bit(pickup));
    for (LdgBarrierSet rest = near; rest; rest &= rest - 1)
        want_chart(realm, ldg_bit(ldg_first_member(rest)), true);
    want_chart(realm, near, true);
}

static bool add_charts(LdgRealm *realm, const LdgProgress *progress)
{
    want_chart(realm, 0, true);
    for (uint32_t i = 0; i < realm->locks->barrier_count; i++)
        want_chart(realm, ldg_bit(i), false);
    want_chart(realm, ldg_locks_opened_by(realm->locks, UINT64_MAX), false);
    for (uint32_t i = 0; i < realm->locks->pickup_count; i++)
        want_hops(realm, i);

    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(hash_signature, signatures_are_equal, g_free, NULL);
    g_autofree bool *meets_pickups =
        g_new0(bool, ldg_graph_surface_count(ldg_realm_chart(realm, 0)->graph) + 1);
    Builder builder = {realm, seen, meets_pickups, NULL, progress};
    for (uint32_t i = 0; i < realm->charts->len; i++) {
        if (i > 0 && !search_chart(&builder, ldg_realm_chart(realm, i)))
            return false;
        read_chart(&builder, i);
    }
    return true;
}

/* ---- The realm ---- */

static LdgPickupSet find_mild(const LdgLocks *locks, const LdgMovement *movement)
{
    LdgPickupSet mild = 0;
    for (uint32_t i = 0; i < locks->pickup_count; i++) {
        if (ldg_pickup_is_gain(&locks->pickups[i], movement) &&
            !(find_doors_by(locks, movement, i) & locks->opens[i]))
            mild |= ldg_bit(i);
    }
    return mild;
}

LdgRealm *ldg_realm_new(const LdgLocks *locks, const LdgGraph *graph, bool owns_graph,
                        const LdgProgress *progress)
{
    LdgRealm *realm = g_new(LdgRealm, 1);
    *realm = (LdgRealm){.locks = locks,
                        .mover = graph->ground.mover,
                        .mild = find_mild(locks, &graph->ground.mover.movement),
                        .charts = g_ptr_array_new_with_free_func(free_chart),
                        .lanes = g_array_new(FALSE, FALSE, sizeof(LdgLane)),
                        .known = ldg_lane_table_new(),
                        .moves = g_array_new(FALSE, FALSE, sizeof(LdgLaneMove)),
                        .flights = g_ptr_array_new(),
                        .rooms = g_array_new(FALSE, TRUE, sizeof(LdgRoom)),
                        .exits = g_array_new(FALSE, FALSE, sizeof(LdgRoomExit)),
                        .grabs = g_ptr_array_new()};
    want_chart(realm, 0, false);
    ldg_realm_chart(realm, 0)->graph = graph;
    ldg_realm_chart(realm, 0)->own_graph = owns_graph ? (LdgGraph *)graph : NULL;
    if (add_charts(realm, progress)) {
        ldg_realm_join_lanes(realm);
        ldg_realm_add_rooms(realm);
    }
    if (ldg_progress_cancelled(progress, NULL))
        g_clear_pointer(&realm, ldg_realm_free);
    return realm;
}

void ldg_move_clear(LdgLaneMove *move)
{
    g_clear_pointer(&move->takings, g_ptr_array_unref);
}

void ldg_realm_free(LdgRealm *realm)
{
    for (guint i = 0; i < realm->moves->len; i++)
        ldg_move_clear(ldg_realm_move(realm, i));
    for (uint32_t i = 0; i < LDG_MOST_LOCKS; i++)
        g_clear_pointer(&realm->lures[i], ldg_lure_free);
    g_ptr_array_unref(realm->grabs);
    g_array_unref(realm->exits);
    g_array_unref(realm->rooms);
    g_ptr_array_unref(realm->flights);
    g_free(realm->first_move);
    g_array_unref(realm->moves);
    ldg_box_tree_release(&realm->tree, NULL);
    g_hash_table_unref(realm->known);
    g_array_unref(realm->lanes);
    g_ptr_array_unref(realm->charts);
    g_free(realm);
}
