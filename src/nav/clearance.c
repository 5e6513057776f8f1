#include "clearance.h"

/* A steeper face is a wall to anyone. */
#define STEEPEST (80 * LDG_DEGREE)
#define MAX_WALK_TICKS 600
#define MAX_SILLS 8

/* A body with some other movement than the leap's own. It must not be moved once it is made. */
typedef struct {
    LdgMover mover;
    LdgProbe probe;
} Dummy;

static void make_dummy(Dummy *dummy, const LdgLeap *leap, const LdgMovement *movement)
{
    if (!ldg_mover_init(&dummy->mover, movement, NULL))
        dummy->mover = leap->ground->mover;
    ldg_probe_init(&dummy->probe, &dummy->mover, leap->ground->scene, 0);
}

static bool is_clear(const LdgProbe *probe, LdgPoint from, LdgPoint to)
{
    LdgContact contact;
    return ldg_point_equal(from, to) ||
           (!ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, from, to) &&
            (!ldg_probe_sweep(probe, from, to, probe->mover->movement.drop_through, &contact) ||
             ldg_length(contact.place.x - to.x, contact.place.y - to.y) < LDG_BRINK));
}

static bool is_clear_over(const LdgProbe *probe, const LdgLeap *leap, LdgFixed y)
{
    LdgPoint up = {leap->from.x, y}, across = {leap->to.x, y};
    return is_clear(probe, up, across) && is_clear(probe, leap->from, up) &&
           is_clear(probe, across, leap->to);
}

/* An opening in a wall is as low as it is only just above its sill. */
static bool find_clear_sill(const LdgProbe *probe, const LdgLeap *leap, LdgFixed top, LdgFixed *y)
{
    LdgBox between = ldg_box_between((LdgPoint){leap->from.x, top}, (LdgPoint){leap->to.x, top});
    between.top -= probe->mover->movement.jump_height;
    uint32_t cursor = 0;
    int count = 0;
    for (const LdgPiece *piece;
         count < MAX_SILLS && (piece = ldg_probe_next(probe, between, &cursor));) {
        if (piece->bounds.top >= top || piece->bounds.top < between.top)
            continue;
        *y = piece->bounds.top;
        if (is_clear_over(probe, leap, *y))
            return true;
        count++;
    }
    return false;
}

/* From under a ledge: out past its end, up, and back onto it, if it can get out in time. */
static bool is_clear_round_the_end(const LdgProbe *probe, const LdgLeap *leap)
{
    LdgFixed x = leap->to.x + ldg_leap_way(leap) * 2 * LDG_BRINK;
    LdgPoint out = {x, leap->from.y}, up = {x, leap->to.y};
    return ldg_leap_rounds_an_end(leap) && is_clear(probe, out, up) &&
           is_clear(probe, leap->from, out) && is_clear(probe, up, leap->to) &&
           ldg_leap_fly(leap, NULL).cause != LDG_CAUSE_CEILING;
}

/* Gives a `y` at which it gets across. */
static bool find_room(const LdgProbe *probe, const LdgLeap *leap, LdgFixed *y)
{
    LdgFixed top = *y = ldg_min(leap->from.y, leap->to.y);
    if (is_clear_over(probe, leap, top) || is_clear(probe, leap->from, leap->to) ||
        is_clear_round_the_end(probe, leap))
        return true;
    *y -= probe->mover->movement.height / 4;
    return is_clear_over(probe, leap, *y) || find_clear_sill(probe, leap, top, y);
}

static bool has_room(const LdgLeap *leap, const LdgMovement *movement)
{
    Dummy dummy;
    make_dummy(&dummy, leap, movement);
    LdgFixed y;
    return find_room(&dummy.probe, leap, &y);
}

LdgFixed ldg_leap_hurdle(const LdgLeap *leap)
{
    Dummy dummy;
    make_dummy(&dummy, leap, &leap->ground->mover.movement);
    LdgFixed top = ldg_min(leap->from.y, leap->to.y), blocked = top, clear;
    if (!find_room(&dummy.probe, leap, &clear))
        return 0;
    while (blocked - clear > 1) {
        LdgFixed middle = clear + (blocked - clear) / 2;
        *(is_clear_over(&dummy.probe, leap, middle) ? &clear : &blocked) = middle;
    }
    return top - clear;
}

bool ldg_leap_has_room(const LdgLeap *leap)
{
    return has_room(leap, &leap->ground->mover.movement);
}

bool ldg_leap_has_room_to_drop(const LdgLeap *leap)
{
    LdgMovement dropping = leap->ground->mover.movement;
    dropping.drop_through = true;
    return leap->to.y > leap->from.y && !leap->ground->mover.movement.drop_through &&
           has_room(leap, &dropping);
}

LdgCause ldg_leap_obstacle(const LdgLeap *leap, LdgPoint *spot)
{
    Dummy dummy;
    make_dummy(&dummy, leap, &leap->ground->mover.movement);
    LdgPoint across = {leap->to.x, leap->from.y}, up = {leap->from.x, leap->to.y};
    LdgPoint corner = leap->to.y < leap->from.y ? up : across;
    LdgContact contact;
    *spot = leap->from;
    if (!ldg_probe_sweep(&dummy.probe, leap->from, corner, false, &contact) &&
        !ldg_probe_sweep(&dummy.probe, corner, leap->to, false, &contact))
        return LDG_CAUSE_WALL;
    *spot = contact.place;
    if (!ldg_face_is_gentle(&dummy.mover, contact.face))
        return LDG_CAUSE_WALL;
    if (contact.face.to.x < contact.face.from.x)
        return LDG_CAUSE_CEILING;
    return leap->to.y - leap->from.y < dummy.mover.movement.height ? LDG_CAUSE_WALL
                                                                   : LDG_CAUSE_FLOOR;
}

/* `arc` may be NULL. */
static bool walk(const LdgLeap *leap, const LdgMovement *movement, bool *harmed, GArray *arc)
{
    LdgMovement nimble = *movement;
    nimble.acceleration = 0;
    Dummy dummy;
    make_dummy(&dummy, leap, &nimble);
    LdgBody body = ldg_body_standing(ldg_exact_place(&dummy.probe, leap->from));
    *harmed = false;
    if (!ldg_shore_is_ground(leap->ground, leap->source))
        return false;
    for (int tick = 0; tick < MAX_WALK_TICKS && body.position.x != leap->to.x; tick++) {
        LdgFixed x = body.position.x;
        LdgFrame frame = ldg_frame_of(&body, ldg_leap_way(leap));
        if (arc)
            g_array_append_val(arc, frame);
        ldg_mover_advance(&dummy.probe, &body, (LdgInput){.move = leap->to.x - x});
        *harmed |= (body.events & LDG_EVENT_HAZARD) != 0;
        if (body.mode != LDG_MODE_GROUND || body.position.x == x)
            return false;
    }
    LdgBox goal = leap->target.surface == LDG_NO_INDEX ? leap->target.bounds
                                                       : ldg_box_between(leap->to, leap->to);
    return ldg_boxes_meet(ldg_box_grow(goal, 0, LDG_PIXEL),
                          ldg_box_between(body.position, body.position));
}

bool ldg_leap_walks(const LdgLeap *leap, bool *harmed)
{
    return walk(leap, &leap->ground->mover.movement, harmed, NULL);
}

void ldg_leap_trace_walk(const LdgLeap *leap, LdgAngle slope, GArray *arc)
{
    LdgMovement movement = leap->ground->mover.movement;
    movement.max_slope = slope;
    bool harmed;
    walk(leap, &movement, &harmed, arc);
}

typedef bool (*Test)(const LdgLeap *leap, int32_t value);

/* The value nearest to `fails` that passes, given that `passes` does. */
static int32_t bisect(const LdgLeap *leap, Test test, int32_t passes, int32_t fails)
{
    while (ldg_abs(passes - fails) > 1) {
        int32_t middle = passes + (fails - passes) / 2;
        *(test(leap, middle) ? &passes : &fails) = middle;
    }
    return passes;
}

static bool passes_at_height(const LdgLeap *leap, LdgFixed height)
{
    LdgMovement movement = leap->ground->mover.movement;
    movement.height = ldg_max(height, LDG_PIXEL);
    bool harmed;
    return walk(leap, &movement, &harmed, NULL) || has_room(leap, &movement);
}

LdgFixed ldg_leap_excess_height(const LdgLeap *leap)
{
    LdgFixed height = leap->ground->mover.movement.height;
    return passes_at_height(leap, height / 2)
               ? height - bisect(leap, passes_at_height, height / 2, height)
               : 0;
}

/* Whether the upright way is free for that far to its right, or if negative to its left. */
static bool is_free_beside(const LdgLeap *leap, LdgFixed extent)
{
    LdgMover mover = leap->ground->mover;
    mover.movement.width = ldg_abs(extent);
    LdgProbe probe;
    ldg_probe_init(&probe, &mover, leap->ground->scene, 0);
    LdgFixed x = leap->from.x + ldg_min(extent, 0) + mover.movement.width / 2;
    return is_clear(&probe, (LdgPoint){x, leap->from.y}, (LdgPoint){x, leap->to.y});
}

LdgFixed ldg_leap_excess_width(const LdgLeap *leap)
{
    LdgFixed width = leap->ground->mover.movement.width, opening = 0;
    if (!is_free_beside(leap, 2) && !is_free_beside(leap, -2))
        return 0;
    for (int way = -1; way <= 1; way += 2)
        opening += ldg_abs(bisect(leap, is_free_beside, 0, way * (width + 1)));
    return opening >= width / 2 ? ldg_max(width - opening, 0) : 0;
}

/* A jump spends as long above a height as one that is lower by so much does above the ground. */
LdgFixed ldg_leap_excess_hazard(const LdgLeap *leap)
{
    bool harmed;
    if (!ldg_leap_walks(leap, &harmed) || !harmed)
        return 0;
    LdgMovement movement = leap->ground->mover.movement;
    Dummy dummy;
    make_dummy(&dummy, leap, &movement);
    LdgBox between = ldg_box_between(leap->from, leap->to);
    LdgFixed top = between.top;
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(&dummy.probe, between, &cursor));)
        if (piece->collision == LDG_COLLISION_HAZARD)
            top = ldg_min(top, piece->bounds.top);
    movement.jump_height -= between.top - top;
    movement.min_jump_height = 0;
    LdgGround lowered = *leap->ground;
    LdgLeap over = *leap;
    over.ground = &lowered;
    return movement.jump_height > 0 && ldg_mover_init(&lowered.mover, &movement, NULL)
               ? ldg_leap_shortfall(&over).far
               : 0;
}

static bool passes_at_slope(const LdgLeap *leap, LdgAngle slope)
{
    LdgMovement movement = leap->ground->mover.movement;
    movement.max_slope = slope;
    bool harmed;
    return walk(leap, &movement, &harmed, NULL) && !harmed;
}

LdgAngle ldg_leap_excess_slope(const LdgLeap *leap)
{
    LdgAngle slope = leap->ground->mover.movement.max_slope;
    return slope < STEEPEST && passes_at_slope(leap, STEEPEST) && !passes_at_slope(leap, slope)
               ? bisect(leap, passes_at_slope, STEEPEST, slope) - slope
               : 0;
}
