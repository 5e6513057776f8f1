/* The order of a tick, and the limits of a flight. docs/movement.md has the rules. */
#include "mover.h"

#include "movement.h"

#define TICKS LDG_TICKS_PER_SECOND

/* The least that a drop sinks in its first tick: well past any rounding. */
#define DROP_SPEED (20 * LDG_SPEED_UNIT)

/* Rounding a turned shape's corners tilts its edges, which must not make max_slope too steep. */
#define SLOPE_SLACK 5

/* A pull-up as high as the body takes about this long. */
#define PULL_TICKS 18

/* Of a speed in a tick, from px/s^2. Only 0 gives 0. */
static int32_t rate_of(LdgFixed acceleration)
{
    int32_t rate = (int32_t)((int64_t)acceleration * LDG_SPEED_UNIT / TICKS / TICKS);
    return ldg_max(rate, acceleration > 0);
}

bool ldg_mover_init(LdgMover *mover, const LdgMovement *movement, LdgError *error)
{
    if (!ldg_movement_check(movement, error))
        return false;
    *mover = (LdgMover){
        .movement = *movement,
        .walk_stride = ldg_min(movement->walk_speed, movement->run_speed) / TICKS,
        .run_stride = movement->run_speed / TICKS,
        .gravity = rate_of(movement->gravity),
        .max_fall_speed = (int32_t)((int64_t)movement->max_fall_speed * LDG_SPEED_UNIT / TICKS),
        .slope_rise = ldg_sine(movement->max_slope + SLOPE_SLACK),
        .slope_run = ldg_cosine(movement->max_slope + SLOPE_SLACK),
        .fall_gravity =
            rate_of(movement->fall_gravity ? movement->fall_gravity : movement->gravity),
        .ground_rate = rate_of(movement->acceleration),
        .air_rate = rate_of(movement->air_acceleration),
        .climb_stride = ldg_max(movement->climb_speed / TICKS, movement->climb_speed > 0),
    };
    /* No faster than it can keep against a wall that leans away. */
    LdgFixed pull = movement->height / PULL_TICKS;
    mover->pull_stride = ldg_clamp(ldg_mover_climb(mover, mover->run_stride), pull / 4, pull);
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
    body->peak = body->rise_from = body->position.y;
    body->speed_y = ldg_min(mover->fall_gravity, mover->max_fall_speed);
    body->carry_y = 0;
    if (height > 0)
        set_rise(mover, body, height);
}

LdgFixed ldg_body_fall(const LdgMover *mover, LdgBody *body)
{
    int32_t distance = body->speed_y + body->carry_y;
    body->carry_y = distance % LDG_SPEED_UNIT;
    int32_t gravity = body->speed_y < 0 ? mover->gravity : mover->fall_gravity;
    body->speed_y = ldg_min(body->speed_y + gravity, mover->max_fall_speed);
    return distance / LDG_SPEED_UNIT;
}

/* 0 for no jump. */
static LdgFixed height_of_jump(const LdgMovement *movement, LdgInput input)
{
    if (input.jump <= 0 || movement->jump_height == 0)
        return 0;
    return ldg_clamp(input.jump, movement->min_jump_height, movement->jump_height);
}

static bool jump(const LdgMover *mover, LdgBody *body, LdgInput input)
{
    LdgFixed height = height_of_jump(&mover->movement, input);
    if (height > 0) {
        ldg_body_launch(mover, body, height);
        body->events |= LDG_EVENT_JUMP;
    }
    return height > 0;
}

/* The side of a wall that it may jump off, or 0. */
static int find_new_wall(const LdgProbe *probe, const LdgBody *body)
{
    for (int side = -1; probe->mover->movement.wall_jump && side <= 1; side += 2)
        if (side != body->wall && ldg_probe_touches_wall(probe, body->position, side))
            return side;
    return 0;
}

static void jump_in_flight(const LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMovement *movement = &probe->mover->movement;
    LdgFixed height = height_of_jump(movement, input);
    int wall = height > 0 ? find_new_wall(probe, body) : 0;
    if (wall) {
        body->wall = wall;
        body->events |= LDG_EVENT_WALL_JUMP;
    } else if (height > 0 && body->air_jumps < movement->air_jumps) {
        body->air_jumps++;
        body->events |= LDG_EVENT_AIR_JUMP;
    } else {
        return;
    }
    body->rise_from = body->position.y;
    set_rise(probe->mover, body, height);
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
    } else {
        jump(mover, body, input);
    }
}

static void cut_jump(const LdgMover *mover, LdgBody *body)
{
    LdgBody cut = *body;
    LdgFixed owed = mover->movement.min_jump_height - (body->rise_from - body->position.y);
    set_rise(mover, &cut, ldg_clamp(owed, 0, mover->movement.jump_height));
    if (cut.speed_y > body->speed_y)
        *body = cut;
}

/* A body that can still jump may yet land higher than it is now. */
static bool is_too_deep(const LdgMovement *movement, const LdgBody *body)
{
    if (movement->max_fall == LDG_NO_LIMIT || body->position.y - body->peak <= movement->max_fall)
        return false;
    return body->mode != LDG_MODE_AIR ||
           (body->speed_y > 0 && body->position.y - body->peak - movement->max_fall >
                                     ldg_height_in_hand(movement, body->air_jumps));
}

static void judge_flight(const LdgMovement *movement, LdgBody *body)
{
    body->peak = ldg_min(body->peak, body->position.y);
    if (is_too_deep(movement, body))
        body->events |= LDG_EVENT_TOO_DEEP;
    if (body->mode == LDG_MODE_AIR)
        return;
    if (movement->max_jump_distance > 0 &&
        ldg_abs(body->position.x - body->takeoff.x) > movement->max_jump_distance)
        body->events |= LDG_EVENT_TOO_FAR;
    body->takeoff = (LdgPoint){0, 0};
    body->peak = body->rise_from = body->air_jumps = body->wall = 0;
}

static void keep_in_world(LdgBody *body)
{
    LdgPoint kept = {ldg_clamp(body->position.x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                     ldg_clamp(body->position.y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    if (!ldg_point_equal(kept, body->position))
        body->events |= LDG_EVENT_OUTSIDE;
    body->position = kept;
}

/* A body with momentum does not stop dead as it lands, but goes on along the ground to `x`. */
static void run_out(const LdgProbe *probe, LdgBody *body, LdgFixed x)
{
    LdgPoint from = body->position;
    LdgFixed slope = ldg_mover_climb(probe->mover, x - from.x) + LDG_BRINK;
    LdgContact ground;
    if (ldg_probe_ground(probe, x, from.y - slope, from.y + slope, NULL, NULL, &ground) &&
        !ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, (LdgPoint){from.x, from.y - LDG_BRINK},
                            (LdgPoint){x, ground.place.y - LDG_BRINK}))
        ldg_body_stand_on(body, &ground);
}

static void fly(LdgProbe *probe, LdgBody *body, LdgInput input, LdgFixed dx)
{
    const LdgMover *mover = probe->mover;
    if (input.buttons & LDG_BUTTON_CUT_JUMP && body->speed_y < 0)
        cut_jump(mover, body);
    LdgPoint from = body->position, move = {dx, ldg_body_fall(mover, body)};
    LdgPoint to = {from.x + move.x, from.y + move.y};
    if (ldg_probe_focus(probe, ldg_box_between(from, to)))
        ldg_fly(probe, body, move, body->events & LDG_EVENT_DROP_THROUGH);
    else
        body->position = to;
    if (body->mode == LDG_MODE_GROUND && mover->ground_rate > 0 && body->speed_x != 0)
        run_out(probe, body, to.x);
    judge_flight(&mover->movement, body);
}

static void tick_on_ground(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    LdgPoint from = body->position;
    LdgFixed dx = ldg_body_drive(body, input.move, mover->ground_rate);
    LdgFixed run = ldg_abs(dx) + 2 * LDG_BRINK;
    ldg_probe_focus(probe, ldg_box_grow(ldg_box_between(from, from), run,
                                        mover->movement.step_height + ldg_mover_climb(mover, run)));
    LdgContact underfoot;
    if (ldg_probe_ground(probe, from.x, from.y, from.y, NULL, NULL, &underfoot))
        take_off(mover, body, &underfoot, input);
    else
        ldg_body_launch(mover, body, 0); /* a game moved the body, or switched its ground off */
    if (body->mode == LDG_MODE_GROUND && !ldg_mount_ladder(probe, body, input))
        ldg_walk(probe, body, &underfoot, dx);
    if (body->mode != LDG_MODE_AIR)
        return;
    if (ldg_point_equal(body->position, from))
        fly(probe, body, input, dx);
    else
        judge_flight(&mover->movement, body); /* walking off an edge uses up the tick */
}

static void tick_in_air(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    if ((input.climb || input.buttons) && ldg_catch_hold(probe, body, input)) {
        judge_flight(&mover->movement, body);
        return;
    }
    if (input.jump && !(input.buttons & LDG_BUTTON_LATE_JUMP && jump(mover, body, input)))
        jump_in_flight(probe, body, input);
    int32_t rate = body->events & LDG_EVENT_WALL_JUMP ? 0 : mover->air_rate;
    fly(probe, body, input, ldg_body_drive(body, input.move, rate));
}

static void tick_holding_on(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    bool lets_go = input.buttons & LDG_BUTTON_DROP;
    if (lets_go)
        ldg_let_go(probe, body);
    else if (body->mode == LDG_MODE_HANG)
        ldg_pull_up(probe, body);
    else if (!jump(probe->mover, body, input))
        ldg_climb(probe, body, input);
    if (body->mode == LDG_MODE_AIR && (lets_go || body->events & LDG_EVENT_JUMP))
        fly(probe, body, input, ldg_body_drive(body, input.move, 0));
}

void ldg_mover_advance(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    body->events = 0;
    keep_in_world(body);
    input.move = ldg_clamp(input.move, -mover->run_stride, mover->run_stride);

    LdgPoint from = body->position;
    if (body->mode == LDG_MODE_AIR)
        tick_in_air(probe, body, input);
    else if (body->mode == LDG_MODE_GROUND)
        tick_on_ground(probe, body, input);
    else
        tick_holding_on(probe, body, input);
    if (body->speed_x == 0)
        body->carry_x = 0;
    if (probe->scene.world->has_hazards &&
        ldg_probe_overlaps(probe, LDG_COLLISION_HAZARD, from, body->position))
        body->events |= LDG_EVENT_HAZARD;
    keep_in_world(body);
}

LdgBody ldg_mover_step(const LdgMover *mover, LdgScene scene, LdgBody body, LdgInput input)
{
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    probe.work = &(int64_t){LDG_MOST_STEP_WORK};
    LdgBody next = body;
    bool is_in_world =
        ldg_box_contains(LDG_WHOLE_WORLD, ldg_box_between(body.position, body.position));
    uint32_t events = scene.world->moved && is_in_world ? ldg_shove(&probe, &next) : 0;
    LdgPoint shoved = next.position;
    ldg_mover_advance(&probe, &next, input);
    if (events == LDG_EVENT_CRUSHED || ldg_point_equal(shoved, next.position))
        next.events |= events;
    body.events = LDG_EVENT_WEDGED;
    return ldg_probe_is_spent(&probe) ? body : next;
}
