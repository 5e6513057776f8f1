#include "shape.h"

#include "fixed.h"

#include <string.h>

typedef struct Cutter Cutter;
struct Cutter {
    LdgShape *shape;
    const LdgAllocator *allocator;
    const LdgPoint *outline;
    uint32_t count;
    /* Makes parts of a clockwise loop that does not cross itself. It may change the corners. */
    bool (*cut_loop)(const Cutter *cutter, LdgCorner *loop, uint32_t count);
};

static bool add_part(const Cutter *cutter, LdgCorner *corners, uint32_t count)
{
    LdgShape *shape = cutter->shape;
    LdgCorner *added = ldg_array_extend(&shape->corners, cutter->allocator, count, sizeof *added);
    uint32_t *size = ldg_array_extend(&shape->sizes, cutter->allocator, 1, sizeof *size);
    if (!added || !size)
        return false;
    memcpy(added, corners, count * sizeof *added);
    *size = count;
    return true;
}

/* ---- Triangles, by clipping ears ---- */

typedef struct {
    uint32_t before, after;
    bool refused; /* no ear, and that holds until a neighbour is clipped */
} RingNode;

static int64_t turn_at(const LdgCorner *loop, const RingNode *ring, uint32_t at)
{
    return ldg_turn(loop[ring[at].before].place, loop[at].place, loop[ring[at].after].place);
}

static bool is_ear(const LdgCorner *loop, const RingNode *ring, uint32_t at)
{
    LdgPoint a = loop[ring[at].before].place, b = loop[at].place, c = loop[ring[at].after].place;
    if (ldg_turn(a, b, c) <= 0)
        return false;
    LdgBox bounds = ldg_box_union(ldg_box_between(a, b), ldg_box_between(b, c));
    for (uint32_t i = ring[ring[at].after].after; i != ring[at].before; i = ring[i].after) {
        LdgPoint p = loop[i].place;
        if (!ldg_boxes_meet(bounds, ldg_box_between(p, p)) || ldg_point_equal(p, a) ||
            ldg_point_equal(p, c))
            continue;
        if (ldg_turn(a, b, p) >= 0 && ldg_turn(b, c, p) >= 0 && ldg_turn(c, a, p) >= 0 &&
            turn_at(loop, ring, i) <= 0)
            return false;
    }
    return true;
}

/* A loop that only touches itself can be left without an ear. Then a corner without area goes, or
 * failing that any. */
static uint32_t choose_ear(const LdgCorner *loop, RingNode *ring, uint32_t first, uint32_t count)
{
    uint32_t at = first;
    for (uint32_t i = 0; i < count; i++, at = ring[at].after) {
        if (!ring[at].refused && is_ear(loop, ring, at))
            return at;
        ring[at].refused = true;
    }
    for (uint32_t i = 0; i < count; i++, at = ring[at].after)
        if (turn_at(loop, ring, at) == 0)
            return at;
    return first;
}

static bool add_triangles(const Cutter *cutter, LdgCorner *loop, uint32_t count)
{
    cutter->shape->ring.count = 0;
    RingNode *ring = ldg_array_extend(&cutter->shape->ring, cutter->allocator, count, sizeof *ring);
    if (!ring)
        return false;
    for (uint32_t i = 0; i < count; i++)
        ring[i] = (RingNode){(i + count - 1) % count, (i + 1) % count, false};

    for (uint32_t at = 1, left = count; left >= 3; left--) {
        at = choose_ear(loop, ring, at, left);
        uint32_t before = ring[at].before, after = ring[at].after;
        LdgCorner triangle[3] = {loop[before], loop[at], loop[after]};
        if (turn_at(loop, ring, at) > 0 && !add_part(cutter, triangle, 3))
            return false;
        ring[before] = (RingNode){ring[before].before, after, false};
        ring[after] = (RingNode){before, ring[after].after, false};
        at = ring[after].after; /* skipping one keeps the triangles short, where a fan would not */
    }
    return true;
}

/* ---- Convex pieces ---- */

static uint32_t drop_straight_corners(LdgCorner *loop, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (kept >= 2 && !ldg_turn(loop[kept - 2].place, loop[kept - 1].place, loop[i].place))
            kept--;
        loop[kept++] = loop[i];
    }
    while (kept >= 3) {
        if (!ldg_turn(loop[kept - 2].place, loop[kept - 1].place, loop[0].place))
            kept--;
        else if (!ldg_turn(loop[kept - 1].place, loop[0].place, loop[1].place))
            loop[0] = loop[--kept];
        else
            return kept;
    }
    return 0;
}

static bool add_convex_pieces(const Cutter *cutter, LdgCorner *loop, uint32_t count)
{
    count = drop_straight_corners(loop, count);
    bool whole = count <= LDG_MAX_PIECE_POINTS;
    for (uint32_t i = 0; whole && i < count; i++)
        for (uint32_t j = 2; j < count; j++)
            whole = whole && ldg_turn(loop[i].place, loop[(i + 1) % count].place,
                                      loop[(i + j) % count].place) > 0;
    return count == 0 || (whole ? add_part : add_triangles)(cutter, loop, count);
}

/* ---- Loops, by cutting the outline where it crosses itself ---- */

/* 1 if clockwise, -1 if not, 0 without area. The sum may wrap on the way, but its result fits. */
static int winding(const LdgCorner *loop, uint32_t count)
{
    uint64_t sum = 0;
    for (uint32_t i = 2; i < count; i++)
        sum += (uint64_t)ldg_turn(loop[0].place, loop[i - 1].place, loop[i].place);
    return sum == 0 ? 0 : sum <= INT64_MAX ? 1 : -1;
}

/* Takes the corners from `first` on off the path, and cuts the loop that they make with `joint`. */
static bool close_loop(const Cutter *cutter, uint32_t first, LdgCorner joint)
{
    LdgShape *shape = cutter->shape;
    uint32_t count = 0, taken = shape->path.count - first;
    const LdgCorner *path = (const LdgCorner *)shape->path.data + first;
    shape->path.count = first;
    shape->loop.count = 0;
    LdgCorner *loop = ldg_array_extend(&shape->loop, cutter->allocator, taken + 1, sizeof *loop);
    if (!loop)
        return false;
    loop[count++] = joint;
    for (uint32_t i = 0; i < taken; i++)
        if (!ldg_point_equal(path[i].place, loop[count - 1].place))
            loop[count++] = path[i];
    count -= count > 1 && ldg_point_equal(loop[count - 1].place, joint.place);

    int direction = winding(loop, count);
    for (uint32_t i = 1, j = count - 1; direction < 0 && i < j; i++, j--) {
        LdgCorner swapped = loop[i];
        loop[i] = loop[j];
        loop[j] = swapped;
    }
    return direction == 0 || cutter->cut_loop(cutter, loop, count);
}

static bool push_corner(const Cutter *cutter, LdgCorner corner)
{
    LdgCorner *added = ldg_array_extend(&cutter->shape->path, cutter->allocator, 1, sizeof corner);
    if (added)
        *added = corner;
    return added != NULL;
}

/* How far along from `a` to `b` the edge from `c` to `d` crosses, out of INT32_MAX; or -1. */
static int32_t find_crossing(LdgPoint a, LdgPoint b, LdgPoint c, LdgPoint d)
{
    if (!ldg_boxes_meet(ldg_box_between(a, b), ldg_box_between(c, d)) || ldg_point_equal(a, c) ||
        ldg_point_equal(a, d) || ldg_point_equal(b, c) || ldg_point_equal(b, d))
        return -1;
    int64_t at_a = ldg_turn(c, d, a), at_b = ldg_turn(c, d, b);
    if ((at_a > 0) == (at_b > 0) || (ldg_turn(a, b, c) > 0) == (ldg_turn(a, b, d) > 0))
        return -1;
    return at_a > 0 ? ldg_portion(INT32_MAX, at_a, at_a - at_b)
                    : ldg_portion(INT32_MAX, -at_a, at_b - at_a);
}

static int32_t blend(int32_t from, int32_t to, int32_t along)
{
    return (int32_t)(from + ((int64_t)to - from) * along / INT32_MAX);
}

/* Cuts off each loop that the edge from the path's end to `to` closes, nearest first. */
static bool cut_crossings(const Cutter *cutter, uint32_t edge, LdgPoint to)
{
    for (;;) {
        const LdgCorner *path = cutter->shape->path.data;
        uint32_t last = cutter->shape->path.count - 1, crossed = 0;
        int32_t nearest = -1;
        for (uint32_t i = 1; i < last; i++) {
            int32_t along = find_crossing(path[last].place, to, path[i - 1].place, path[i].place);
            if (along >= 0 && (nearest < 0 || along <= nearest)) {
                nearest = along;
                crossed = i;
            }
        }
        if (nearest < 0)
            return true;
        LdgPoint from = path[last].place;
        LdgCorner joint = {
            {blend(from.x, to.x, nearest), blend(from.y, to.y, nearest)},
            edge,
            blend(path[last].from == edge ? path[last].along : 0, LDG_SCALE_ONE, nearest)};
        if (!close_loop(cutter, crossed, joint) || !push_corner(cutter, joint))
            return false;
    }
}

/* Adds a point to the path. One that the path already has closes a loop, unless it is an end of a
 * slit that leads to a hole. */
static bool add_point(const Cutter *cutter, uint32_t index)
{
    LdgCorner corner = {cutter->outline[index], index, 0};
    LdgPoint next = cutter->outline[(index + 1) % cutter->count];
    const LdgCorner *path = cutter->shape->path.data;
    uint32_t count = cutter->shape->path.count;
    for (uint32_t i = count; i-- > 0;) {
        if (!ldg_point_equal(path[i].place, corner.place))
            continue;
        if (i + 1 == count)
            return true;
        LdgPoint before = i ? path[i - 1].place : cutter->outline[cutter->count - 1];
        bool slit = ldg_point_equal(before, next) ||
                    ldg_point_equal(path[i + 1].place, path[count - 1].place);
        if (!slit)
            return close_loop(cutter, i + 1, corner);
    }
    return push_corner(cutter, corner);
}

static bool cut(Cutter cutter)
{
    LdgShape *shape = cutter.shape;
    shape->corners.count = shape->sizes.count = shape->path.count = 0;
    if (cutter.count < 3)
        return true;
    for (uint32_t i = 0; i < cutter.count; i++)
        if (!add_point(&cutter, i) ||
            !cut_crossings(&cutter, i, cutter.outline[(i + 1) % cutter.count]))
            return false;
    return close_loop(&cutter, 1, *(const LdgCorner *)shape->path.data);
}

bool ldg_shape_triangulate(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                           const LdgAllocator *allocator)
{
    return cut((Cutter){shape, allocator, outline, count, add_triangles});
}

bool ldg_shape_cut_convex(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                          const LdgAllocator *allocator)
{
    return cut((Cutter){shape, allocator, outline, count, add_convex_pieces});
}

bool ldg_shape_untangle(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                        const LdgAllocator *allocator)
{
    return cut((Cutter){shape, allocator, outline, count, add_part});
}

void ldg_shape_release(LdgShape *shape, const LdgAllocator *allocator)
{
    ldg_array_release(&shape->corners, allocator);
    ldg_array_release(&shape->sizes, allocator);
    ldg_array_release(&shape->path, allocator);
    ldg_array_release(&shape->loop, allocator);
    ldg_array_release(&shape->ring, allocator);
}
