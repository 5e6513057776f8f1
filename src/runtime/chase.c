/* The order of a chase's step. A chaser is on its lap, in a stunt, or going along a surface; only
 * in the last does it plan, so a new target never breaks off a jump. */
#include "chaser.h"
#include "level_build.h"
#include "mover.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WORK 4000000 /* of the probe, for all the rehearsals of a step */
#define GRUDGE_TICKS 300
#define FLAIL_TICKS 8 /* between tries to get back onto the graph */

/* Beyond any movement's. */
#define MOST_SPEED (1000 * LDG_PIXEL * LDG_SPEED_UNIT)

_Static_assert(sizeof(LdgChaseState) <= sizeof((LdgChase *)0)->state, "LDG_CHASE_WORDS is too few");

static LdgPoint keep_in_world(LdgPoint point)
{
    return (LdgPoint){ldg_clamp(point.x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                      ldg_clamp(point.y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
}

static uint32_t hash_body(const LdgBody *body)
{
    const int32_t words[] = {body->position.x, body->position.y, body->speed_x, body->speed_y,
                             (int32_t)body->mode};
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 15 ^ (uint32_t)words[i]) * 0x9e3779b1U;
    return hash;
}

/* ---- Starting, and errands ---- */

static uint32_t index_of(const LdgLevel *level, const LdgCharacter *character)
{
    if (!level)
        return LDG_NO_INDEX;
    uintptr_t index =
        ((uintptr_t)character - (uintptr_t)level->contents.characters) / sizeof *character;
    return index < level->contents.character_count ? (uint32_t)index : LDG_NO_INDEX;
}

bool ldg_character_has_graph(const LdgLevel *level, const LdgCharacter *character)
{
    return ldg_level_graph(level, index_of(level, character)) != NULL;
}

size_t ldg_chase_scratch_size(const LdgLevel *level)
{
    size_t most = sizeof(int64_t);
    for (uint32_t i = 0; level && i < level->graph_count; i++) {
        size_t size = ldg_route_scratch_size(&level->graphs[i]);
        most = size > most ? size : most;
    }
    /* A way's world comes first, and then a search or a rehearsal's world. */
    return most + (level ? 2 * LDG_CHASE_WORLD_SIZE(level->world) : 0);
}

LdgChase ldg_chase_start(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    LdgChase chase = {.status = LDG_CHASE_NO_GRAPH, .facing = 1, .gait = LDG_GAIT_RUN};
    LdgChaseState state = {.character = index_of(level, character), .is_on_lap = true};
    if (state.character != LDG_NO_INDEX) {
        LdgBody body = ldg_character_body(level, character, tick);
        state.expected = hash_body(&body);
        LdgPoint home = chase.goal = body.position;
        if (character->track_ticks) {
            state.lap_tick = ldg_character_lap_tick(character, tick);
            state.lap_cursor = ldg_lap_cursor(character, state.lap_tick);
            chase.facing = character->track[state.lap_tick].facing < 0 ? -1 : 1;
            home = character->lap.stops->place;
        }
        const LdgBakedGraph *graph = ldg_level_graph(level, state.character);
        if (graph) {
            LdgLeeway anywhere = {NULL, LDG_NO_INDEX, LDG_NO_INDEX};
            state.home = ldg_graph_nearest(graph, anywhere, home, &(bool){false});
            state.surface = state.home.surface;
            chase.status = LDG_CHASE_ON_LAP;
        }
    }
    memcpy(chase.state, &state, sizeof state);
    return chase;
}

static void set_errand(LdgChase *chase, bool has_target, LdgPoint target)
{
    if (!chase)
        return;
    LdgChaseState state = ldg_chase_state(chase);
    state.is_planned &= state.has_target == has_target;
    state.has_target = has_target;
    state.target = target;
    memcpy(chase->state, &state, sizeof state);
}

void ldg_chase_toward(LdgChase *chase, LdgPoint target)
{
    set_errand(chase, true, keep_in_world(target));
}

void ldg_chase_return(LdgChase *chase)
{
    set_errand(chase, false, (LdgPoint){0, 0});
}

int64_t ldg_chase_shift(const LdgChase *chase, const LdgCharacter *character, int64_t tick)
{
    if (!chase || !character || character->track_ticks == 0)
        return 0;
    int64_t length = character->track_ticks;
    return (ldg_chase_state(chase).lap_tick + length - ldg_character_lap_tick(character, tick)) %
           length;
}

/* ---- On the lap ---- */

static LdgInput play_lap(LdgChaser *chaser)
{
    const LdgCharacter *character = chaser->character;
    LdgChaseState *state = &chaser->state;
    if (character->track_ticks == 0)
        return (LdgInput){0};
    if (state->lap_cursor.run >= character->lap.run_count)
        state->lap_cursor = (LdgRunCursor){0, 0};
    state->lap_tick = (state->lap_tick + 1) % character->track_ticks;
    chaser->chase->facing = character->track[state->lap_tick].facing < 0 ? -1 : 1;
    chaser->chase->goal = character->track[state->lap_tick].position;
    return ldg_run_cursor_take(&state->lap_cursor, character->lap.runs);
}

/* Whether its lap may be at that tick when the scene's is over, for the moving things that it
 * meets. */
static bool is_in_time(const LdgChaser *chaser, uint32_t lap_tick)
{
    const LdgCharacter *character = chaser->character;
    const LdgWorld *world = chaser->probe.scene.world;
    return character->period <= 0 || !world->moved ||
           (int32_t)(lap_tick - ldg_character_lap_tick(character, world->tick)) %
                   character->period ==
               0;
}

/* It stands still for this tick, which makes its body the lap's as that comes to the stop. */
static LdgChaseStatus join_lap(LdgChaser *chaser)
{
    const LdgCharacter *character = chaser->character;
    LdgChaseState *state = &chaser->state;
    if (character->track_ticks) {
        uint32_t arrival = ldg_lap_arrival(character, chaser->body.position);
        if (arrival == LDG_NO_INDEX)
            return LDG_CHASE_STRANDED;
        if (!is_in_time(chaser, arrival))
            return LDG_CHASE_RETURNING;
        state->lap_tick = arrival;
        state->lap_cursor = ldg_lap_cursor(character, arrival);
        chaser->chase->facing = character->track[arrival].facing < 0 ? -1 : 1;
    }
    chaser->chase->goal = chaser->body.position;
    state->is_on_lap = true;
    state->is_planned = false;
    return LDG_CHASE_ON_LAP;
}

/* One with a target, or that is out of time, leaves at the first moment from which it can find its
 * own way to a stop. That is then its home, since rides may lie between its stops. */
static bool leaves_lap(LdgChaser *chaser)
{
    const LdgSurfaceRow *surfaces = chaser->graph->surfaces;
    LdgChaseState *state = &chaser->state;
    const LdgCharacter *character = chaser->character;
    if (!state->has_target && is_in_time(chaser, state->lap_tick + 1))
        return false;
    if (character->track_ticks == 0)
        return true;
    uint32_t surface = ldg_chaser_footing(chaser, &chaser->body, state->home.surface);
    for (uint32_t i = 0; surface != LDG_NO_INDEX && i < character->lap.stop_count; i++) {
        LdgSpot stop = ldg_chaser_find_stop(chaser, i);
        if (stop.surface != LDG_NO_INDEX &&
            surfaces[stop.surface].district == surfaces[surface].district) {
            state->surface = surface;
            state->home = stop;
            return true;
        }
    }
    return false;
}

/* ---- Off it ---- */

static void face(LdgChaser *chaser, LdgFixed x)
{
    if (x != chaser->body.position.x)
        chaser->chase->facing = x < chaser->body.position.x ? -1 : 1;
}

static LdgInput play_stunt(LdgChaser *chaser)
{
    LdgChaseState *state = &chaser->state;
    state->stunt.ticks--;
    state->surface = state->stunt.surface;
    return ldg_stunt_play(chaser->graph, &state->stunt, &chaser->body);
}

/* If even the graph's own take-off fails, the scene is not the one that was baked, and it does
 * without that link for a while. */
static void give_up_takeoff(LdgChaser *chaser)
{
    LdgChaseState *state = &chaser->state;
    LdgRoute *route = &state->route;
    LdgFixed proven = chaser->graph->links[route->links[0]].from;
    if (route->takeoff != proven) {
        route->takeoff = proven;
        return;
    }
    memmove(state->broken + 1, state->broken, sizeof state->broken - sizeof *state->broken);
    state->broken[0] = route->links[0] + 1;
    state->grudge = GRUDGE_TICKS;
    state->is_planned = false;
}

static bool take_link(LdgChaser *chaser, LdgInput *input)
{
    LdgChaseState *state = &chaser->state;
    LdgRoute *route = &state->route;
    if (!ldg_stunt_begin(chaser, &state->stunt, route->links[0], &chaser->body))
        return false;
    memmove(route->links, route->links + 1, --route->count * sizeof *route->links);
    route->takeoff = LDG_NO_TAKEOFF;
    face(chaser, state->stunt.end_x);
    *input = play_stunt(chaser);
    return true;
}

/* Where along the goal's surface to stop. A target that is there is followed from tick to tick. */
static LdgFixed choose_stand(LdgChaser *chaser, LdgFixed here)
{
    const LdgBakedGraph *graph = chaser->graph;
    const LdgChaseState *state = &chaser->state;
    LdgSpot spot = state->route.goal;
    if (!state->has_target || state->falls_short)
        return spot.along;
    spot.along = ldg_graph_along(graph, spot.surface, state->target);
    LdgFixed off = ldg_clamp(chaser->chase->distance, 0, LDG_WORLD_EXTENT);
    if (!graph->surfaces[spot.surface].is_pole) {
        bool brakes = !ldg_body_is_still(&graph->mover, &chaser->body) && state->glide.pace;
        bool is_within = ldg_abs(here - spot.along) <= off;
        spot.along = ldg_clamp(is_within && brakes ? state->glide.x : here, spot.along - off,
                               spot.along + off);
        if (is_within && spot.along == here)
            return here;
    }
    return ldg_graph_along(graph, spot.surface, ldg_spot_point(graph, spot));
}

static LdgChaseStatus come_to_rest(LdgChaser *chaser, bool is_there)
{
    is_there = is_there && !chaser->state.falls_short;
    if (!chaser->state.has_target)
        return is_there ? join_lap(chaser) : LDG_CHASE_STRANDED;
    if (ldg_abs(chaser->state.target.x - chaser->body.position.x) > LDG_PIXEL)
        face(chaser, chaser->state.target.x);
    return is_there ? LDG_CHASE_ARRIVED : LDG_CHASE_OUT_OF_REACH;
}

static LdgChaseStatus status_on_the_way(const LdgChaseState *state)
{
    return !state->has_target                        ? LDG_CHASE_RETURNING
           : state->falls_short && state->is_planned ? LDG_CHASE_NEARING
                                                     : LDG_CHASE_CLOSING;
}

/* Gives where along its surface it goes next, and whether it is at rest there. */
static bool find_next(LdgChaser *chaser, LdgFixed *along)
{
    const LdgBakedGraph *graph = chaser->graph;
    const LdgRoute *route = &chaser->state.route;
    ldg_chaser_plan(chaser);
    LdgSpot next = {chaser->state.surface, route->takeoff};
    LdgFixed here = ldg_graph_along(graph, next.surface, chaser->body.position);
    if (route->count == 0)
        next.along = choose_stand(chaser, here);
    chaser->chase->goal = ldg_spot_point(graph, route->count ? route->goal : next);
    *along = next.along;
    return here == next.along && chaser->body.position.x == ldg_spot_point(graph, next).x &&
           ldg_body_is_still(&graph->mover, &chaser->body);
}

static LdgChaseStatus travel(LdgChaser *chaser, LdgInput *input)
{
    LdgChaseState *state = &chaser->state;
    const LdgRoute *route = &state->route;
    LdgFixed along;
    bool is_there = find_next(chaser, &along);
    /* What it says at rest is always about the latest target. */
    if (is_there && route->count == 0 && !ldg_point_equal(state->planned_for, state->target)) {
        state->patience = 0;
        is_there = find_next(chaser, &along);
    }
    /* One that is pushed all the time, as by a wind, never gets to an exact place. And the one tick
     * that leads into a doorway can be held from further off, without stopping for it. */
    LdgFixed here = ldg_graph_along(chaser->graph, state->surface, chaser->body.position);
    int64_t leeway = chaser->is_pushed ? chaser->pace : -1;
    if (route->count > 0 && chaser->graph->links[route->links[0]].ticks == 1)
        leeway = ldg_braking_distance(&chaser->graph->mover, chaser->pace) + 2 * chaser->pace;
    bool is_near = llabs((int64_t)along - here) <= leeway;
    if ((route->count > 0 && (is_there || is_near) && take_link(chaser, input)) ||
        (!is_there && ldg_chaser_go_along(chaser, along, input)))
        return status_on_the_way(state);
    *input = (LdgInput){0};
    if (route->count == 0)
        return come_to_rest(chaser, is_there);
    give_up_takeoff(chaser);
    return status_on_the_way(state);
}

/* It has been put where the graph does not go: in the air, in a hazard, or sliding off an edge. */
static LdgChaseStatus recover(LdgChaser *chaser, LdgInput *input)
{
    LdgChaseState *state = &chaser->state;
    const LdgBody *body = &chaser->body;
    state->glide.pace = 0;
    if (state->flailing == 0 && ldg_stunt_improvise(chaser)) {
        *input = play_stunt(chaser);
        return status_on_the_way(state);
    }
    state->flailing = (state->flailing + 1) % FLAIL_TICKS;
    bool may_land = body->mode == LDG_MODE_AIR && !(body->events & LDG_EVENT_WEDGED) &&
                    body->position.y <= ldg_box_tree_bounds(&chaser->graph->tree).bottom;
    return may_land ? status_on_the_way(state) : LDG_CHASE_STRANDED;
}

static LdgChaseStatus decide(LdgChaser *chaser, LdgInput *input)
{
    LdgChaseState *state = &chaser->state;
    const LdgBody *body = &chaser->body;
    bool is_pushed = chaser->is_pushed;
    if (state->is_on_lap && !is_pushed && !leaves_lap(chaser)) {
        *input = play_lap(chaser);
        return state->has_target ? LDG_CHASE_CLOSING : LDG_CHASE_ON_LAP;
    }
    state->is_on_lap = false;
    if (state->stunt.ticks > 0 && (!is_pushed || ldg_stunt_resume(chaser, &state->stunt, body))) {
        *input = play_stunt(chaser);
        return status_on_the_way(state);
    }

    if (is_pushed || ldg_body_is_still(&chaser->graph->mover, body))
        state->glide.pace = 0;
    if (state->glide.pace == 0) {
        uint32_t surface = ldg_chaser_footing(chaser, body, state->surface);
        if (surface == LDG_NO_INDEX)
            return recover(chaser, input);
        state->surface = surface;
        state->flailing = 0;
    }
    return travel(chaser, input);
}

/* ---- A step ---- */

/* The state may be a game's saved one, or from before the level was loaded again. */
static void mend_state(LdgChaseState *state, const LdgBakedGraph *graph)
{
    LdgRoute *route = &state->route;
    bool is_sound = route->count <= LDG_ROUTE_LINKS && route->goal.surface < graph->surface_count;
    for (uint32_t i = 0; is_sound && i < route->count; i++)
        is_sound = route->links[i] < graph->link_count;
    if (!is_sound) {
        *route = (LdgRoute){.count = 0};
        state->is_planned = false;
    }
    state->home.surface %= graph->surface_count;
    state->surface %= graph->surface_count;
    state->glide.pace = ldg_clamp(state->glide.pace, 0, graph->mover.run_stride);
}

static void count_down(LdgChaseState *state)
{
    state->patience -= state->patience > 0;
    if (state->grudge > 0 && --state->grudge == 0) {
        memset(state->broken, 0, sizeof state->broken);
        state->is_planned = false;
    }
}

static void look_at_doors(LdgChaser *chaser)
{
    const LdgBakedGraph *graph = chaser->graph;
    uint32_t hash = 0;
    for (uint32_t i = 0; i < graph->door_count; i++)
        hash = hash * 31 + ldg_scene_is_off(chaser->probe.scene, (uint32_t)graph->doors[i].item);
    chaser->state.is_planned &= hash == chaser->state.doors;
    chaser->state.doors = hash;
}

/* Notes what the input will do, so that the next step can tell a push. */
static LdgBody foresee(LdgChaser *chaser, LdgInput input)
{
    LdgChaseState *state = &chaser->state;
    LdgBody next = chaser->body;
    ldg_chaser_try_tick(chaser, 0, &next, input);
    state->expected = hash_body(&next);
    if (state->is_on_lap) {
        LdgPoint due = chaser->character->track_ticks ? chaser->chase->goal : chaser->body.position;
        state->is_on_lap = ldg_point_equal(next.position, due);
        return next;
    }
    if (next.events || next.mode != LDG_MODE_GROUND || state->stunt.ticks > 0)
        state->glide.pace = 0;
    /* It does not turn for a small correction in flight. */
    if ((next.mode == LDG_MODE_GROUND && chaser->body.mode == LDG_MODE_GROUND) ||
        next.events & (LDG_EVENT_JUMP | LDG_EVENT_WALL_JUMP))
        face(chaser, next.position.x);
    return next;
}

static void take_body(LdgChaser *chaser, const LdgBody *body)
{
    chaser->body = *body;
    chaser->body.position = keep_in_world(body->position);
    chaser->body.speed_x = ldg_clamp(body->speed_x, -MOST_SPEED, MOST_SPEED);
    chaser->body.speed_y = ldg_clamp(body->speed_y, -MOST_SPEED, MOST_SPEED);
    chaser->is_pushed = chaser->state.expected != hash_body(&chaser->body);
}

LdgInput ldg_chase_advance(LdgChase *chase, const LdgLevel *level, LdgScene scene, LdgBody *body,
                           void *scratch, int64_t *work)
{
    LdgInput input = {0};
    LdgChaser chaser; /* not cleared, since most of it is the probe's room */
    LdgChaseState *state = &chaser.state;
    *state = ldg_chase_state(chase);
    chase->status = LDG_CHASE_NO_GRAPH;
    if (!level || state->character >= level->contents.character_count)
        return input;
    chaser.chase = chase;
    chaser.character = &level->contents.characters[state->character];
    chaser.graph = ldg_level_graph(level, state->character);
    chaser.scratch = scratch;
    chaser.searched = 0;
    take_body(&chaser, body);

    if (chaser.graph) {
        const LdgMover *mover = &chaser.graph->mover;
        int64_t rehearsing = MOST_WORK, foreseeing = LDG_MOST_STEP_WORK;
        chaser.pace = chase->gait == LDG_GAIT_WALK ? mover->walk_stride : mover->run_stride;
        scene.world = scene.world ? scene.world : level->world;
        ldg_probe_init(&chaser.probe, mover, scene, LDG_FORESIGHT);
        chaser.probe.work = &rehearsing;
        mend_state(state, chaser.graph);
        count_down(state);
        look_at_doors(&chaser);
        chase->status = decide(&chaser, &input);
        if (rehearsing < 0)
            ldg_probe_init(&chaser.probe, mover, scene, 0);
        chaser.probe.work = &foreseeing;
        *body = foresee(&chaser, input);
        *work += (MOST_WORK - rehearsing) + (LDG_MOST_STEP_WORK - foreseeing) + chaser.searched;
    } else if (ldg_point_equal(body->position, chase->goal)) {
        input = play_lap(&chaser);
    }
    memcpy(chase->state, state, sizeof *state);
    return input;
}

LdgInput ldg_chase_step(LdgChase *chase, const LdgLevel *level, LdgScene scene, const LdgBody *body,
                        void *scratch)
{
    if (!chase || !body)
        return (LdgInput){0};
    LdgBody copy = *body;
    return ldg_chase_advance(chase, level, scene, &copy, scratch, &(int64_t){0});
}
