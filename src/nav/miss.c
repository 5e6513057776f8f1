/* A shortest-path search back from the goal, in which links are free and gaps cost what they miss
 * by. A gap is only judged once its estimate makes it the next to take. */
#include "miss.h"

#include "arc.h"
#include "leap.h"

/* After this many, gaps count by their estimates, but for those from where the character gets. */
#define MAX_JUDGED 150
#define MARGIN_JUDGEMENTS 5 /* one with a min_margin takes a search, and counts as so many */

/* After so many surfaces were looked at as neighbours, or offered, no further ones are. */
#define MAX_SIGHTINGS 3000000
#define MAX_CROSSINGS 100000

typedef struct {
    int64_t cost;  /* of the whole way from `from` to the goal */
    int64_t worst; /* of its gap and those straight after it that have the same cause */
    uint32_t from, to;
    bool is_judged;
    LdgGap gap;
} Crossing;

typedef struct {
    bool is_reached, is_settled;
    uint32_t seen_from; /* one more than the last node that took it for a neighbour */
    Crossing *next;     /* the first gap on its way to the goal, or NULL */
} Node;

typedef struct {
    const LdgGraph *graph;
    const LdgGround *ground;
    const LdgProgress *progress;
    uint32_t count; /* of surfaces. One more node stands for a goal in mid-air */
    LdgBox air;
    Node *nodes;
    uint32_t *first_source, *sources; /* the links, by the surface that they lead to */
    GArray *ladders;                  /* LdgBox: the poles that it would have if it could climb */
    GArray *settled;                  /* uint32_t */
    GPtrArray *crossings;
    GSequence *queue;
    int judged, sightings;
    int64_t horizon; /* how much of a miss a neighbour may be */
} Search;

static void index_sources(Search *search)
{
    const LdgGraph *graph = search->graph;
    uint32_t link_count = graph->found.links->len;
    uint32_t *first = search->first_source = g_new0(uint32_t, search->count + 2);
    search->sources = g_new0(uint32_t, link_count + 1);
    for (uint32_t i = 0; i < link_count; i++)
        first[ldg_graph_link(graph, i)->to.surface]++;
    for (uint32_t i = 0; i <= search->count; i++)
        first[i + 1] += first[i];
    for (uint32_t i = 0; i < link_count; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        search->sources[--first[link->to.surface]] = link->from.surface;
    }
}

static void flood_forward(Search *search, uint32_t start)
{
    const LdgGraph *graph = search->graph;
    g_autofree uint32_t *queue = g_new(uint32_t, search->count);
    uint32_t count = 0;
    queue[count++] = start;
    search->nodes[start].is_reached = true;
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t i = graph->first_link[queue[done]]; i < graph->first_link[queue[done] + 1];
             i++) {
            uint32_t next = ldg_graph_link(graph, i)->to.surface;
            if (!search->nodes[next].is_reached)
                queue[count++] = next;
            search->nodes[next].is_reached = true;
        }
    }
}

static GArray *find_unused_ladders(const LdgGround *ground)
{
    LdgMovement movement = ground->mover.movement;
    movement.climb_speed = movement.walk_speed;
    LdgMover climber;
    if (ground->mover.climb_stride > 0 || !ldg_mover_init(&climber, &movement, NULL))
        return g_array_new(FALSE, FALSE, sizeof(LdgBox));
    return ldg_find_poles(&climber, ground->scene);
}

static void search_init(Search *search, const LdgGraph *graph, uint32_t start,
                        const LdgProgress *progress)
{
    uint32_t count = ldg_graph_surface_count(graph);
    *search = (Search){.graph = graph,
                       .ground = &graph->ground,
                       .progress = progress,
                       .count = count,
                       .nodes = g_new0(Node, count + 1),
                       .ladders = find_unused_ladders(&graph->ground),
                       .settled = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                       .crossings = g_ptr_array_new_with_free_func(g_free),
                       .queue = g_sequence_new(NULL),
                       .horizon = LDG_WALL_UNITS * ldg_gap_unit(&graph->ground.mover.movement)};
    index_sources(search);
    flood_forward(search, start);
}

static void search_clear(Search *search)
{
    g_free(search->nodes);
    g_free(search->first_source);
    g_free(search->sources);
    g_array_unref(search->ladders);
    g_array_unref(search->settled);
    g_ptr_array_unref(search->crossings);
    g_sequence_free(search->queue);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static LdgShore shore_of(const Search *search, uint32_t node)
{
    return node == search->count ? (LdgShore){LDG_NO_INDEX, search->air}
                                 : ldg_shore_of(search->ground, node);
}

/* With all that links lead to it from. */
static void settle(Search *search, uint32_t node, Crossing *next)
{
    GArray *settled = search->settled;
    if (search->nodes[node].is_settled)
        return;
    search->nodes[node].is_settled = true;
    g_array_append_val(settled, node);
    for (guint done = settled->len - 1; done < settled->len; done++) {
        uint32_t at = g_array_index(settled, uint32_t, done);
        search->nodes[at].next = next;
        for (uint32_t i = search->first_source[at]; i < search->first_source[at + 1]; i++) {
            Node *source = &search->nodes[search->sources[i]];
            if (!source->is_settled)
                g_array_append_val(settled, search->sources[i]);
            source->is_settled = true;
        }
    }
}

static int compare_crossings(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    const Crossing *a = first, *b = second;
    if (a->cost != b->cost)
        return ldg_sign(a->cost - b->cost);
    return a->from != b->from ? ldg_sign((int64_t)a->from - b->from)
                              : ldg_sign((int64_t)a->to - b->to);
}

/* Whether one limit stands behind both gaps; or may, until the first is judged. */
static bool shares_cause(const Crossing *crossing, const Crossing *next)
{
    LdgCause cause = next->gap.cause;
    return (cause == LDG_CAUSE_TOO_HIGH || cause == LDG_CAUSE_TOO_FAR ||
            cause == LDG_CAUSE_LONG_FALL) &&
           (!crossing->is_judged || crossing->gap.cause == cause);
}

/* Each gap counts for something in itself, so that one is preferred to several. But what mends the
 * worst of a flight of like gaps mends them all. */
static void enqueue(Search *search, Crossing *crossing)
{
    const Crossing *next = search->nodes[crossing->to].next;
    LdgFixed unit = ldg_gap_unit(&search->ground->mover.movement);
    crossing->worst = crossing->gap.cost;
    crossing->cost = (next ? next->cost : 0) + crossing->gap.cost + unit;
    if (next && shares_cause(crossing, next)) {
        crossing->worst = MAX(crossing->worst, next->worst);
        crossing->cost = next->cost + crossing->worst - next->worst + unit / 8;
    }
    g_sequence_insert_sorted(search->queue, crossing, compare_crossings, NULL);
}

static void offer(Search *search, uint32_t from, uint32_t to, LdgGap gap)
{
    Crossing *crossing = g_new(Crossing, 1);
    *crossing =
        (Crossing){.from = from, .to = to, .is_judged = gap.cause != LDG_CAUSE_NONE, .gap = gap};
    g_ptr_array_add(search->crossings, crossing);
    enqueue(search, crossing);
}

static void offer_neighbour(Search *search, uint32_t from, uint32_t to)
{
    Node *node = &search->nodes[from];
    search->sightings++;
    if (node->is_settled || node->seen_from == to + 1)
        return;
    node->seen_from = to + 1;
    LdgShore source = shore_of(search, from), target = shore_of(search, to);
    LdgGap gap = {.cost = ldg_gap_estimate(&search->ground->mover, source.bounds, target.bounds)};
    gap.to =
        ldg_shore_place(search->ground, target, (LdgPoint){source.bounds.left, source.bounds.top});
    gap.spot = gap.from = ldg_shore_place(search->ground, source, gap.to);
    if (gap.cost <= search->horizon)
        offer(search, from, to, gap);
}

static bool is_beside(const Search *search, LdgShore shore, LdgBox ladder, LdgPoint *place)
{
    const LdgMovement *movement = &search->ground->mover.movement;
    LdgBox around = ldg_box_grow(ladder, 2 * movement->width, movement->step_height);
    around.bottom += movement->jump_height;
    *place = ldg_shore_place(search->ground, shore, (LdgPoint){ladder.left, ladder.top});
    return ldg_boxes_meet(around, ldg_box_between(*place, *place));
}

static void offer_ladder(Search *search, LdgBox ladder, uint32_t to)
{
    LdgFixed unit = ldg_gap_unit(&search->ground->mover.movement);
    LdgGap gap = {.cause = LDG_CAUSE_CANNOT_CLIMB, .cost = unit / 4};
    if (!is_beside(search, shore_of(search, to), ladder, &gap.to))
        return;
    uint32_t cursor = 0;
    LdgBox around = ldg_box_grow(ladder, unit, unit);
    for (const LdgSpan *span; (span = ldg_ground_next(search->ground, around, &cursor));) {
        if (search->nodes[span->surface].is_settled ||
            !is_beside(search, shore_of(search, span->surface), ladder, &gap.from) ||
            ldg_abs(gap.from.y - gap.to.y) <= search->ground->mover.movement.jump_height)
            continue;
        gap.spot = gap.from;
        offer(search, span->surface, to, gap);
    }
}

static LdgBox find_neighbourhood(const Search *search, LdgBox bounds)
{
    const LdgMover *mover = &search->ground->mover;
    const LdgMovement *movement = &mover->movement;
    int64_t jumps = 1 + movement->air_jumps + movement->wall_jump;
    LdgFixed fall =
        ldg_clamp(movement->max_fall == LDG_NO_LIMIT ? search->horizon : movement->max_fall, 0,
                  LDG_WORLD_EXTENT);
    int64_t across =
        jumps * ldg_flight_range(mover, movement->jump_height, -fall) + search->horizon;
    int64_t below = jumps * movement->jump_height + movement->height + search->horizon;
    return (LdgBox){ldg_clamp(bounds.left - across, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                    ldg_clamp((int64_t)bounds.top - fall - search->horizon, -LDG_WORLD_EXTENT,
                              LDG_WORLD_EXTENT),
                    ldg_clamp(bounds.right + across, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                    ldg_clamp(bounds.bottom + below, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
}

static void offer_neighbours(Search *search, uint32_t to)
{
    LdgBox around = find_neighbourhood(search, shore_of(search, to).bounds);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(search->ground, around, &cursor));)
        offer_neighbour(search, span->surface, to);
    cursor = 0;
    for (uint32_t pole;
         (pole = ldg_ground_next_pole(search->ground, around, &cursor)) != LDG_NO_INDEX;)
        offer_neighbour(search, pole, to);
    for (guint i = 0; i < search->ladders->len; i++)
        if (ldg_boxes_meet(around, g_array_index(search->ladders, LdgBox, i)))
            offer_ladder(search, g_array_index(search->ladders, LdgBox, i), to);
}

/* For a goal far out alone: from each place that is reached, to the nearest that is settled. */
static void offer_long_shots(Search *search)
{
    const LdgMover *mover = &search->ground->mover;
    guint stride = search->settled->len / 64 + 1;
    search->horizon = INT64_MAX;
    for (uint32_t from = 0; from < search->count; from++) {
        uint32_t best = LDG_NO_INDEX;
        int64_t least = INT64_MAX;
        for (guint i = 0; search->nodes[from].is_reached && i < search->settled->len; i += stride) {
            uint32_t to = g_array_index(search->settled, uint32_t, i);
            int64_t cost =
                ldg_gap_estimate(mover, shore_of(search, from).bounds, shore_of(search, to).bounds);
            best = cost < least ? to : best;
            least = MIN(least, cost);
        }
        search->nodes[from].seen_from = 0;
        if (best != LDG_NO_INDEX)
            offer_neighbour(search, from, best);
    }
}

static Crossing *take_cheapest(Search *search)
{
    GSequenceIter *first = g_sequence_get_begin_iter(search->queue);
    Crossing *crossing = g_sequence_get(first);
    g_sequence_remove(first);
    return crossing;
}

/* The graph has no links to a goal in mid-air, so a flight to it that works is no gap. */
static bool is_a_touch(const Search *search, const Crossing *crossing)
{
    return crossing->to == search->count && crossing->gap.cause == LDG_CAUSE_TOO_EXACT &&
           crossing->gap.cost == 0;
}

/* The first gap of the best way, or NULL if it is cancelled. */
static const Crossing *find_first_crossing(Search *search)
{
    for (guint offered = 0; !ldg_progress_cancelled(search->progress, NULL);) {
        if (offered < search->settled->len && search->sightings < MAX_SIGHTINGS &&
            search->crossings->len < MAX_CROSSINGS) {
            offer_neighbours(search, g_array_index(search->settled, uint32_t, offered++));
            continue;
        }
        if (g_sequence_is_empty(search->queue))
            offer_long_shots(search);
        Crossing *crossing = take_cheapest(search);
        const Node *from = &search->nodes[crossing->from];
        if (from->is_settled)
            continue;
        bool has_budget = search->judged < MAX_JUDGED;
        if (!crossing->is_judged && (has_budget || from->is_reached)) {
            crossing->gap = ldg_judge_gap(search->ground, shore_of(search, crossing->from),
                                          shore_of(search, crossing->to), NULL);
            crossing->is_judged = true;
            search->judged += search->ground->mover.movement.min_margin ? MARGIN_JUDGEMENTS : 1;
            if (search->judged > 2 * MAX_JUDGED && from->is_reached)
                return crossing;
            enqueue(search, crossing);
        } else if (from->is_reached) {
            return crossing;
        } else {
            settle(search, crossing->from, is_a_touch(search, crossing) ? NULL : crossing);
        }
    }
    return NULL;
}

LdgMiss *ldg_miss_new(LdgCause cause, LdgPoint place)
{
    LdgMiss *miss = g_new(LdgMiss, 1);
    *miss = (LdgMiss){{.cause = cause, .from = place, .to = place, .spot = place},
                      g_array_new(FALSE, FALSE, sizeof(LdgFrame)),
                      g_array_new(FALSE, FALSE, sizeof(LdgGap))};
    return miss;
}

static LdgMiss *finish(Search *search, LdgPoint goal)
{
    const GArray *unsure = search->graph->found.unsure;
    for (guint i = 0; i < unsure->len; i++)
        if (search->nodes[g_array_index(unsure, uint32_t, i)].is_reached)
            return ldg_miss_new(LDG_CAUSE_BUDGET, goal);
    const Crossing *first = find_first_crossing(search);
    if (!first)
        return NULL;
    LdgMiss *miss = ldg_miss_new(LDG_CAUSE_NONE, goal);
    miss->gap = first->gap.cause == LDG_CAUSE_CANNOT_CLIMB
                    ? first->gap
                    : ldg_judge_gap(search->ground, shore_of(search, first->from),
                                    shore_of(search, first->to), miss->arc);
    for (const Crossing *next = first; (next = search->nodes[next->to].next);)
        g_array_append_val(miss->rest, next->gap);
    return miss;
}

/* What a point lies in so deeply that no body could be over it without being in that too. */
static LdgCause find_enclosure(const LdgGround *ground, LdgPoint point)
{
    LdgMover speck = ground->mover;
    speck.movement.width = speck.movement.height = 2;
    LdgProbe probe;
    ldg_probe_init(&probe, &speck, ground->scene, 0);
    LdgPoint feet = {point.x, point.y + 1};
    if (ldg_probe_overlaps(&probe, LDG_COLLISION_SOLID, feet, feet))
        return LDG_CAUSE_BURIED;
    return ldg_probe_overlaps(&probe, LDG_COLLISION_HAZARD, feet, feet) ? LDG_CAUSE_HAZARD
                                                                        : LDG_CAUSE_NONE;
}

LdgMiss *ldg_find_miss(const LdgReach *reach, LdgPoint point, const LdgProgress *progress)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgStand stand = ldg_reach_stand(reach, point);
    LdgCause enclosure = stand.has_ground ? LDG_CAUSE_NONE : find_enclosure(ground, point);
    if (enclosure != LDG_CAUSE_NONE)
        return ldg_miss_new(enclosure, point);

    g_auto(Search) search;
    search_init(&search, reach->graph, reach->start.surface, progress);
    search.air = ldg_covering_places(&ground->mover.movement, point);
    settle(&search, stand.has_ground ? stand.place.surface : search.count, NULL);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, search.air, &cursor));) {
        LdgPoint place = ldg_span_place(span, point.x);
        if (stand.has_ground && !search.nodes[span->surface].is_reached &&
            ldg_boxes_meet(search.air, ldg_box_between(place, place)))
            settle(&search, span->surface, NULL);
    }
    return finish(&search, point);
}

LdgMiss *ldg_find_miss_back(const LdgReach *reach, uint32_t surface, const LdgProgress *progress)
{
    g_auto(Search) search;
    search_init(&search, reach->graph, surface, progress);
    if (search.nodes[reach->start.surface].is_reached)
        return NULL;
    settle(&search, reach->start.surface, NULL);
    return finish(&search, reach->start.point);
}

void ldg_miss_free(LdgMiss *miss)
{
    g_array_unref(miss->arc);
    g_array_unref(miss->rest);
    g_free(miss);
}
