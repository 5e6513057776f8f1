/* What moving things do to a body before it moves by itself: they carry, lift, push or crush it. */
#include "mover.h"
#include "sequences.h"

/* A one-way platform that rises by more in a tick passes through a body. */
#define MOST_LIFT (64 * LDG_PIXEL)

/* How far a crushed body is squeezed out, at the most. */
#define MOST_ESCAPE (20000 * LDG_PIXEL)

#define ROUNDING 16

static LdgPoint carry(const LdgProbe *probe, uint32_t item, LdgPoint point)
{
    const LdgSequence *sequence = ldg_world_sequence(probe->scene.world, item);
    return sequence ? ldg_sequence_carry(sequence, probe->scene.world->tick, point) : point;
}

static int64_t distance_between(LdgPoint a, LdgPoint b)
{
    return (int64_t)ldg_abs(a.x - b.x) + ldg_abs(a.y - b.y);
}

/* ---- Carrying ---- */

/* What it stands on or holds on to. */
static uint32_t find_carrier(const LdgProbe *probe, const LdgBody *body)
{
    if (body->mode == LDG_MODE_GROUND || body->mode == LDG_MODE_AIR)
        return body->underfoot;
    bool hangs = body->mode == LDG_MODE_HANG;
    LdgPoint hold = hangs ? body->ledge : body->position;
    LdgBox near = ldg_box_grow(ldg_box_between(hold, hold), MOST_LIFT, MOST_LIFT);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, near, &cursor));) {
        if (!piece->moves ||
            piece->collision != (hangs ? LDG_COLLISION_SOLID : LDG_COLLISION_LADDER))
            continue;
        LdgPoint held = carry(probe, piece->item, hold);
        held.y += hangs * ROUNDING;
        LdgCrossing crossing;
        if (ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, held, held, 1,
                            &crossing))
            return piece->item;
    }
    return LDG_NO_INDEX;
}

/* Up first or down last, and as far as what stands still lets it. */
static LdgPoint take_along(LdgProbe *probe, LdgPoint from, LdgPoint to)
{
    const LdgWorld *world = probe->scene.world;
    LdgWorld still = *world;
    still.moved = NULL;
    probe->scene.world = &still;
    LdgPoint moves[] = {
        {0, ldg_min(to.y - from.y, 0)}, {to.x - from.x, 0}, {0, ldg_max(to.y - from.y, 0)}};
    for (int i = 0; i < 3; i++) {
        LdgContact contact = {.place = {from.x + moves[i].x, from.y + moves[i].y}};
        ldg_probe_sweep(probe, from, contact.place, false, &contact);
        from = contact.place;
    }
    probe->scene.world = world;
    return from;
}

/* A one-way platform holds a body that was above it, also if it is the platform that moved. */
static void lift(const LdgProbe *probe, LdgPoint *feet)
{
    LdgBox above = {feet->x, feet->y - MOST_LIFT, feet->x, feet->y};
    uint32_t cursor = 0;
    LdgTop top;
    for (const LdgPiece *piece; (piece = ldg_probe_next(probe, above, &cursor));) {
        if (!piece->moves || piece->collision != LDG_COLLISION_ONE_WAY ||
            !ldg_grown_top(probe->mover, probe->scene.world, piece, &top) || feet->x <= top.left ||
            feet->x >= top.right)
            continue;
        LdgPoint held = carry(probe, piece->item, *feet);
        held.x = ldg_clamp(held.x, top.left, top.right);
        LdgPoint onto = {feet->x, ldg_face_y(ldg_top_face(&top, feet->x), feet->x)};
        LdgContact ceiling;
        if (onto.y < feet->y &&
            held.y <= ldg_face_y(ldg_top_face(&top, held.x), held.x) + ROUNDING &&
            !ldg_probe_sweep(probe, *feet, onto, true, &ceiling))
            *feet = onto;
    }
}

static bool is_open_to(const LdgProbe *probe, const LdgContact *ground, const void *from)
{
    LdgContact contact;
    return !ldg_probe_sweep(probe, *(const LdgPoint *)from, ground->place, true, &contact);
}

/* Puts one that stood back on the ground, which may have tilted. */
static void seat(const LdgProbe *probe, LdgBody *body, LdgPoint from)
{
    LdgPoint at = body->position;
    LdgFixed reach = ldg_mover_step_height(probe->mover) + LDG_PIXEL +
                     ldg_mover_climb(probe->mover, ldg_min(ldg_abs(at.x - from.x), MOST_LIFT));
    LdgContact ground;
    if (body->mode == LDG_MODE_GROUND &&
        ldg_probe_ground(probe, at.x, at.y - reach, at.y + reach, is_open_to, &at, &ground))
        ldg_body_stand_on(body, &ground);
}

/* ---- Pushing ---- */

/* How far a body can be pushed in this tick, by the moving solids that it is in. 0 if in none. */
static int64_t measure_push(const LdgProbe *probe, LdgPoint feet)
{
    const LdgMovement *movement = &probe->mover->movement;
    int64_t most = 0;
    uint32_t cursor = 0;
    LdgCrossing crossing;
    for (const LdgPiece *piece;
         (piece = ldg_probe_next(probe, ldg_box_between(feet, feet), &cursor));) {
        if (!piece->moves || piece->collision != LDG_COLLISION_SOLID ||
            !ldg_grown_cross(movement, probe->scene.world, piece, feet, feet, 1, &crossing))
            continue;
        for (int corner = 0; corner < 4; corner++) {
            LdgPoint at = {feet.x + movement->width / (corner % 2 ? 2 : -2),
                           feet.y - corner / 2 * movement->height};
            int64_t push = distance_between(at, carry(probe, piece->item, at)) * 3 / 2 + LDG_BRINK;
            most = push > most ? push : most;
        }
    }
    return most;
}

/* The first place along one of the four ways that is in no solid. */
static bool find_escape(const LdgProbe *probe, int way, LdgPoint *place)
{
    LdgPoint step = {way < 2 ? 0 : 2 * way - 5, way < 2 ? 2 * way - 1 : 0};
    for (LdgFixed left = MOST_ESCAPE; left > 0 && !ldg_probe_is_spent(probe);) {
        LdgPoint end = {place->x + step.x * left, place->y + step.y * left};
        LdgFixed depth = 0;
        uint32_t cursor = 0;
        LdgCrossing crossing;
        for (const LdgPiece *piece;
             (piece = ldg_probe_next(probe, ldg_box_between(*place, *place), &cursor));)
            if (piece->collision == LDG_COLLISION_SOLID &&
                ldg_grown_cross(&probe->mover->movement, probe->scene.world, piece, *place, end,
                                left, &crossing) &&
                crossing.enter < 0)
                depth = ldg_max(depth, crossing.leave);
        if (depth == 0)
            return true;
        *place = (LdgPoint){place->x + step.x * depth, place->y + step.y * depth};
        left -= depth;
    }
    return false;
}

/* The shortest way out that is open; or else the shortest of all, which crushes it. */
static bool push_out(const LdgProbe *probe, LdgPoint *feet, int64_t most)
{
    LdgPoint from = *feet;
    int64_t least = INT64_MAX;
    for (int way = 0; way < 4; way++) {
        LdgPoint place = from;
        LdgContact contact;
        if (!find_escape(probe, way, &place))
            continue;
        int64_t cost = distance_between(from, place);
        cost += ldg_probe_sweep(probe, from, place, false, &contact) ? INT32_MAX : 0;
        if (cost < least) {
            least = cost;
            *feet = place;
        }
    }
    return least <= most && least < INT32_MAX;
}

uint32_t ldg_shove(LdgProbe *probe, LdgBody *body)
{
    LdgPoint from = body->position;
    uint32_t carrier = find_carrier(probe, body);
    bool is_carried =
        ldg_world_sequence(probe->scene.world, carrier) && !ldg_scene_is_off(probe->scene, carrier);
    if (is_carried) {
        body->position = take_along(probe, from, carry(probe, carrier, from));
        if (body->mode == LDG_MODE_HANG)
            body->ledge = carry(probe, carrier, body->ledge);
    }
    lift(probe, &body->position);
    if (is_carried || body->position.y != from.y || measure_push(probe, body->position) > 0)
        seat(probe, body, from);
    int64_t most = measure_push(probe, body->position);
    if (most > 0 &&
        !push_out(probe, &body->position, most + distance_between(from, body->position))) {
        ldg_body_launch(probe->mover, body, 0);
        return LDG_EVENT_CRUSHED;
    }
    if (most > 0)
        seat(probe, body, from);
    return ldg_point_equal(from, body->position) ? 0 : LDG_EVENT_RIDE;
}
