#include "sight.h"

#include "ledgework_shapes.h"
#include "level_limits.h"

#define QUARTER_TURN (90 * LDG_DEGREE)

static LdgFixed in_world(int64_t place)
{
    return ldg_clamp(place, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

LdgCone ldg_cone_at(const LdgMovement *movement, LdgSight sight, LdgFrame frame)
{
    LdgPoint eye = {frame.position.x,
                    in_world(frame.position.y - (int64_t)movement->height * 3 / 4)};
    return (LdgCone){eye, frame.facing < 0 ? -1 : 1, sight};
}

/* Of the cone's range, along an axis whose cosine to the furthest ray that way is `share`. */
static int64_t reach_along(LdgCone cone, int32_t share)
{
    return ldg_div_ceil((int64_t)cone.sight.range * ldg_max(share, 0), LDG_SINE_ONE);
}

LdgBox ldg_cone_bounds(LdgCone cone)
{
    if (cone.sight.range == 0)
        return LDG_EMPTY_BOX;
    LdgAngle half = cone.sight.angle / 2;
    int64_t ahead = cone.sight.range, behind = reach_along(cone, -ldg_cosine(half));
    int64_t up = reach_along(cone, ldg_sine(ldg_min(half, QUARTER_TURN)));
    return ldg_box_between(
        (LdgPoint){in_world(cone.eye.x - cone.facing * behind), in_world(cone.eye.y - up)},
        (LdgPoint){in_world(cone.eye.x + cone.facing * ahead), in_world(cone.eye.y + up)});
}

const LdgPiece *ldg_next_solid(LdgScene scene, LdgBox box, uint32_t *cursor)
{
    for (const LdgPiece *piece; (piece = ldg_scene_next(scene, box, cursor, NULL));)
        if (piece->collision == LDG_COLLISION_SOLID)
            return piece;
    return NULL;
}

/* They are apart only if one of the piece's sides, or the line itself, lies between them. */
static bool blocks(const LdgPoint *points, uint32_t count, LdgPoint from, LdgPoint to)
{
    bool has_left = false, has_right = false;
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint a = points[i], b = points[(i + 1) % count];
        if (ldg_turn(a, b, from) < 0 && ldg_turn(a, b, to) <= 0)
            return false;
        int64_t side = ldg_turn(from, to, a);
        has_left |= side <= 0;
        has_right |= side >= 0;
    }
    return has_left && has_right;
}

bool ldg_line_is_clear(LdgScene scene, LdgPoint from, LdgPoint to)
{
    LdgBox box = ldg_box_between(from, to);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_next_solid(scene, box, &cursor));)
        if (blocks(ldg_piece_points(scene.world, piece), piece->point_count, from, to))
            return false;
    return true;
}

bool ldg_cone_sees(LdgScene scene, LdgCone cone, LdgPoint place)
{
    int64_t ahead = ((int64_t)place.x - cone.eye.x) * cone.facing;
    int64_t aside = ldg_abs(place.y - cone.eye.y), range = cone.sight.range;
    LdgAngle half = cone.sight.angle / 2;
    bool is_within =
        aside * ldg_cosine(half) <= ahead * ldg_sine(half) && (ahead >= 0 || half > QUARTER_TURN);
    return range > 0 && ahead * ahead + aside * aside <= range * range && is_within &&
           ldg_line_is_clear(scene, cone.eye, place);
}

/* ---- For games, whose numbers may be anything ---- */

static LdgCone cone_of(const LdgCharacter *character, LdgPoint position, int facing)
{
    LdgSight sight = {ldg_clamp(character->sight.range, 0, LDG_MAX_SIGHT),
                      ldg_clamp(character->sight.angle, 0, 4 * QUARTER_TURN)};
    LdgFrame frame = {.position = {in_world(position.x), position.y},
                      .facing = facing < 0 ? -1 : 1};
    return ldg_cone_at(&character->movement, sight, frame);
}

LdgPoint ldg_character_eye(const LdgCharacter *character, LdgPoint position)
{
    return character ? cone_of(character, position, 1).eye : position;
}

bool ldg_character_sees(const LdgCharacter *character, LdgScene scene, LdgPoint position,
                        int facing, LdgPoint place)
{
    return character && scene.world && place.x == in_world(place.x) &&
           place.y == in_world(place.y) &&
           ldg_cone_sees(scene, cone_of(character, position, facing), place);
}
