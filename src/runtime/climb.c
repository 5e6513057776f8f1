/* Ticks in which the body holds on: to a ladder, or to a ledge as it pulls itself up. */
#include "mover.h"

/* How far under the feet ground may be for a climber who lets go to stand at once. */
#define FOOTING_SLACK (LDG_BRINK / 4)

static bool is_on_ladder(const LdgProbe *probe, LdgPoint place)
{
    return probe->scene.world->has_ladders &&
           ldg_probe_overlaps(probe, LDG_COLLISION_LADDER, place, place);
}

static void hold_on(LdgBody *body, LdgMode mode)
{
    body->mode = mode;
    body->underfoot = LDG_NO_INDEX;
    body->speed_x = body->speed_y = body->carry_x = body->carry_y = 0;
}

static bool stand_between(const LdgProbe *probe, LdgBody *body, LdgFixed top, LdgFixed bottom)
{
    LdgContact ground;
    if (!ldg_probe_ground(probe, body->position.x, top, bottom, NULL, NULL, &ground))
        return false;
    ldg_body_stand_on(body, &ground);
    return true;
}

void ldg_let_go(const LdgProbe *probe, LdgBody *body)
{
    body->ledge = (LdgPoint){0, 0};
    LdgFixed y = body->position.y;
    if (!stand_between(probe, body, y - FOOTING_SLACK, y + FOOTING_SLACK))
        ldg_body_launch(probe->mover, body, 0);
}

/* As far as it can, and says whether that was all the way. */
static bool move_to(const LdgProbe *probe, LdgBody *body, LdgPoint to, bool through_one_ways)
{
    LdgContact contact;
    if (!ldg_probe_sweep(probe, body->position, to, through_one_ways, &contact)) {
        body->position = to;
        return true;
    }
    if (!ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, contact.place, contact.place))
        body->position = contact.place;
    return false;
}

/* ---- Ladders ---- */

bool ldg_climber_passes(const LdgProbe *probe, const LdgContact *platform)
{
    const LdgMovement *movement = &probe->mover->movement;
    LdgPoint below = {platform->place.x,
                      platform->place.y + movement->height + movement->step_height};
    return platform->piece->collision == LDG_COLLISION_ONE_WAY &&
           (platform->piece->tops_ladder || is_on_ladder(probe, below));
}

static void climb_down(const LdgProbe *probe, LdgBody *body, LdgFixed dy)
{
    LdgPoint to = {body->position.x, body->position.y + dy};
    LdgContact floor;
    bool passes = !ldg_probe_sweep(probe, body->position, to, false, &floor) ||
                  ldg_climber_passes(probe, &floor);
    if (!move_to(probe, body, to, passes))
        stand_between(probe, body, body->position.y - FOOTING_SLACK,
                      body->position.y + FOOTING_SLACK);
}

/* At the top it steps out if there is ground, and otherwise keeps its hold. */
static void climb_up(const LdgProbe *probe, LdgBody *body, LdgFixed dy)
{
    LdgPoint from = body->position;
    move_to(probe, body, (LdgPoint){from.x, from.y + dy}, true);
    if (!is_on_ladder(probe, body->position) &&
        !stand_between(probe, body, body->position.y, from.y))
        body->position = from;
}

void ldg_climb(const LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    LdgFixed sideways = ldg_min(mover->climb_stride, mover->run_stride);
    LdgFixed dx = ldg_clamp(input.move, -sideways, sideways);
    LdgFixed dy = ldg_clamp(input.climb, -mover->climb_stride, mover->climb_stride);
    if (dx != 0)
        move_to(probe, body, (LdgPoint){body->position.x + dx, body->position.y}, true);
    if (dy > 0)
        climb_down(probe, body, dy);
    else if (dy < 0)
        climb_up(probe, body, dy);
    if (body->mode == LDG_MODE_CLIMB && !is_on_ladder(probe, body->position))
        ldg_let_go(probe, body);
}

bool ldg_mount_ladder(const LdgProbe *probe, LdgBody *body, LdgInput input)
{
    if (input.climb == 0 || probe->mover->climb_stride == 0 ||
        (input.climb < 0 && !is_on_ladder(probe, body->position)))
        return false;
    LdgBody climber = *body;
    hold_on(&climber, LDG_MODE_CLIMB);
    ldg_climb(probe, &climber, (LdgInput){.climb = input.climb});
    if (climber.mode == LDG_MODE_CLIMB)
        *body = climber;
    return climber.mode == LDG_MODE_CLIMB;
}

/* ---- Ledges ---- */

static bool has_way_up(const LdgProbe *probe, const LdgContact *ledge, const void *data)
{
    const LdgPoint *from = data;
    LdgPoint up = {from->x, ledge->place.y};
    return ledge->piece->collision == LDG_COLLISION_SOLID &&
           !ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, *from, up) &&
           !ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, up, ledge->place);
}

bool ldg_find_ledge(const LdgProbe *probe, LdgPoint from, int side, LdgPoint *ledge)
{
    const LdgMovement *movement = &probe->mover->movement;
    if (!ldg_probe_touches_wall(probe, from, side))
        return false;
    LdgFixed least = LDG_TOUCH + LDG_BRINK;
    for (LdgFixed inward = movement->width / 2;; inward /= 2) {
        LdgContact ground;
        if (ldg_probe_ground(probe, from.x + side * ldg_max(inward, least),
                             from.y - movement->height, from.y - 1, has_way_up, &from, &ground)) {
            *ledge = ground.place;
            return true;
        }
        if (inward <= least)
            return false;
    }
}

void ldg_pull_up(const LdgProbe *probe, LdgBody *body)
{
    const LdgMover *mover = probe->mover;
    LdgPoint from = body->position, ledge = body->ledge;
    LdgFixed y = ldg_clamp(ledge.y, from.y - mover->pull_stride, from.y + mover->pull_stride);
    move_to(probe, body, (LdgPoint){from.x, y}, true);

    /* It keeps against a wall that leans away, and then down on a top that slopes up. */
    LdgFixed stride =
        from.y == ledge.y ? ldg_min(mover->pull_stride, mover->run_stride) : mover->run_stride;
    LdgFixed x = ldg_clamp(ledge.x, from.x - stride, from.x + stride);
    if (x != from.x && move_to(probe, body, (LdgPoint){x, body->position.y}, true))
        move_to(probe, body, (LdgPoint){x, from.y}, true);
    if (ldg_point_equal(body->position, ledge) || ldg_point_equal(body->position, from))
        ldg_let_go(probe, body);
}

/* ---- Catching either ---- */

bool ldg_catch_hold(const LdgProbe *probe, LdgBody *body, LdgInput input)
{
    const LdgMover *mover = probe->mover;
    if (input.climb != 0 && mover->climb_stride > 0 && is_on_ladder(probe, body->position))
        hold_on(body, LDG_MODE_CLIMB);
    else if (input.buttons & LDG_BUTTON_GRAB && mover->movement.ledge_grab && input.move != 0 &&
             ldg_find_ledge(probe, body->position, ldg_sign(input.move), &body->ledge))
        hold_on(body, LDG_MODE_HANG);
    else
        return false;
    body->events |= LDG_EVENT_CATCH;
    return true;
}
