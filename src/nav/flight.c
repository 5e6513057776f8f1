#include "flight_private.h"

#include "gait.h"

/* A drop that has not left the ground by then is a walk. */
#define MAX_EDGE_TICKS 60

void ldg_pilot_init(LdgPilot *pilot, const LdgGround *ground)
{
    pilot->ground = ground;
    ldg_probe_init(&pilot->probe, &ground->mover, ground->scene, LDG_FORESIGHT);
    ldg_momentum_init(&pilot->momentum, &ground->mover);
    pilot->watched = pilot->visited = LDG_EMPTY_BOX;
    pilot->touched = false;
    pilot->runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    pilot->work = 0;
}

void ldg_pilot_clear(LdgPilot *pilot)
{
    ldg_momentum_clear(&pilot->momentum);
    g_clear_pointer(&pilot->runs, g_array_unref);
}

static LdgFlight begin_unrecorded(LdgPilot *pilot, LdgPlace from)
{
    if (!ldg_ground_is_pole(pilot->ground, from.surface))
        from.point = ldg_exact_place(&pilot->probe, from.point);
    return (LdgFlight){.pilot = pilot,
                       .from = from,
                       .body = ldg_ground_body_at(pilot->ground, from),
                       .floor = ldg_ground_floor(pilot->ground)};
}

static LdgFlight begin(LdgPilot *pilot, LdgPlace from)
{
    LdgFlight flight = begin_unrecorded(pilot, from);
    flight.runs = pilot->runs;
    flight.runs->len = 0;
    pilot->touched = false;
    return flight;
}

/* One tick, and whether it did no harm. */
static inline bool advance(LdgFlight *flight, LdgInput input)
{
    LdgPilot *pilot = flight->pilot;
    LdgBody *body = &flight->body;
    ldg_mover_advance(&pilot->probe, body, input);
    LdgBox feet = {body->position.x, body->position.y, body->position.x, body->position.y};
    pilot->visited = ldg_box_union(pilot->visited, feet);
    pilot->work++;
    flight->has_jumped |= input.jump > 0;
    if (flight->runs) {
        ldg_runs_append(flight->runs, 0, input);
        pilot->touched |= ldg_boxes_meet(pilot->watched, feet);
    }
    return !(body->events & LDG_EVENTS_HARMFUL) && body->position.y <= flight->floor &&
           ++flight->ticks <= LDG_MAX_FLIGHT_TICKS;
}

LdgFlightStatus ldg_flight_play(LdgFlight *flight, LdgInput input)
{
    const LdgBody *body = &flight->body;
    bool was_standing = body->mode == LDG_MODE_GROUND;
    if (!advance(flight, input))
        return LDG_FLIGHT_FAILED;
    if (was_standing && body->mode == LDG_MODE_GROUND)
        return body->events || input.move == 0 || flight->ticks > flight->run_up + MAX_EDGE_TICKS
                   ? LDG_FLIGHT_FAILED
                   : LDG_FLIGHT_GOES_ON;
    flight->has_left = true;
    return body->mode == LDG_MODE_AIR ? LDG_FLIGHT_GOES_ON : LDG_FLIGHT_ENDED;
}

/* ---- Before the take-off ---- */

/* Sideways first, since it takes hold level with where it is going. */
static bool climb_to(LdgFlight *flight, LdgPoint to)
{
    const LdgMover *mover = &flight->pilot->ground->mover;
    LdgFixed upright = mover->climb_stride, sideways = ldg_min(upright, mover->run_stride);
    const LdgBody *body = &flight->body;
    while (!ldg_point_equal(body->position, to)) {
        LdgPoint from = body->position;
        LdgInput input = {.move = ldg_clamp((int64_t)to.x - from.x, -sideways, sideways)};
        if (input.move == 0)
            input.climb = ldg_clamp((int64_t)to.y - from.y, -upright, upright);
        if (!advance(flight, input) || body->mode != LDG_MODE_CLIMB ||
            !ldg_point_equal(body->position, (LdgPoint){from.x + input.move, from.y + input.climb}))
            return false;
    }
    return true;
}

static bool run_up(LdgFlight *flight, LdgPilot *pilot, LdgPlace takeoff, LdgFixed move)
{
    int64_t distance;
    int32_t ticks = ldg_run_up(&pilot->ground->mover, move, &distance);
    LdgPlace start = takeoff;
    if (ticks > 0) {
        int64_t x = takeoff.point.x - distance;
        start.point = ldg_ground_place(pilot->ground, takeoff.surface,
                                       ldg_clamp(x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT));
        if (start.point.x != x)
            return false;
    }
    *flight = begin(pilot, start);
    while (flight->ticks < ticks)
        if (!advance(flight, (LdgInput){.move = move}) || flight->body.events ||
            flight->body.mode != LDG_MODE_GROUND)
            return false;
    return true;
}

bool ldg_flight_approach(LdgFlight *flight, LdgPilot *pilot, LdgPlace takeoff, LdgFixed move)
{
    if (ldg_ground_is_pole(pilot->ground, takeoff.surface)) {
        *flight =
            begin(pilot, ldg_ground_pole_place(pilot->ground, takeoff.surface, takeoff.point.y));
        if (!climb_to(flight, takeoff.point))
            return false;
    } else if (!run_up(flight, pilot, takeoff, move)) {
        return false;
    }
    flight->run_up = flight->ticks;
    return true;
}

/* ---- After the landing. Each gives the surface that it rests on, or LDG_NO_INDEX ---- */

static uint32_t rest_on_pole(LdgFlight *flight, uint32_t pole)
{
    const LdgGround *ground = flight->pilot->ground;
    return pole != LDG_NO_INDEX &&
                   climb_to(flight,
                            ldg_ground_pole_place(ground, pole, flight->body.position.y).point)
               ? pole
               : LDG_NO_INDEX;
}

static bool stand_still(LdgFlight *flight)
{
    return advance(flight, (LdgInput){0}) && flight->body.mode == LDG_MODE_GROUND;
}

static uint32_t rest_on_ground(LdgFlight *flight)
{
    const LdgGround *ground = flight->pilot->ground;
    const LdgBody *body = &flight->body;
    while (body->mode == LDG_MODE_HANG)
        if (!advance(flight, (LdgInput){0}))
            return LDG_NO_INDEX;
    if (body->mode != LDG_MODE_GROUND)
        return LDG_NO_INDEX;
    while (ground->mover.ground_rate > 0 && body->speed_x != 0)
        if (!stand_still(flight))
            return LDG_NO_INDEX;
    /* A landing just under a platform takes one more tick, to step up. */
    const LdgSpan *span = ldg_ground_locate(ground, body->position);
    if (!span && stand_still(flight))
        span = ldg_ground_locate(ground, body->position);
    return span ? span->surface : LDG_NO_INDEX;
}

static uint32_t come_to_rest(LdgFlight *flight, LdgFlightStatus status)
{
    const LdgPilot *pilot = flight->pilot;
    if (status != LDG_FLIGHT_ENDED)
        return LDG_NO_INDEX;
    if (flight->body.mode != LDG_MODE_CLIMB)
        return rest_on_ground(flight);
    return rest_on_pole(
        flight, ldg_ground_nearest_pole(pilot->ground, &pilot->probe, flight->body.position));
}

static bool make_link(const LdgFlight *flight, uint32_t surface, LdgStepKind kind, LdgLink *link)
{
    *link = (LdgLink){.from = flight->from,
                      .to = {flight->body.position, surface},
                      .kind = kind,
                      .ticks = flight->ticks,
                      .run_up = flight->run_up,
                      .margin = flight->has_left ? 0 : LDG_AMPLE_MARGIN,
                      .run_count = flight->pilot->runs->len};
    return surface != LDG_NO_INDEX;
}

bool ldg_flight_finish(LdgFlight *flight, LdgFlightStatus status, LdgLink *link)
{
    uint32_t surface = come_to_rest(flight, status);
    return make_link(flight, surface, flight->has_jumped ? LDG_STEP_JUMP : LDG_STEP_DROP, link);
}

bool ldg_flight_finish_step(LdgFlight *flight, LdgLink *link)
{
    return !(flight->body.events & LDG_EVENTS_HARMFUL) &&
           make_link(flight, rest_on_ground(flight), LDG_STEP_WALK, link);
}

/* ---- Whole links ---- */

/* Leaves out the ticks that the flight has played already. */
static LdgFlightStatus play_runs(LdgFlight *flight, LdgInput takeoff, const LdgInputRun *runs,
                                 uint32_t count)
{
    LdgFlightStatus status = LDG_FLIGHT_GOES_ON;
    for (int32_t i = 0, end = 0; (uint32_t)i < count; i++) {
        end += runs[i].ticks;
        while (status == LDG_FLIGHT_GOES_ON && (flight->ticks < end || (uint32_t)i + 1 == count)) {
            LdgInput input = runs[i].input;
            if (flight->ticks == 0) {
                input.jump |= takeoff.jump;
                input.buttons |= takeoff.buttons;
            }
            status = ldg_flight_play(flight, input);
        }
    }
    return status;
}

bool ldg_pilot_fly(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgInputRun *runs,
                   uint32_t run_count, LdgLink *link)
{
    LdgFlight flight = begin(pilot, from);
    return ldg_flight_finish(&flight, play_runs(&flight, takeoff, runs, run_count), link);
}

static bool glide_over(LdgPilot *pilot, LdgPlace from, LdgFixed x, LdgLink *link)
{
    LdgFlight flight = begin(pilot, from);
    if (!ldg_glide(&pilot->probe, &flight.body.position, x, pilot->ground->mover.walk_stride,
                   pilot->runs))
        return false;
    for (guint i = 0; i < pilot->runs->len; i++)
        flight.ticks += g_array_index(pilot->runs, LdgInputRun, i).ticks;
    return make_link(&flight, rest_on_ground(&flight), LDG_STEP_WALK, link);
}

bool ldg_pilot_step(LdgPilot *pilot, LdgPlace from, LdgFixed x, LdgLink *link)
{
    if (glide_over(pilot, from, x, link))
        return true;
    LdgFlight flight;
    LdgFixed move = x - from.point.x;
    return ldg_flight_approach(&flight, pilot, from, move) &&
           advance(&flight, (LdgInput){.move = move}) && ldg_flight_finish_step(&flight, link);
}

/* From the ground, by the least move that takes hold. */
static bool mount(LdgFlight *flight, LdgPoint to)
{
    for (int way = -1; way <= 1 && flight->body.mode == LDG_MODE_GROUND; way += 2) {
        LdgBody body = flight->body;
        LdgInput input = {.climb = way > 0 ? ldg_max(to.y - body.position.y, 1) : -1};
        ldg_mover_advance(&flight->pilot->probe, &body, input);
        if (body.mode == LDG_MODE_CLIMB && !advance(flight, input))
            return false;
    }
    return flight->body.mode == LDG_MODE_CLIMB;
}

/* It climbs out onto ground that lies above its last hold, and lets go onto any other. */
static uint32_t dismount(LdgFlight *flight, LdgPoint to)
{
    LdgPoint last = {to.x, flight->body.position.y};
    LdgInput out = {.climb = to.y - last.y}, off = {.buttons = LDG_BUTTON_DROP};
    if (!climb_to(flight, last) || (out.climb < 0 && !advance(flight, out)) ||
        (flight->body.mode == LDG_MODE_CLIMB && !advance(flight, off)))
        return LDG_NO_INDEX;
    return rest_on_ground(flight);
}

bool ldg_pilot_climb(LdgPilot *pilot, LdgPlace from, LdgPlace to, LdgLink *link)
{
    LdgFlight flight = begin(pilot, from);
    uint32_t surface = LDG_NO_INDEX;
    if (!ldg_ground_is_pole(pilot->ground, to.surface))
        surface = dismount(&flight, ldg_exact_place(&pilot->probe, to.point));
    else if (mount(&flight, to.point))
        surface = rest_on_pole(&flight, to.surface);
    return make_link(&flight, surface, LDG_STEP_CLIMB, link);
}

/* ---- Margins ---- */

/* `ready` is the flight at its take-off. On a pole, to be off is to be higher or lower. */
static bool arrives_from(const LdgFlight *ready, const LdgLink *link, const LdgInputRun *runs,
                         LdgFixed off)
{
    LdgFlight flight = *ready;
    LdgPilot *pilot = flight.pilot;
    LdgPoint *place = &flight.body.position;
    LdgBox bounds = ldg_ground_surface(pilot->ground, link->from.surface)->bounds;
    if (ldg_ground_is_pole(pilot->ground, link->from.surface)) {
        place->y = ldg_clamp((int64_t)place->y + off, bounds.top, bounds.bottom);
    } else if (place->x + off < bounds.left || place->x + off > bounds.right) {
        return link->kind == LDG_STEP_DROP; /* one cannot walk off an edge too late */
    } else {
        *place = ldg_exact_place(
            &pilot->probe, ldg_ground_place(pilot->ground, link->from.surface, place->x + off));
    }
    LdgFlightStatus status = play_runs(&flight, (LdgInput){0}, runs, link->run_count);
    return come_to_rest(&flight, status) == link->to.surface;
}

static bool has_margin(const LdgFlight *ready, const LdgLink *link, const LdgInputRun *runs,
                       LdgFixed margin)
{
    return arrives_from(ready, link, runs, -margin) && arrives_from(ready, link, runs, margin);
}

LdgFixed ldg_pilot_margin(LdgPilot *pilot, const LdgLink *link, const LdgInputRun *runs)
{
    LdgFlight ready = begin_unrecorded(pilot, link->from);
    for (int32_t i = 0, end = 0; ready.ticks < link->run_up; i++)
        for (end += runs[i].ticks; ready.ticks < MIN(end, link->run_up);)
            if (!advance(&ready, runs[i].input))
                return -1;
    ready.run_up = link->run_up;

    LdgFixed least = pilot->ground->mover.movement.min_margin, margin = LDG_AMPLE_MARGIN;
    if (least > 0 &&
        !(has_margin(&ready, link, runs, least) && has_margin(&ready, link, runs, least / 2)))
        return -1;
    while (margin >= LDG_PIXEL && margin > least && !has_margin(&ready, link, runs, margin))
        margin /= 2;
    return ldg_clamp(margin >= LDG_PIXEL ? margin : 0, ldg_min(least, LDG_AMPLE_MARGIN),
                     LDG_AMPLE_MARGIN);
}
