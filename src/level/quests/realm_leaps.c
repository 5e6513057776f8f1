/* A leap steers straight at a pickup and ends as it touches it, with no thought of a landing. */
#include "realm_private.h"

#include "gait.h"

#define MOST_TICKS (10 * LDG_TICKS_PER_SECOND)
#define RUN_UP_TICKS 30

/* Between the moments at which it tries an air jump. */
#define JUMP_SPACING 6
#define LATEST_JUMP 72

typedef struct {
    LdgBearer *bearer;
    LdgBody start;
    LdgFixed takeoff; /* x */
    LdgBox places;    /* of the feet */
    GArray *runs;
} Leap;

/* With `again` above 0, it jumps each time that it has flown so many ticks. */
static bool fly(Leap *leap, LdgFixed height, int32_t again)
{
    const LdgMover *mover = &leap->bearer->mover;
    LdgFixed goal = leap->places.left + (leap->places.right - leap->places.left) / 2;
    LdgBody body = leap->start;
    leap->runs->len = 0;
    for (int32_t tick = 0, flown = 0; tick < MOST_TICKS; tick++) {
        LdgInput input = {.move = ldg_clamp((int64_t)goal - body.position.x, -mover->run_stride,
                                            mover->run_stride)};
        if (body.mode == LDG_MODE_AIR)
            input.jump = again > 0 && ++flown % again == 0 ? mover->movement.jump_height : 0;
        else if (ldg_abs(leap->takeoff - body.position.x) < mover->run_stride)
            input.jump = height;
        LdgBody before = body;
        ldg_bearer_step(leap->bearer, &body, input, LDG_ANY_TICK);
        ldg_runs_append(leap->runs, 0, input);
        bool has_stopped =
            body.mode != LDG_MODE_AIR &&
            (before.mode == LDG_MODE_AIR || ldg_point_equal(before.position, body.position));
        if (body.events & LDG_EVENTS_HARMFUL || has_stopped ||
            (body.speed_y > 0 &&
             body.position.y - ldg_height_in_hand(&mover->movement, body.air_jumps) >
                 leap->places.bottom))
            return false;
        if (ldg_boxes_meet(leap->places, ldg_box_between(body.position, body.position)))
            return body.mode == LDG_MODE_AIR;
    }
    return false;
}

static bool try_flights(Leap *leap, bool is_low)
{
    const LdgMovement *movement = &leap->bearer->mover.movement;
    for (int32_t again = 0; again <= (movement->air_jumps ? LATEST_JUMP : 0); again += JUMP_SPACING)
        for (int quarters = 4; quarters >= 0; quarters--)
            if (fly(leap, movement->jump_height / 4 * (is_low ? 4 - quarters : quarters), again))
                return true;
    return false;
}

/* Where it starts, to take off from the place of the lane that is nearest. */
static LdgPoint find_start(const LdgRealm *realm, const LdgLane *lane, LdgBox area,
                           LdgFixed *takeoff)
{
    LdgFixed middle = area.left + (area.right - area.left) / 2;
    *takeoff = ldg_clamp(middle, lane->from.x, lane->to.x);
    if (lane->is_pole)
        return (LdgPoint){lane->from.x, ldg_clamp((int64_t)area.top - realm->mover.movement.height,
                                                  lane->from.y, lane->to.y)};
    LdgFixed run_up = realm->mover.ground_rate ? RUN_UP_TICKS * realm->mover.run_stride : 0;
    LdgFixed x = ldg_clamp(*takeoff - ldg_sign((int64_t)middle - *takeoff) * (int64_t)run_up,
                           lane->from.x, lane->to.x);
    return ldg_ground_place(ldg_lane_ground(realm, lane), lane->surface, x);
}

/* It is tried with every door open that its lane allows; playing it tells the rest. */
bool ldg_realm_find_leap(const LdgRealm *realm, uint32_t lane, LdgPickupSet pickup, bool is_low,
                         LdgLaneMove *move)
{
    const LdgLane *own = ldg_realm_lane(realm, lane);
    LdgBox area = realm->locks->pickups[ldg_first_member(pickup)].area;
    g_autoptr(LdgBearer) bearer = ldg_bearer_new(realm->locks, &realm->mover, 0, ~own->terms.shut);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    Leap leap = {
        .bearer = bearer, .places = ldg_grown_bounds(&realm->mover.movement, area), .runs = runs};
    *move = ldg_move_to_stand(lane, find_start(realm, own, area, &leap.takeoff));
    leap.start = ldg_move_start(realm, move, &bearer->probe);
    if (!try_flights(&leap, is_low))
        return false;
    move->terms.touches = pickup;
    move->is_leap = true;
    move->link.run_count = runs->len;
    move->runs = g_array_steal(runs, NULL);
    return true;
}
