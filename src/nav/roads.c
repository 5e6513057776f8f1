#include "roads.h"

/* What a guard would rather not do, as ticks that it would walk instead. */
#define TURN_COST 45
#define DROP_COST 15
#define JUMP_COST 30
#define HIGHEST_JUMP_COST 30
#define VAULT_COST 300
#define NO_MARGIN_COST 240
#define CROWD_COST 4 /* for each tick on another guard's ground; less where several meet */

#define MOST_WAIT (15 * LDG_TICKS_PER_SECOND) /* that it reckons with for a ride */

#define ELBOW_ROOM LDG_TREAD_SQUARE /* between two guards' ground */

static LdgNode node_at(const LdgGraph *graph, LdgPlace place)
{
    return (LdgNode){.place = place,
                     .along = ldg_ground_is_pole(&graph->ground, place.surface) ? place.point.y
                                                                                : place.point.x};
}

static void add_node(LdgRoads *roads, LdgPlace place)
{
    LdgNode node = node_at(roads->graph, place);
    g_array_append_val(roads->nodes, node);
}

static int compare_nodes(const void *first, const void *second)
{
    const LdgNode *a = first, *b = second;
    if (a->place.surface != b->place.surface)
        return a->place.surface < b->place.surface ? -1 : 1;
    return ldg_sign((int64_t)a->along - b->along);
}

static void sort_without_repeats(GArray *nodes)
{
    g_array_sort(nodes, compare_nodes);
    LdgNode *sorted = &g_array_index(nodes, LdgNode, 0);
    guint kept = 0;
    for (guint i = 0; i < nodes->len; i++)
        if (kept == 0 || compare_nodes(&sorted[kept - 1], &sorted[i]) != 0)
            sorted[kept++] = sorted[i];
    g_array_set_size(nodes, kept);
}

uint32_t ldg_roads_node(const LdgRoads *roads, LdgPlace place)
{
    LdgNode wanted = node_at(roads->graph, place);
    guint node = 0;
    g_array_binary_search(roads->nodes, &wanted, compare_nodes, &node);
    return node;
}

/* Puts the links in the order of the nodes that they leave. */
static void add_exits(LdgRoads *roads, const GArray *links)
{
    g_autofree uint32_t *sources = g_new(uint32_t, links->len + 1);
    roads->first_exit = g_new0(uint32_t, roads->nodes->len + 1);
    for (guint i = 0; i < links->len; i++) {
        const LdgLink *link = ldg_graph_link(roads->graph, g_array_index(links, uint32_t, i));
        sources[i] = ldg_roads_node(roads, link->from);
        roads->first_exit[sources[i]]++;
    }
    for (guint i = 0; i < roads->nodes->len; i++)
        roads->first_exit[i + 1] += roads->first_exit[i];
    g_array_set_size(roads->exits, links->len);
    for (guint i = 0; i < links->len; i++) {
        uint32_t link = g_array_index(links, uint32_t, i);
        g_array_index(roads->exits, LdgExit, --roads->first_exit[sources[i]]) =
            (LdgExit){link, ldg_roads_node(roads, ldg_graph_link(roads->graph, link)->to)};
    }
}

LdgRoads *ldg_roads_new(const LdgGraph *graph, const uint8_t *levels, uint8_t least,
                        const LdgPlace *places, uint32_t place_count)
{
    LdgRoads *roads = g_new(LdgRoads, 1);
    *roads = (LdgRoads){.graph = graph,
                        .pace = graph->ground.mover.walk_stride,
                        .nodes = g_array_new(FALSE, FALSE, sizeof(LdgNode)),
                        .exits = g_array_new(FALSE, FALSE, sizeof(LdgExit))};
    for (uint32_t i = 0; i < place_count; i++)
        add_node(roads, places[i]);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < graph->found.links->len; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        if (levels[link->from.surface] < least || levels[link->to.surface] < least)
            continue;
        g_array_append_val(links, i);
        add_node(roads, link->from);
        add_node(roads, link->to);
    }
    sort_without_repeats(roads->nodes);
    add_exits(roads, links);
    return roads;
}

/* In percent. */
static uint8_t share_trodden(const LdgGround *ground, const LdgNode *node, const LdgTread *tread,
                             int laps, LdgFixed room)
{
    if (!tread || ldg_ground_is_pole(ground, node->place.surface))
        return 0;
    LdgFixed length = node[1].along - node->along;
    int32_t count = ldg_min(length / (LDG_TREAD_SQUARE / 2) + 1, 100), trodden = 0;
    for (int32_t i = 0; i < count; i++) {
        LdgFixed x = node->along + ldg_portion(length, 2 * i + 1, 2 * (int64_t)count);
        LdgPoint feet = ldg_ground_place(ground, node->place.surface, x);
        trodden += ldg_tread_laps_at(tread, feet, room) >= laps;
    }
    return (uint8_t)(trodden * 100 / count);
}

void ldg_roads_keep_to(LdgRoads *roads, LdgBeat *beat)
{
    const LdgGround *ground = &roads->graph->ground;
    roads->beat = beat;
    if (beat->wish->gait == LDG_GAIT_RUN)
        roads->pace = ground->mover.run_stride;
    for (guint i = 0; i + 1 < roads->nodes->len; i++) {
        LdgNode *node = &g_array_index(roads->nodes, LdgNode, i);
        if (node->place.surface != node[1].place.surface)
            continue;
        uint32_t stretch = ldg_beat_locate(beat, node->place);
        node->is_fenced_off =
            ldg_wish_has_fence(beat->wish) &&
            (stretch == LDG_NO_INDEX || stretch != ldg_beat_locate(beat, node[1].place));
        node->crowded = share_trodden(ground, node, beat->wish->crowd, 1, ELBOW_ROOM);
        if (node->crowded)
            node->shared = share_trodden(ground, node, beat->wish->crowd, 2, ELBOW_ROOM);
        node->seen = share_trodden(ground, node, beat->wish->seen, 1, 0);
    }
}

void ldg_roads_free(LdgRoads *roads)
{
    g_array_unref(roads->nodes);
    g_array_unref(roads->exits);
    g_free(roads->first_exit);
    g_free(roads);
}

/* ---- Dijkstra's search, over a binary heap of (cost << 32 | entry) ---- */

static void heap_push(GArray *heap, uint64_t key)
{
    g_array_append_val(heap, key);
    uint64_t *keys = &g_array_index(heap, uint64_t, 0);
    guint at = heap->len - 1;
    for (; at > 0 && keys[(at - 1) / 2] > key; at = (at - 1) / 2)
        keys[at] = keys[(at - 1) / 2];
    keys[at] = key;
}

static uint64_t heap_pop(GArray *heap)
{
    uint64_t *keys = &g_array_index(heap, uint64_t, 0), least = keys[0], key = keys[--heap->len];
    guint at = 0;
    for (guint child = 1; child < heap->len; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->len && keys[child + 1] < keys[child];
        if (keys[child] >= key)
            break;
        keys[at] = keys[child];
    }
    keys[at] = key;
    return least;
}

typedef struct {
    const LdgRoads *roads;
    LdgArrival *arrivals;
    GArray *heap;
    int32_t limit;
} Search;

typedef struct {
    uint32_t node, link;
    int way; /* 0 for straight up or down */
    int32_t ticks, cost;
} Move;

/* One that accelerates loses time on a walk, in getting up to its pace and in braking. */
static int32_t ticks_to_set_out(const LdgRoads *roads, const LdgArrival *here, Move move,
                                bool turns)
{
    int32_t rate = roads->graph->ground.mover.ground_rate;
    bool is_at_rest = turns || here->before == LDG_NO_INDEX || here->link != LDG_NO_INDEX;
    if (rate == 0 || !is_at_rest || move.link != LDG_NO_INDEX || move.way == 0)
        return 0;
    return ldg_clamp((int64_t)roads->pace * LDG_SPEED_UNIT / rate, 0, 10 * LDG_TICKS_PER_SECOND);
}

static void offer(Search *search, uint32_t from, Move move)
{
    const LdgArrival *here = &search->arrivals[from];
    bool faces_right = move.way ? move.way > 0 : from % 2, turns = faces_right != from % 2;
    int32_t lost = ticks_to_set_out(search->roads, here, move, turns);
    int64_t cost = (int64_t)here->cost + lost + move.cost + (turns ? TURN_COST : 0);
    uint32_t to = 2 * move.node + faces_right;
    if (cost > search->limit || cost >= search->arrivals[to].cost)
        return;
    LdgBeat *beat = search->roads->beat;
    if (beat && move.link != LDG_NO_INDEX && !ldg_beat_allows(beat, move.link))
        return;
    search->arrivals[to] =
        (LdgArrival){(int32_t)cost, here->ticks + move.ticks + lost + (turns ? LDG_TURN_TICKS : 0),
                     from, move.link};
    heap_push(search->heap, (uint64_t)cost << 32 | to);
}

static int32_t walking_ticks(const LdgRoads *roads, LdgPoint a, LdgPoint b)
{
    return (ldg_abs(b.x - a.x) + roads->pace / 2) / roads->pace;
}

int32_t ldg_roads_walking_ticks(const LdgRoads *roads, uint32_t left)
{
    const LdgGround *ground = &roads->graph->ground;
    LdgPlace a = ldg_roads_place(roads, left), b = ldg_roads_place(roads, left + 1);
    if (ldg_ground_is_pole(ground, a.surface))
        return (b.point.y - a.point.y) / ground->mover.climb_stride;
    return walking_ticks(roads, a.point, b.point);
}

static int64_t cost_of_jumps(const LdgRoads *roads, const LdgLink *link)
{
    const LdgGraph *graph = roads->graph;
    const LdgInputRun *runs = ldg_graph_runs(graph, link);
    int64_t cost = 0;
    for (uint32_t i = 0; i < link->run_count; i++)
        if (runs[i].input.jump > 0)
            cost += JUMP_COST + (int64_t)HIGHEST_JUMP_COST * runs[i].input.jump /
                                    graph->ground.mover.movement.jump_height;
    /* Nothing to the eager, and without end to the unwilling. */
    LdgScale willing = roads->beat ? roads->beat->wish->jumps : LDG_USUAL_JUMPS;
    return cost * (LDG_SCALE_ONE - willing) / MAX(willing, LDG_SCALE_ONE / 100);
}

/* Whether it jumps out over the end of its ledge, to turn in the air and land underneath. */
static bool is_vault(const LdgGraph *graph, const LdgLink *link)
{
    const LdgMovement *movement = &graph->ground.mover.movement;
    if (link->kind != LDG_STEP_JUMP || link->to.point.y - link->from.point.y < movement->height)
        return false;
    LdgBox ledge = ldg_ground_surface(&graph->ground, link->from.surface)->bounds;
    return link->to.point.x > ledge.left && link->to.point.x < ledge.right &&
           link->to.point.y > ledge.bottom;
}

/* A flight is quicker than a walk or a climb, but never cheaper, so nobody hops where they could
 * walk; unless the link is preferred. */
static Move take_link(const LdgRoads *roads, LdgExit exit)
{
    const LdgGraph *graph = roads->graph;
    const LdgMover *mover = &graph->ground.mover;
    const LdgLink *link = ldg_graph_link(graph, exit.link);
    LdgPoint from = link->from.point, to = link->to.point;
    int32_t ticks = link->ticks + ldg_min(link->period / 2, MOST_WAIT);
    int64_t cost = ldg_max(ticks, walking_ticks(roads, from, to));
    if (ldg_ground_is_pole(&graph->ground, MAX(link->from.surface, link->to.surface)))
        cost = MAX(cost, ((int64_t)ldg_abs(to.y - from.y) + ldg_abs(to.x - from.x)) /
                             mover->climb_stride);
    cost += NO_MARGIN_COST * (LDG_AMPLE_MARGIN - link->margin) / LDG_AMPLE_MARGIN;
    cost += link->kind == LDG_STEP_DROP ? DROP_COST : cost_of_jumps(roads, link);
    cost += is_vault(graph, link) ? VAULT_COST : 0;
    if (roads->beat && ldg_pairs_have(roads->beat->preferred, link->from.surface, link->to.surface))
        cost /= 4;
    return (Move){exit.node, exit.link, ldg_sign((int64_t)to.x - from.x), ticks,
                  ldg_clamp(cost, 0, LDG_NO_WAY)};
}

static void offer_neighbours(Search *search, uint32_t entry)
{
    const LdgRoads *roads = search->roads;
    uint32_t node = entry / 2;
    LdgPlace here = ldg_roads_place(roads, node);
    for (int way = -1; way <= 1; way += 2) {
        uint32_t next = node + (uint32_t)way;
        if (next >= roads->nodes->len || ldg_roads_place(roads, next).surface != here.surface)
            continue;
        const LdgNode *left = ldg_roads_at(roads, MIN(node, next));
        if (left->is_fenced_off)
            continue;
        int32_t ticks = ldg_roads_walking_ticks(roads, MIN(node, next));
        int taken = left->crowded - left->shared * 3 / 4 + left->claimed / 2;
        int32_t cost = ldg_clamp(ticks + (int64_t)ticks * CROWD_COST * taken / 100, 0, LDG_NO_WAY);
        bool climbs = ldg_ground_is_pole(&roads->graph->ground, here.surface);
        offer(search, entry, (Move){next, LDG_NO_INDEX, climbs ? 0 : way, ticks, cost});
    }
    for (uint32_t i = roads->first_exit[node]; i < roads->first_exit[node + 1]; i++)
        offer(search, entry, take_link(roads, g_array_index(roads->exits, LdgExit, i)));
}

LdgArrival *ldg_roads_explore(const LdgRoads *roads, uint32_t from, int32_t limit, uint32_t goal)
{
    g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Search search = {roads, g_new(LdgArrival, 2 * roads->nodes->len), heap, limit};
    for (uint32_t entry = 0; entry < 2 * roads->nodes->len; entry++)
        search.arrivals[entry] =
            (LdgArrival){entry / 2 == from ? 0 : LDG_NO_WAY, 0, LDG_NO_INDEX, LDG_NO_INDEX};
    heap_push(heap, 2 * from);
    heap_push(heap, 2 * from + 1);
    while (heap->len > 0) {
        uint64_t key = heap_pop(heap);
        uint32_t entry = (uint32_t)key;
        if (entry / 2 == goal)
            break;
        if (key >> 32 == (uint64_t)search.arrivals[entry].cost)
            offer_neighbours(&search, entry);
    }
    return search.arrivals;
}

GArray *ldg_arrival_links(const LdgArrival *arrivals, uint32_t node)
{
    uint32_t entry = ldg_arrival_at(arrivals, node);
    if (arrivals[entry].cost == LDG_NO_WAY)
        return NULL;
    GArray *links = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (; entry != LDG_NO_INDEX; entry = arrivals[entry].before)
        if (arrivals[entry].link != LDG_NO_INDEX)
            g_array_prepend_val(links, arrivals[entry].link);
    return links;
}
