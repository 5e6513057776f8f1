#include "world.h"

#include <string.h>

LdgWorld *ldg_world_new(const LdgAllocator *allocator)
{
    LdgWorld *world = ldg_allocate(allocator, 1, sizeof *world);
    if (world)
        world->allocator = ldg_allocator_or_default(allocator);
    return world;
}

static bool comes_before(LdgPoint a, LdgPoint b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Completes `piece` with a convex loop of corners. */
static bool add_piece(LdgWorld *world, LdgPiece piece, const LdgCorner *corners, uint32_t count)
{
    piece.first_point = world->points.count;
    piece.point_count = count;
    LdgPoint *points = ldg_array_extend(&world->points, &world->allocator, count, sizeof *points);
    LdgPiece *added = ldg_array_extend(&world->pieces, &world->allocator, 1, sizeof *added);
    if (!points || !added)
        return false;

    uint32_t first = 0;
    for (uint32_t i = 1; i < count; i++)
        if (comes_before(corners[i].place, corners[first].place))
            first = i;
    piece.is_box = true;
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint next = corners[(first + i + 1) % count].place;
        points[i] = corners[(first + i) % count].place;
        piece.is_box = piece.is_box && (points[i].x == next.x || points[i].y == next.y);
    }
    piece.bounds = ldg_box_around(points, count);
    *added = piece;
    return true;
}

/* Only the edges of a platform that face up hold a body, so the cuts inside it must not count. */
static bool add_upward_edges(LdgWorld *world, LdgPiece piece, const LdgCorner *loop, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgCorner ends[2] = {loop[i], loop[(i + 1) % count]};
        LdgPoint left = ends[0].place, right = ends[1].place;
        LdgPoint before = loop[(i + count - 1) % count].place, after = loop[(i + 2) % count].place;
        if (left.x >= right.x)
            continue;
        piece.runs_on = (right.y < left.y && after.x > right.x && after.y < right.y) ||
                        (left.y < right.y && before.x < left.x && before.y < left.y);
        if (!add_piece(world, piece, ends, 2))
            return false;
    }
    return true;
}

static bool add_shape(LdgWorld *world, LdgPiece piece, const LdgPoint *outline, uint32_t count)
{
    bool one_way = piece.collision == LDG_COLLISION_ONE_WAY;
    LdgShape *shape = &world->shape;
    if (!(one_way ? ldg_shape_untangle : ldg_shape_cut_convex)(shape, outline, count,
                                                               &world->allocator))
        return false;
    const LdgCorner *corners = shape->corners.data;
    const uint32_t *sizes = shape->sizes.data;
    for (uint32_t i = 0; i < shape->sizes.count; corners += sizes[i++])
        if (!(one_way ? add_upward_edges : add_piece)(world, piece, corners, sizes[i]))
            return false;
    return true;
}

bool ldg_world_add(LdgWorld *world, LdgId id, uint32_t item, LdgCollision collision,
                   const LdgPoint *outline, uint32_t count)
{
    if (collision == LDG_COLLISION_NONE)
        return true;
    LdgPiece piece = {.id = id, .item = item, .collision = (uint8_t)collision};
    LdgPiece top = {
        .id = id, .item = item, .collision = LDG_COLLISION_ONE_WAY, .tops_ladder = true};
    return add_shape(world, piece, outline, count) &&
           (collision != LDG_COLLISION_LADDER || add_shape(world, top, outline, count));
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

bool ldg_world_finish(LdgWorld *world)
{
    ldg_shape_release(&world->shape, &world->allocator);
    for (uint32_t i = 0; i < world->pieces.count; i++) {
        world->has_hazards |= ldg_world_piece(world, i)->collision == LDG_COLLISION_HAZARD;
        world->has_ladders |= ldg_world_piece(world, i)->collision == LDG_COLLISION_LADDER;
    }
    return world->pieces.count == 0 ||
           ldg_box_tree_build(&world->tree, &ldg_world_piece(world, 0)->bounds, sizeof(LdgPiece),
                              world->pieces.count, &world->allocator);
}

void ldg_world_free(LdgWorld *world)
{
    if (!world)
        return;
    LdgAllocator allocator = world->allocator;
    ldg_shape_release(&world->shape, &allocator);
    ldg_box_tree_release(&world->tree, &allocator);
    ldg_array_release(&world->pieces, &allocator);
    ldg_array_release(&world->points, &allocator);
    ldg_release(&allocator, world);
}
