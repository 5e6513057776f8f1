#include "world.h"

#include <string.h>

LdgWorld *ldg_world_new(const LdgAllocator *allocator)
{
    LdgWorld *world = ldg_allocate(allocator, 1, sizeof *world);
    if (world)
        world->allocator = ldg_allocator_or_default(allocator);
    return world;
}

/* Orders points from left to right, and then downwards. */
static int64_t rank_of(LdgPoint point)
{
    return (int64_t)point.x * (INT64_C(1) << 32) + point.y;
}

/* Adds a copy of `like` with room for its points, or gives NULL for memory. */
static inline LdgPiece *make_piece(LdgWorld *world, const LdgPiece *like, uint32_t count,
                                   LdgPoint **points)
{
    *points = ldg_array_extend(&world->points, &world->allocator, count, sizeof **points);
    LdgPiece *piece = ldg_array_extend(&world->pieces, &world->allocator, 1, sizeof *piece);
    if (!*points || !piece)
        return NULL;
    *piece = *like;
    piece->first_point = world->points.count - count;
    piece->point_count = (uint16_t)count;
    return piece;
}

/* Adds a copy of `like`, completed with a convex loop that runs clockwise. */
static bool add_piece(LdgWorld *world, const LdgPiece *like, const LdgPoint *loop, uint32_t count)
{
    LdgPoint *points;
    LdgPiece *piece = make_piece(world, like, count, &points);
    if (!piece)
        return false;

    uint32_t at = 0;
    int64_t least = INT64_MAX;
    bool is_box = true;
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        int64_t rank = rank_of(loop[i]);
        at = rank < least ? i : at;
        least = rank < least ? rank : least;
        is_box &= (loop[i].x == loop[before].x) | (loop[i].y == loop[before].y);
        bounds = ldg_box_union(bounds, ldg_box_between(loop[i], loop[i]));
    }
    for (uint32_t i = 0; i < count; i++, at = at + 1 < count ? at + 1 : 0)
        points[i] = loop[at];
    piece->bounds = bounds;
    piece->is_box = is_box;
    return true;
}

/* Only the edges of a platform that face up hold a body, so the cuts inside it must not count. */
static bool add_upward_edges(LdgWorld *world, const LdgPiece *like, const LdgPoint *loop,
                             uint32_t count)
{
    LdgPiece piece = *like;
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint left = loop[i], right = loop[(i + 1) % count];
        LdgPoint before = loop[(i + count - 1) % count], after = loop[(i + 2) % count];
        if (left.x >= right.x)
            continue;
        piece.runs_on = (right.y < left.y && after.x > right.x && after.y < right.y) ||
                        (left.y < right.y && before.x < left.x && before.y < left.y);
        if (!add_piece(world, &piece, (LdgPoint[]){left, right}, 2))
            return false;
    }
    return true;
}

bool ldg_world_add_loop(LdgWorld *world, const LdgPiece *like, const LdgPoint *loop, uint32_t count)
{
    return like->collision == LDG_COLLISION_ONE_WAY && !world->holds_parts
               ? add_upward_edges(world, like, loop, count)
               : add_piece(world, like, loop, count);
}

static bool add_parts(LdgWorld *world, const LdgPiece *like)
{
    const LdgCorner *corner = world->shape.corners.data;
    const uint32_t *sizes = world->shape.sizes.data;
    for (uint32_t part = 0; part < world->shape.sizes.count; part++) {
        world->loop.count = 0;
        LdgPoint *loop =
            ldg_array_extend(&world->loop, &world->allocator, sizes[part], sizeof *loop);
        for (uint32_t i = 0; loop && i < sizes[part]; i++)
            loop[i] = corner++->place;
        if (!loop || !ldg_world_add_loop(world, like, loop, sizes[part]))
            return false;
    }
    return true;
}

/* Nearly every outline is a piece as it stands: it turns the same way at each of a few corners, and
 * goes round once. Then `loop` gets it clockwise, as a cut would give it. */
static bool is_one_piece(const LdgPoint *outline, uint32_t count, LdgPoint *loop)
{
    if (count < 3 || count > LDG_MAX_PIECE_POINTS)
        return false;
    uint32_t lefts = 0, rights = 0, reversals = 0;
    LdgPoint a = outline[count - 2], b = outline[count - 1];
    for (uint32_t i = 0; i < count; a = b, b = outline[i++]) {
        int64_t turn = ldg_turn(a, b, outline[i]);
        lefts += turn < 0;
        rights += turn > 0;
        reversals += (rank_of(a) < rank_of(b)) != (rank_of(b) < rank_of(outline[i]));
    }
    loop[0] = outline[0];
    for (uint32_t i = 1; i < count; i++)
        loop[i] = outline[lefts ? count - i : i];
    return reversals == 2 && (lefts | rights) == count && lefts * rights == 0;
}

static bool add_shape(LdgWorld *world, const LdgPiece *like, const LdgPoint *outline,
                      uint32_t count)
{
    LdgPoint loop[LDG_MAX_PIECE_POINTS];
    if (is_one_piece(outline, count, loop))
        return ldg_world_add_loop(world, like, loop, count);
    bool one_way = like->collision == LDG_COLLISION_ONE_WAY;
    return (one_way ? ldg_shape_untangle : ldg_shape_cut_convex)(&world->shape, outline, count,
                                                                 &world->allocator) &&
           add_parts(world, like);
}

bool ldg_world_add(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                   const LdgPoint *outline, uint32_t count)
{
    if (collision == LDG_COLLISION_NONE)
        return true;
    LdgPiece piece = {.id = id, .item = item, .collision = (uint8_t)collision};
    LdgPiece top = {
        .id = id, .item = item, .collision = LDG_COLLISION_ONE_WAY, .tops_ladder = true};
    return add_shape(world, &piece, outline, count) &&
           (collision != LDG_COLLISION_LADDER || add_shape(world, &top, outline, count));
}

bool ldg_world_add_parallelogram(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                                 const LdgParallelogram *quad)
{
    const LdgPoint *corners = quad->corners;
    if (quad->turn == 0 || (collision != LDG_COLLISION_SOLID && collision != LDG_COLLISION_HAZARD))
        return ldg_world_add(world, id, item, collision, corners, 4);
    LdgPoint *points;
    LdgPiece *piece = make_piece(world, &(LdgPiece){.id = id, .item = item}, 4, &points);
    if (!piece)
        return false;
    uint32_t even = 2U * (rank_of(corners[2]) < rank_of(corners[0]));
    uint32_t odd = 1 + 2U * (rank_of(corners[3]) < rank_of(corners[1]));
    uint32_t at = rank_of(corners[odd]) < rank_of(corners[even]) ? odd : even;
    for (uint32_t i = 0, step = 1 + 2U * (quad->turn < 0); i < 4; i++, at += step)
        points[i] = corners[at % 4];
    piece->bounds = quad->bounds;
    piece->collision = (uint8_t)collision;
    piece->is_box = (points[0].y == points[1].y) & (points[1].x == points[2].x);
    return true;
}

bool ldg_world_copy(LdgWorld *world, const LdgWorld *from, uint32_t first_piece, uint32_t count,
                    int32_t shift)
{
    if (count == 0)
        return true;
    const LdgPiece *first = ldg_world_piece(from, first_piece), *last = first + count - 1;
    uint32_t first_point = world->points.count;
    uint32_t point_count = last->first_point + last->point_count - first->first_point;
    LdgPoint *points =
        ldg_array_extend(&world->points, &world->allocator, point_count, sizeof *points);
    LdgPiece *pieces = ldg_array_extend(&world->pieces, &world->allocator, count, sizeof *pieces);
    if (!points || !pieces)
        return false;
    memcpy(points, ldg_piece_points(from, first), point_count * sizeof *points);
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = first[i];
        pieces[i].item += (uint32_t)shift;
        pieces[i].first_point += first_point - first->first_point;
    }
    return true;
}

static void release_scratch(LdgWorld *world)
{
    ldg_shape_release(&world->shape, &world->allocator);
    ldg_array_release(&world->loop, &world->allocator);
}

/* Whether the box of another ladder lies on all of this top, as in a stack of tiles. */
static bool is_covered(const LdgWorld *world, const LdgPiece *top)
{
    LdgBox above = top->bounds;
    above.bottom = --above.top;
    uint32_t cursor = 0, index;
    while ((index = ldg_box_tree_next(&world->tree, above, &cursor)) != LDG_NO_INDEX) {
        const LdgPiece *piece = ldg_world_piece(world, index);
        if (piece->collision == LDG_COLLISION_LADDER && piece->is_box &&
            ldg_box_contains(piece->bounds, above))
            return true;
    }
    return false;
}

bool ldg_world_finish(LdgWorld *world)
{
    release_scratch(world);
    LdgPiece *pieces = world->pieces.data;
    if (world->pieces.count > 0 &&
        !ldg_box_tree_build(&world->tree, &pieces->bounds, sizeof *pieces, world->pieces.count,
                            &world->allocator))
        return false;
    for (uint32_t i = 0; i < world->pieces.count; i++) {
        LdgPiece *piece = &pieces[i];
        world->has_hazards |= piece->collision == LDG_COLLISION_HAZARD;
        world->has_ladders |= piece->collision == LDG_COLLISION_LADDER;
        if (piece->tops_ladder)
            piece->collision =
                is_covered(world, piece) ? LDG_COLLISION_LADDER : LDG_COLLISION_ONE_WAY;
    }
    return true;
}

void ldg_world_free(LdgWorld *world)
{
    if (!world)
        return;
    LdgAllocator allocator = world->allocator;
    release_scratch(world);
    ldg_world_free(world->parts);
    ldg_world_free(world->sweeps);
    ldg_box_tree_release(&world->unswept, &allocator);
    ldg_release(&allocator, world->own_sequences);
    ldg_box_tree_release(&world->tree, &allocator);
    ldg_array_release(&world->pieces, &allocator);
    ldg_array_release(&world->points, &allocator);
    ldg_release(&allocator, world);
}

/* ---- Scenes ---- */

bool ldg_scene_is_off(LdgScene scene, uint32_t item)
{
    return scene.switched_off && item != LDG_NO_INDEX &&
           scene.switched_off[item / 8] >> item % 8 & 1;
}

bool ldg_scene_has(LdgScene scene, const LdgPiece *piece)
{
    return !ldg_is_switched_off(scene.switched_off, piece) &&
           !(piece->is_sweep && scene.world->moved);
}

/* The cursor goes through the nodes of the world's tree, and then through those of what moved. */
const LdgPiece *ldg_scene_next(LdgScene scene, LdgBox box, uint32_t *cursor, int64_t *work)
{
    uint32_t passed = 0;
    for (const LdgWorld *world = scene.world; world; world = world->moved) {
        for (uint32_t at = *cursor - passed, index; at < world->tree.node_count;) {
            index = ldg_box_tree_search(&world->tree, box, &at, work);
            *cursor = passed + at;
            if (index != LDG_NO_INDEX && ldg_scene_has(scene, ldg_world_piece(world, index)))
                return ldg_world_piece(world, index);
        }
        passed = world->tree.node_count;
    }
    return NULL;
}
