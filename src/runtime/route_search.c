/* A*, whose nodes are the links' take-offs. A walk joins each to its neighbours on the surface, so
 * a node has four ways on, however many links leave its surface. Costs are in px at the pace. */
#include "route_search.h"

#include <stdlib.h>
#include <string.h>

#define LINK_TICKS 10    /* that a link costs beyond its own, so that it would rather walk */
#define LOYALTY_TICKS 20 /* by which another first link must be better */

#define FROM_START LDG_NO_INDEX
#define BY_OLD_LINK (LDG_NO_INDEX - 1)
#define DONE UINT32_MAX

typedef struct {
    const LdgBakedGraph *graph;
    const LdgRouteQuery *query;
    /* For each node: */
    int64_t *keys;    /* its cost so far, and its estimate */
    uint32_t *before; /* the link by which it came to its surface, FROM_START or BY_OLD_LINK */
    uint32_t *slots;  /* its place in the heap, from 1; 0 before that, and DONE after */
    uint32_t *heap, heap_count;
    const uint32_t *marks;
    LdgFixed goal_x;
    int64_t least; /* of the best whole way so far */
    uint32_t last; /* as in `before` */
    LdgSpot goal;
} Search;

/* The keys, then the marks, and then a flood's queue or the nodes' other arrays. */
size_t ldg_route_scratch_size(const LdgBakedGraph *graph)
{
    return graph->link_count * (sizeof(int64_t) + 3 * sizeof(uint32_t)) +
           graph->surface_count * (2 * sizeof(uint32_t));
}

static uint32_t *marks_in(const LdgBakedGraph *graph, void *scratch)
{
    return (uint32_t *)((int64_t *)scratch + graph->link_count);
}

uint32_t *ldg_route_clear_marks(const LdgBakedGraph *graph, void *scratch)
{
    return memset(marks_in(graph, scratch), 0, graph->surface_count * sizeof(uint32_t));
}

void ldg_route_flood(const LdgBakedGraph *graph, const LdgScene *scene, uint32_t from,
                     uint32_t *marks, uint32_t mark)
{
    uint32_t *queue = marks + graph->surface_count, count = 1;
    queue[0] = from;
    marks[from] = mark;
    for (uint32_t done = 0; done < count; done++) {
        const LdgSurfaceRow *surface = &graph->surfaces[queue[done]];
        for (uint32_t i = 0; i < surface->link_count; i++) {
            const LdgGraphLinkRow *link = &graph->links[surface->first_link + i];
            if (marks[link->surface] != mark && ldg_link_is_open(graph, scene, link)) {
                marks[link->surface] = mark;
                queue[count++] = link->surface;
            }
        }
    }
}

static LdgFixed x_of(const LdgBakedGraph *graph, uint32_t surface, LdgFixed along)
{
    const LdgSurfaceRow *row = &graph->surfaces[surface];
    return row->is_pole ? graph->spans[row->first_span].from.x : along;
}

static int64_t estimate(const Search *search, uint32_t node)
{
    const LdgGraphLinkRow *link = &search->graph->links[node];
    return search->query->goal.surface == LDG_NO_INDEX
               ? 0
               : llabs((int64_t)x_of(search->graph, link->origin, link->from) - search->goal_x);
}

static int64_t walk_cost(const Search *search, LdgSpot from, LdgFixed to)
{
    int64_t length = llabs((int64_t)to - from.along);
    if (!search->graph->surfaces[from.surface].is_pole)
        return length;
    length = length * search->query->pace / ldg_max(search->graph->mover.climb_stride, 1);
    return ldg_clamp(length, 0, INT32_MAX);
}

/* Puts a node into the heap, moving up from a slot that is vacant or its own. */
static void lift(Search *search, uint32_t node, uint32_t slot)
{
    for (; slot > 1 && search->keys[search->heap[slot / 2]] > search->keys[node]; slot /= 2) {
        search->heap[slot] = search->heap[slot / 2];
        search->slots[search->heap[slot]] = slot;
    }
    search->heap[slot] = node;
    search->slots[node] = slot;
}

static uint32_t pop(Search *search)
{
    uint32_t *heap = search->heap, best = heap[1], last = heap[search->heap_count--], slot = 1;
    for (uint32_t child = 2; child <= search->heap_count; slot = child, child *= 2) {
        child +=
            child < search->heap_count && search->keys[heap[child + 1]] < search->keys[heap[child]];
        heap[slot] = heap[child];
        search->slots[heap[slot]] = slot;
    }
    lift(search, last, slot);
    search->slots[best] = DONE;
    return best;
}

/* Walks to a node, if that is one of the spot's surface. */
static void walk(Search *search, LdgSpot from, uint32_t node, int64_t cost, uint32_t before)
{
    const LdgSurfaceRow *surface = &search->graph->surfaces[from.surface];
    if (node - surface->first_link >= surface->link_count || search->slots[node] == DONE)
        return;
    int64_t key =
        cost + walk_cost(search, from, search->graph->links[node].from) + estimate(search, node);
    uint32_t slot = search->slots[node];
    if (slot && key >= search->keys[node])
        return;
    search->keys[node] = key;
    search->before[node] = before;
    lift(search, node, slot ? slot : ++search->heap_count);
}

static void arrive(Search *search, LdgSpot at, int64_t cost, uint32_t before)
{
    LdgSpot goal = search->query->goal;
    if (goal.surface == LDG_NO_INDEX && search->marks[at.surface])
        goal = (LdgSpot){at.surface, search->query->stops[search->marks[at.surface] - 1].place.x};
    int64_t whole = cost + walk_cost(search, at, goal.along);
    if (goal.surface == at.surface && whole < search->least) {
        search->least = whole;
        search->last = before;
        search->goal = goal;
    }

    const LdgSurfaceRow *surface = &search->graph->surfaces[at.surface];
    uint32_t node = surface->first_link;
    for (uint32_t count = surface->link_count; count > 1; count -= count / 2)
        if (search->graph->links[node + count / 2].from <= at.along)
            node += count / 2;
    walk(search, at, node, cost, before);
    walk(search, at, node + 1, cost, before);
}

static void take(Search *search, uint32_t index, LdgFixed takeoff, int64_t cost, uint32_t before)
{
    const LdgBakedGraph *graph = search->graph;
    const LdgRouteQuery *query = search->query;
    const LdgGraphLinkRow *link = &graph->links[index];
    if ((query->district != LDG_NO_INDEX &&
         graph->surfaces[link->surface].district != query->district) ||
        !ldg_link_is_open(graph, query->scene, link))
        return;
    for (int i = 0; i < LDG_BROKEN_LINKS; i++)
        if (query->broken[i] == index + 1)
            return;
    /* No jump counts as quicker than walking as far, which also keeps the estimate true. */
    int64_t length = llabs((int64_t)x_of(graph, link->surface, link->to) -
                           x_of(graph, link->origin, link->from));
    int64_t time = (int64_t)link->ticks * query->pace;
    LdgFixed landing = ldg_clamp((int64_t)link->to + takeoff - link->from, -INT32_MAX, INT32_MAX);
    arrive(search, (LdgSpot){link->surface, landing},
           cost + (time > length ? time : length) + (int64_t)LINK_TICKS * query->pace, before);
}

static void write_route(const Search *search, LdgRoute *route)
{
    uint32_t count = 0, first = search->last;
    for (; first < BY_OLD_LINK; first = search->before[first])
        count++;
    count += first == BY_OLD_LINK;
    route->count = count < LDG_ROUTE_LINKS ? count : LDG_ROUTE_LINKS;
    route->goal = search->goal;
    for (uint32_t link = search->last; link < BY_OLD_LINK; link = search->before[link])
        if (--count < LDG_ROUTE_LINKS)
            route->links[count] = link;
}

bool ldg_route_search(const LdgBakedGraph *graph, const LdgRouteQuery *query, void *scratch,
                      LdgRoute *route)
{
    uint32_t *marks = marks_in(graph, scratch), *before = marks + graph->surface_count;
    uint32_t *slots = before + graph->link_count;
    Search search = {.graph = graph,
                     .query = query,
                     .keys = scratch,
                     .before = before,
                     .slots = memset(slots, 0, graph->link_count * sizeof *slots),
                     .heap = slots + graph->link_count,
                     .marks = marks,
                     .least = INT64_MAX};
    if (query->goal.surface != LDG_NO_INDEX)
        search.goal_x = x_of(graph, query->goal.surface, query->goal.along);
    arrive(&search, query->from, 0, FROM_START);
    if (route->count > 0)
        take(&search, route->links[0], route->takeoff,
             walk_cost(&search, query->from, route->takeoff) - (int64_t)LOYALTY_TICKS * query->pace,
             BY_OLD_LINK);
    for (route->effort = 0; search.heap_count > 0 && search.keys[search.heap[1]] < search.least;
         route->effort++) {
        uint32_t node = pop(&search);
        LdgSpot at = {graph->links[node].origin, graph->links[node].from};
        int64_t cost = search.keys[node] - estimate(&search, node);
        walk(&search, at, node - 1, cost, before[node]);
        walk(&search, at, node + 1, cost, before[node]);
        take(&search, node, at.along, cost, node);
    }
    if (search.least < INT64_MAX)
        write_route(&search, route);
    return search.least < INT64_MAX;
}
