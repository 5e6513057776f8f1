#include "nooks.h"

#include "flight_private.h"

/* Take-offs and first moves go in steps of this part of a stride, up to a stride either way. */
#define PARTS 3

typedef struct {
    LdgPilot *pilot;
    uint32_t surface, nook;
    LdgPoint aim;
    LdgLink *link;
} Attempt;

LdgBox ldg_nook_bounds(const LdgMover *mover, LdgBox surface)
{
    return ldg_box_grow(surface, mover->movement.width + mover->run_stride,
                        mover->movement.height / 2);
}

static bool arrives(const Attempt *attempt, LdgPoint from, LdgInput first)
{
    const LdgMover *mover = &attempt->pilot->ground->mover;
    LdgFlight flight;
    if (!ldg_flight_approach(&flight, attempt->pilot, (LdgPlace){from, attempt->surface},
                             first.move))
        return false;
    LdgFlightStatus status = ldg_flight_play(&flight, first);
    while (status == LDG_FLIGHT_GOES_ON && flight.has_left) {
        if (flight.body.position.y > ldg_max(attempt->aim.y, from.y) + mover->movement.height)
            return false;
        LdgFixed move = ldg_clamp((int64_t)attempt->aim.x - flight.body.position.x,
                                  -mover->run_stride, mover->run_stride);
        status = ldg_flight_play(&flight, (LdgInput){.move = move});
    }
    bool rests = flight.has_left ? ldg_flight_finish(&flight, status, attempt->link)
                                 : ldg_flight_finish_step(&flight, attempt->link);
    return rests && attempt->link->to.surface == attempt->nook;
}

static bool arrives_from(const Attempt *attempt, LdgPoint from, LdgInput takeoff)
{
    LdgFixed stride = attempt->pilot->ground->mover.run_stride;
    takeoff.move = ldg_clamp((int64_t)attempt->aim.x - from.x, -stride, stride);
    if (arrives(attempt, from, takeoff))
        return true;
    for (int part = -PARTS; part <= PARTS; part++) {
        takeoff.move = stride * part / PARTS;
        if (arrives(attempt, from, takeoff))
            return true;
    }
    return false;
}

static bool arrives_from_near(const Attempt *attempt, LdgFixed place, LdgInput takeoff)
{
    const LdgGround *ground = attempt->pilot->ground;
    LdgBox bounds = ldg_ground_surface(ground, attempt->surface)->bounds;
    for (int part = -PARTS; part <= PARTS; part++) {
        LdgFixed x = place + ground->mover.run_stride * part / PARTS;
        if (x >= bounds.left && x <= bounds.right &&
            arrives_from(attempt, ldg_ground_place(ground, attempt->surface, x), takeoff))
            return true;
    }
    return false;
}

/* The least step off an end, which turns back under it soonest. */
static bool arrives_over_brink(const Attempt *attempt, LdgFixed end, int way)
{
    LdgPoint from = ldg_ground_place(attempt->pilot->ground, attempt->surface, end);
    return arrives(attempt, from, (LdgInput){.move = way * 2 * LDG_BRINK});
}

/* From the nearest place, or round an end that is close by. */
static bool arrives_by(const Attempt *attempt, LdgInput takeoff)
{
    const LdgGround *ground = attempt->pilot->ground;
    LdgBox bounds = ldg_ground_surface(ground, attempt->surface)->bounds;
    LdgFixed nearest = ldg_clamp(attempt->aim.x, bounds.left, bounds.right);
    bool has_arrived = arrives_from_near(attempt, nearest, takeoff);
    for (int way = -1; way <= 1 && !has_arrived; way += 2) {
        LdgFixed end = ldg_box_end(bounds, way);
        if (ldg_abs(end - nearest) > ground->mover.movement.width)
            continue;
        has_arrived = (end != nearest && arrives_from_near(attempt, end, takeoff)) ||
                      (!takeoff.jump && !takeoff.buttons && arrives_over_brink(attempt, end, way));
    }
    return has_arrived;
}

static bool arrives_at(const Attempt *attempt)
{
    const LdgGround *ground = attempt->pilot->ground;
    const LdgMovement *movement = &ground->mover.movement;
    LdgFixed rise = ldg_ground_place(ground, attempt->surface, attempt->aim.x).y - attempt->aim.y;
    LdgFixed hop =
        ldg_clamp(ldg_max(rise, 0) + LDG_PIXEL, movement->min_jump_height, movement->jump_height);
    return arrives_by(attempt, (LdgInput){0}) ||
           (movement->drop_through &&
            arrives_by(attempt, (LdgInput){.buttons = LDG_BUTTON_DROP})) ||
           (hop > 0 && arrives_by(attempt, (LdgInput){.jump = hop}));
}

bool ldg_enter_nook(LdgPilot *pilot, uint32_t surface, uint32_t nook, LdgLink *link)
{
    const LdgGround *ground = pilot->ground;
    LdgBox near = ldg_nook_bounds(&ground->mover, ldg_ground_surface(ground, surface)->bounds);
    LdgBox bounds = ldg_ground_surface(ground, nook)->bounds;
    LdgFixed left = ldg_max(bounds.left, near.left), right = ldg_min(bounds.right, near.right);
    const LdgFixed aims[] = {left + (right - left) / 2, left, right};
    for (size_t i = 0; i < G_N_ELEMENTS(aims); i++) {
        Attempt attempt = {pilot, surface, nook, ldg_ground_place(ground, nook, aims[i]), link};
        LdgFixed beside = ldg_ground_place(ground, surface, aims[i]).y;
        if (ldg_abs(attempt.aim.y - beside) <= ground->mover.movement.height &&
            arrives_at(&attempt))
            return true;
    }
    return false;
}
