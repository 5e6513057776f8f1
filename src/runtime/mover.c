/* The order of a tick, and the limits of a flight. docs/movement.md has the rules. */
#include "mover.h"

#include "movement.h"

#define TICKS LDG_TICKS_PER_SECOND

/* The least that a drop sinks in its first tick: well past any rounding. */
#define DROP_SPEED (20 * LDG_SPEED_UNIT)

/* Rounding a turned shape's corners tilts its edges, which must not make max_slope too steep. */
#define SLOPE_SLACK 5

bool ldg_mover_init(LdgMover *mover, const LdgMovement *movement, LdgError *error)
{
    if (!ldg_movement_check(movement, error))
        return false;
    *mover = (LdgMover){
        .movement = *movement,
        .walk_stride = ldg_min(movement->walk_speed, movement->run_speed) / TICKS,
        .run_stride = movement->run_speed / TICKS,
        .gravity = (int32_t)((int64_t)movement->gravity * LDG_SPEED_UNIT / TICKS / TICKS),
        .max_fall_speed = (int32_t)((int64_t)movement->max_fall_speed * LDG_SPEED_UNIT / TICKS),
        .slope_rise = ldg_sine(movement->max_slope + SLOPE_SLACK),
        .slope_run = ldg_cosine(movement->max_slope + SLOPE_SLACK),
    };
    return true;
}

LdgBody ldg_body_standing(LdgPoint place)
{
    return (LdgBody){.position = place, .mode = LDG_MODE_GROUND, .underfoot = LDG_NO_INDEX};
}

void ldg_body_stand_on(LdgBody *body, const LdgContact *ground)
{
    body->position = ground->place;
    body->mode = LDG_MODE_GROUND;
    body->underfoot = ground->piece->item;
    body->speed_y = body->carry_y = 0;
}

/* A rise of n ticks from speed v covers n v - g n (n - 1) / 2. This takes the least n that gets
 * there with its last tick no faster than g, solves for v, and leaves the rounding in the carry. */
static void set_rise(const LdgMover *mover, LdgBody *body, LdgFixed height)
{
    int64_t goal = (int64_t)height * LDG_SPEED_UNIT, ticks = 1, lost = 0;
    while (lost + mover->gravity * ticks < goal)
        lost += mover->gravity * ticks++;
    int64_t speed = ldg_div_ceil(goal + lost, ticks);
    body->speed_y = (int32_t)-speed;
    body->carry_y = (int32_t)(speed * ticks - lost - goal);
}

void ldg_body_launch(const LdgMover *mover, LdgBody *body, LdgFixed height)
{
    body->mode = LDG_MODE_AIR;
    body->underfoot = LDG_NO_INDEX;
    body->takeoff = body->position;
    body->peak = body->position.y;
    body->speed_y = ldg_min(mover->gravity, mover->max_fall_speed);
    body->carry_y = 0;
    if (height > 0)
        set_rise(mover, body, height);
}

LdgFixed ldg_body_fall(const LdgMover *mover, LdgBody *body)
{
    int32_t distance = body->speed_y + body->carry_y;
    body->carry_y = distance % LDG_SPEED_UNIT;
    body->speed_y = ldg_min(body->speed_y + mover->gravity, mover->max_fall_speed);
    return distance / LDG_SPEED_UNIT;
}

static void take_off(const LdgMover *mover, LdgBody *body, const LdgContact *underfoot,
                     LdgInput input)
{
    const LdgMovement *movement = &mover->movement;
    if (input.buttons & LDG_BUTTON_DROP && movement->drop_through &&
        underfoot->piece->collision == LDG_COLLISION_ONE_WAY) {
        ldg_body_launch(mover, body, 0);
        body->speed_y = ldg_max(body->speed_y, DROP_SPEED);
        body->events |= LDG_EVENT_DROP_THROUGH;
    } else if (input.jump > 0 && movement->jump_height > 0) {
        ldg_body_launch(mover, body,
                        ldg_clamp(input.jump, movement->min_jump_height, movement->jump_height));
        body->events |= LDG_EVENT_JUMP;
    }
}

static void cut_jump(const LdgMover *mover, LdgBody *body)
{
    LdgBody cut = *body;
    LdgFixed owed = mover->movement.min_jump_height - (body->takeoff.y - body->position.y);
    set_rise(mover, &cut, ldg_clamp(owed, 0, mover->movement.jump_height));
    if (cut.speed_y > body->speed_y)
        *body = cut;
}

static void judge_flight(const LdgMovement *movement, LdgBody *body)
{
    body->peak = ldg_min(body->peak, body->position.y);
    if (movement->max_fall != LDG_NO_LIMIT && body->position.y - body->peak > movement->max_fall)
        body->events |= LDG_EVENT_TOO_DEEP;
    if (body->mode == LDG_MODE_AIR)
        return;
    if (movement->max_jump_distance > 0 &&
        ldg_abs(body->position.x - body->takeoff.x) > movement->max_jump_distance)
        body->events |= LDG_EVENT_TOO_FAR;
    body->takeoff = (LdgPoint){0, 0};
    body->peak = 0;
}

static void keep_in_world(LdgBody *body)
{
    LdgPoint kept = {ldg_clamp(body->position.x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                     ldg_clamp(body->position.y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    if (!ldg_point_equal(kept, body->position))
        body->events |= LDG_EVENT_OUTSIDE;
    body->position = kept;
}

static void start_on_ground(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    LdgPoint from = body->position;
    LdgFixed run = ldg_abs(input.move) + 2 * LDG_BRINK;
    ldg_probe_focus(probe, ldg_box_grow(ldg_box_between(from, from), run,
                                        mover->movement.step_height + ldg_mover_climb(mover, run)));
    LdgContact underfoot;
    if (!ldg_probe_ground(probe, from.x, from.y, from.y, NULL, NULL, &underfoot)) {
        ldg_body_launch(mover, body, 0); /* a game moved the body, or switched its ground off */
        return;
    }
    take_off(mover, body, &underfoot, input);
    if (body->mode == LDG_MODE_GROUND)
        ldg_walk(probe, body, &underfoot, input.move);
}

static void fly(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    if (input.buttons & LDG_BUTTON_CUT_JUMP && body->speed_y < 0)
        cut_jump(probe->mover, body);
    LdgPoint from = body->position, move = {input.move, ldg_body_fall(probe->mover, body)};
    LdgPoint to = {from.x + move.x, from.y + move.y};
    if (ldg_probe_focus(probe, ldg_box_between(from, to)))
        ldg_fly(probe, body, move, body->events & LDG_EVENT_DROP_THROUGH);
    else
        body->position = to;
}

void ldg_mover_advance(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    body->events = 0;
    keep_in_world(body);
    input.move = ldg_clamp(input.move, -mover->run_stride, mover->run_stride);
    body->speed_x = input.move * LDG_SPEED_UNIT;

    LdgPoint from = body->position;
    if (body->mode == LDG_MODE_GROUND)
        start_on_ground(probe, body, input);
    if (body->mode == LDG_MODE_AIR) {
        if (ldg_point_equal(body->position, from)) /* walking off an edge uses up the tick */
            fly(probe, body, input);
        judge_flight(&mover->movement, body);
    }
    if (probe->scene.world->has_hazards &&
        ldg_probe_overlaps(probe, LDG_COLLISION_HAZARD, from, body->position))
        body->events |= LDG_EVENT_HAZARD;
    keep_in_world(body);
}

LdgBody ldg_mover_step(const LdgMover *mover, LdgScene scene, LdgBody body, LdgInput input)
{
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    ldg_mover_advance(&probe, &body, input);
    return body;
}
