#include "tops.h"

#include <math.h>

#define LEVEL 20    /* nearer than this is the same height */
#define HEADROOM 50 /* a top is buried if a solid holds the point so far above it */

LdgTopSearch ldg_top_search(LdgScene scene, const LdgMovement *movement, int64_t work)
{
    double rise = ldg_sine(movement->max_slope), run = ldg_max(ldg_cosine(movement->max_slope), 1);
    return (LdgTopSearch){scene, rise / run + 1e-4, work};
}

static const LdgPiece *next_piece(LdgTopSearch *search, LdgBox box, uint32_t *cursor)
{
    const LdgWorld *world = search->scene.world;
    while (search->work-- > 0) {
        uint32_t index = ldg_box_tree_next(&world->tree, box, cursor);
        if (index == LDG_NO_INDEX)
            break;
        const LdgPiece *piece = ldg_world_piece(world, index);
        search->work -= piece->point_count / 4;
        if (ldg_piece_is_firm(piece) && !ldg_is_switched_off(search->scene.switched_off, piece))
            return piece;
    }
    return NULL;
}

static bool find_top_of(const LdgTopSearch *search, const LdgPiece *piece, LdgFixed x, LdgTop *top)
{
    const LdgPoint *points = ldg_piece_points(search->scene.world, piece);
    for (uint32_t i = 0; i + 1 < piece->point_count; i++) {
        LdgPoint a = points[i], b = points[i + 1];
        if (x < a.x || x > b.x || a.x == b.x)
            continue;
        double slope = ((double)b.y - a.y) / ((double)b.x - a.x);
        *top = (LdgTop){piece, {x, (LdgFixed)floor(a.y + slope * ((double)x - a.x) + 0.5)}, slope};
        if (fabs(slope) <= search->steepest)
            return true;
    }
    return false;
}

static bool lies_over(const LdgTop *top, const LdgTop *other)
{
    if (ldg_abs(top->point.y - other->point.y) > LEVEL)
        return top->point.y < other->point.y;
    if (top->piece->tops_ladder != other->piece->tops_ladder)
        return other->piece->tops_ladder;
    return top->piece->item > other->piece->item;
}

static bool is_in_solid(LdgTopSearch *search, LdgPoint point)
{
    uint32_t cursor = 0;
    for (const LdgPiece *piece;
         (piece = next_piece(search, ldg_box_between(point, point), &cursor));) {
        const LdgPoint *points = ldg_piece_points(search->scene.world, piece);
        uint32_t count = piece->point_count, i = 0;
        while (i < count && ldg_turn(points[i], points[(i + 1) % count], point) >= 0)
            i++;
        if (i == count && piece->collision == LDG_COLLISION_SOLID)
            return true;
    }
    return false;
}

bool ldg_find_top(LdgTopSearch *search, LdgPoint near, LdgFixed reach, LdgTop *top)
{
    LdgBox box = ldg_box_grow(ldg_box_between(near, near), 0, reach);
    uint32_t cursor = 0;
    top->piece = NULL;
    for (const LdgPiece *piece; (piece = next_piece(search, box, &cursor));) {
        LdgTop found;
        if (find_top_of(search, piece, near.x, &found) && found.point.y >= box.top &&
            found.point.y <= box.bottom && (!top->piece || lies_over(&found, top)))
            *top = found;
    }
    return top->piece && !is_in_solid(search, (LdgPoint){near.x, top->point.y - HEADROOM}) &&
           search->work > 0;
}
