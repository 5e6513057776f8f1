/* Where a chaser makes for, and by which links. */
#include "chaser.h"

#include <stdlib.h>

#define PLAN_TICKS 6   /* between looks at a target that moves */
#define RETRY_TICKS 30 /* after a search that found no way */
#define TAKEOFF_TRIES 4
#define GOAL_TRIES 16
#define VISIT_WORK 64

/* A long search puts off the next look, so a far target costs no more than a near one. */
#define LINKS_FOR_A_TICK 100

static LdgSpot spot_of(const LdgChaser *chaser)
{
    uint32_t surface = chaser->state.surface;
    return (LdgSpot){surface, ldg_graph_along(chaser->graph, surface, chaser->body.position)};
}

static uint32_t district_of(const LdgChaser *chaser, uint32_t surface)
{
    return chaser->graph->surfaces[surface].district;
}

static bool lands_from(LdgChaser *chaser, uint32_t link, int64_t x)
{
    LdgSpot spot = {chaser->state.surface, ldg_clamp(x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    LdgPoint place = ldg_spot_point(chaser->graph, spot);
    if (place.x != x)
        return false;
    LdgBody body = ldg_body_standing(ldg_exact_place(&chaser->probe, place));
    LdgStunt stunt;
    return ldg_stunt_begin(chaser, &stunt, link, &body);
}

/* In px at its pace: from `here` to `next`, by a link that is played from `x`. */
static int64_t price_takeoff(const LdgChaser *chaser, const LdgGraphLinkRow *link, int64_t x,
                             int64_t here, int64_t next)
{
    return llabs(x - here) + (int64_t)link->ticks * chaser->pace +
           llabs(x + link->to - link->from - next);
}

/* A graph has only a few links for each pair of surfaces, which on long ones may lie far out of the
 * way. The inputs of one of them often work from right here, or from under where it is going. */
static void choose_takeoff(LdgChaser *chaser)
{
    const LdgBakedGraph *graph = chaser->graph;
    LdgRoute *route = &chaser->state.route;
    const LdgGraphLinkRow *proven = &graph->links[route->links[0]];
    const LdgSurfaceRow *surface = &graph->surfaces[proven->origin];
    route->takeoff = proven->from;
    if (surface->is_pole || graph->surfaces[proven->surface].is_pole ||
        graph->mover.movement.min_margin > 0)
        return;
    LdgFixed stride = chaser->body.speed_x / LDG_SPEED_UNIT;
    int64_t here =
        chaser->body.position.x + ldg_sign(stride) * ldg_braking_distance(&graph->mover, stride);
    int64_t next = route->count > 1 ? graph->links[route->links[1]].from : route->goal.along;
    int64_t least = price_takeoff(chaser, proven, proven->from, here, next);
    for (uint32_t i = surface->first_link; i < surface->first_link + surface->link_count; i++) {
        const LdgGraphLinkRow *link = &graph->links[i];
        int64_t under = next - link->to + link->from;
        for (int j = -1; j < TAKEOFF_TRIES && link->surface == proven->surface; j++) {
            int64_t x = j < 0 ? here : under + (link->from - under) * j / TAKEOFF_TRIES;
            int64_t cost = price_takeoff(chaser, link, x, here, next);
            if (cost + graph->mover.movement.width < least && lands_from(chaser, i, x)) {
                least = cost;
                route->links[0] = i;
                route->takeoff = (LdgFixed)x;
            }
        }
    }
}

/* Keeps to its district if the goal is there. Where there is no way, it stays where it is. */
static void search(LdgChaser *chaser, LdgSpot goal, const LdgStop *stops)
{
    LdgChaseState *state = &chaser->state;
    LdgRoute *route = &state->route;
    uint32_t district = district_of(chaser, stops ? state->home.surface : goal.surface);
    LdgRouteQuery query = {spot_of(chaser),
                           goal,
                           stops,
                           chaser->pace,
                           district == district_of(chaser, state->surface) ? district
                                                                           : LDG_NO_INDEX,
                           state->broken,
                           &chaser->probe.scene};
    uint32_t old = route->count ? route->links[0] : LDG_NO_INDEX;
    if (goal.surface == state->surface) {
        *route = (LdgRoute){.goal = goal};
    } else if (!chaser->scratch ||
               !ldg_route_search(chaser->graph, &query, chaser->scratch, route)) {
        *route = (LdgRoute){.goal = query.from};
        state->falls_short = true;
        state->grudge = state->grudge ? state->grudge : RETRY_TICKS;
    } else {
        state->patience += (int32_t)(route->effort / LINKS_FOR_A_TICK);
        if (route->count && route->links[0] != old)
            choose_takeoff(chaser);
    }
}

LdgSpot ldg_chaser_find_stop(const LdgChaser *chaser, uint32_t stop)
{
    LdgBody body = ldg_body_standing(chaser->character->lap.stops[stop].place);
    return (LdgSpot){ldg_graph_locate(chaser->graph, &body, chaser->state.home.surface),
                     body.position.x};
}

/* Marks each surface that has stops with the nearest of them. */
static void mark_stops(LdgChaser *chaser)
{
    const LdgLap *lap = &chaser->character->lap;
    uint32_t *marks = ldg_route_clear_marks(chaser->graph, chaser->scratch);
    int64_t x = chaser->body.position.x;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        uint32_t surface = ldg_chaser_find_stop(chaser, i).surface;
        if (surface != LDG_NO_INDEX &&
            (!marks[surface] ||
             llabs(lap->stops[i].place.x - x) < llabs(lap->stops[marks[surface] - 1].place.x - x)))
            marks[surface] = i + 1;
    }
}

static void plan_return(LdgChaser *chaser)
{
    chaser->state.falls_short = false;
    if (chaser->character->track_ticks == 0 || !chaser->scratch) {
        search(chaser, chaser->state.home, NULL);
        return;
    }
    mark_stops(chaser);
    search(chaser, (LdgSpot){LDG_NO_INDEX, 0}, chaser->character->lap.stops);
}

/* Its own district is open to it, but for doors. One that is away from home may also go there; and
 * one that can never get there has nothing left to lose. */
static LdgSpot choose_goal(LdgChaser *chaser, bool *covers)
{
    const LdgBakedGraph *graph = chaser->graph;
    const LdgChaseState *state = &chaser->state;
    uint32_t home = district_of(chaser, state->home.surface),
             own = district_of(chaser, state->surface);
    LdgLeeway leeway = {NULL, own, state->route.goal.surface};
    LdgSpot goal = ldg_graph_nearest(graph, leeway, state->target, covers);
    if (!chaser->scratch ||
        (graph->door_count == 0 && (*covers || (own == home && !state->may_strand))))
        return goal;
    uint32_t *marks = ldg_route_clear_marks(graph, chaser->scratch);
    leeway.marks = marks;
    ldg_route_flood(graph, &chaser->probe.scene, state->surface, marks, 1);
    bool can_return = marks[state->home.surface];
    if (!state->may_strand && (can_return || own == home))
        for (uint32_t i = 0; i < graph->surface_count; i++)
            marks[i] &= district_of(chaser, i) == home || district_of(chaser, i) == own;
    /* A closed door may leave a part of a district with no way back, nor from all that it leads to.
     */
    for (int tries = 0; tries < GOAL_TRIES; tries++) {
        goal = ldg_graph_nearest(graph, leeway, state->target, covers);
        if (state->may_strand || !can_return || graph->door_count == 0)
            return goal;
        ldg_route_flood(graph, &chaser->probe.scene, goal.surface, marks, 2);
        if (marks[state->home.surface] == 2)
            return goal;
    }
    *covers = false;
    return spot_of(chaser);
}

/* A surface goes on for as long as a corner of the body is on it, which is no place to wait. */
static LdgFixed keep_from_brink(const LdgBakedGraph *graph, LdgSpot spot)
{
    LdgChain chain = ldg_graph_chain(graph, spot.surface);
    LdgFixed left = chain.spans->bounds.left, right = chain.spans[chain.count - 1].bounds.right;
    LdgFixed room = ldg_min(graph->mover.movement.width, right - left) / 2;
    if (graph->surfaces[spot.surface].is_pole)
        return spot.along;
    spot.along = ldg_clamp(spot.along, left + room, right - room);
    return ldg_spot_point(graph, spot).x;
}

static void plan_pursuit(LdgChaser *chaser)
{
    LdgChaseState *state = &chaser->state;
    LdgRoute *route = &state->route;
    bool covers;
    LdgSpot goal = choose_goal(chaser, &covers);
    if (!covers)
        goal.along = keep_from_brink(chaser->graph, goal);
    state->falls_short = !covers;
    /* The links that it has will do for a goal that has hardly moved. */
    if (!state->is_planned || route->count == 0 || goal.surface != route->goal.surface ||
        ldg_abs(goal.along - route->goal.along) > chaser->graph->mover.movement.width)
        search(chaser, goal, NULL);
}

void ldg_chaser_plan(LdgChaser *chaser)
{
    const LdgBakedGraph *graph = chaser->graph;
    LdgChaseState *state = &chaser->state;
    LdgRoute *route = &state->route;
    bool starts_here = route->count ? graph->links[route->links[0]].origin == state->surface
                                    : route->goal.surface == state->surface;
    if (!starts_here || state->may_strand != chaser->chase->may_strand)
        state->is_planned = false;
    if (!state->is_planned)
        route->count = 0;
    if (route->count && route->takeoff == LDG_NO_TAKEOFF)
        choose_takeoff(chaser);
    if (state->is_planned &&
        (state->patience > 0 || ldg_point_equal(state->planned_for, state->target)))
        return;
    state->may_strand = chaser->chase->may_strand;
    state->planned_for = state->target;
    state->patience = PLAN_TICKS;
    (state->has_target ? plan_pursuit : plan_return)(chaser);
    state->is_planned = true;
    chaser->searched += graph->tree.node_count + graph->link_count +
                        chaser->character->lap.step_count + (int64_t)route->effort * VISIT_WORK;
}
