#include "parts.h"

#include <math.h>
#include <string.h>

/* Dividing drops what is smaller: a square of a hundredth of a pixel. */
#define LEAST_AREA 100

/* The slack draws a sharp corner out into a spike, which is cut off after this much. */
#define LONGEST_SPIKE 50

/* Parts that reach less far into each other only abut, and overlap by rounding. */
#define GRAZE 3

/* A polygon that meets the bounds of more parts is halved first, if it is much larger than they. */
#define CROWD 32

bool ldg_parts_add(LdgParts *parts, const LdgExact *points, uint32_t count, uint32_t item,
                   uint32_t receiver, const LdgAllocator *allocator)
{
    double area = ldg_convex_area(points, count);
    if (area > -0.5 && area < 0.5)
        return true;
    uint32_t first = parts->points.count;
    LdgExact *added = ldg_array_extend(&parts->points, allocator, count, sizeof *added);
    LdgPart *part = added ? ldg_array_extend(&parts->parts, allocator, 1, sizeof *part) : NULL;
    if (!part)
        return false;
    for (uint32_t i = 0; i < count; i++)
        added[i] = points[area > 0 ? i : count - 1 - i];
    LdgBox bounds = ldg_box_grow(ldg_convex_bounds(points, count), LDG_PART_SLACK, LDG_PART_SLACK);
    *part = (LdgPart){bounds, first, count, item, receiver};
    return true;
}

bool ldg_parts_plant(LdgParts *parts, const LdgAllocator *allocator)
{
    ldg_box_tree_release(&parts->tree, allocator);
    return ldg_box_tree_build(&parts->tree, parts->parts.data, sizeof(LdgPart), parts->parts.count,
                              allocator);
}

void ldg_parts_release(LdgParts *parts, const LdgAllocator *allocator)
{
    ldg_array_release(&parts->parts, allocator);
    ldg_array_release(&parts->points, allocator);
    ldg_box_tree_release(&parts->tree, allocator);
}

const LdgPart *ldg_parts_next(const LdgParts *parts, LdgBox box, uint32_t *cursor)
{
    uint32_t index = ldg_box_tree_next(&parts->tree, box, cursor);
    return index == LDG_NO_INDEX ? NULL : (const LdgPart *)parts->parts.data + index;
}

static void copy_convex(LdgConvex *to, const LdgConvex *from)
{
    to->count = from->count;
    memcpy(to->points, from->points, from->count * sizeof *from->points);
}

/* Whether an edge of the first polygon, moved out by `slack`, has all the others' corners outside.
 */
static bool shuts_out(const LdgExact *points, uint32_t count, const LdgExact *others,
                      uint32_t other_count, double slack)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgExact from = points[(i ? i : count) - 1];
        double x = points[i].x - from.x, y = points[i].y - from.y;
        double least = -slack * fabs(slack) * (x * x + y * y);
        uint32_t outside = 0;
        for (; outside < other_count; outside++) {
            double turn = x * (others[outside].y - from.y) - y * (others[outside].x - from.x);
            if (turn * fabs(turn) >= least)
                break;
        }
        if (outside == other_count)
            return true;
    }
    return false;
}

bool ldg_part_meets(const LdgParts *parts, const LdgPart *part, LdgBox box)
{
    LdgConvex quad;
    ldg_convex_of_box(&quad, box);
    return !shuts_out(ldg_part_points(parts, part), part->point_count, quad.points, 4,
                      LDG_PART_SLACK);
}

const LdgPart *ldg_parts_find(const LdgParts *parts, uint32_t item, LdgPoint point, int64_t *work)
{
    LdgExact place = ldg_exact(point);
    const LdgPart *winner = NULL;
    uint32_t cursor = 0, near = 0;
    for (const LdgPart *part;
         (part = ldg_parts_next(parts, ldg_box_between(point, point), &cursor)); near++)
        if (part->item == item && (!winner || part > winner) &&
            !shuts_out(ldg_part_points(parts, part), part->point_count, &place, 1, LDG_PART_SLACK))
            winner = part;
    if (work)
        *work -= (int64_t)LDG_FIND_WORK * near;
    return winner;
}

/* ---- Dividing ---- */

typedef struct {
    const LdgParts *parts;
    uint32_t item, beneath;
    LdgVisitor *visitor;
    const LdgPart *picked; /* if not NULL, only what later parts leave of this is visited */
} Division;

/* The latest part before `limit` that meets a polygon, or NULL. Counts those that are near. */
static const LdgPart *find_top(const Division *division, const LdgConvex *convex, LdgBox box,
                               const LdgPart *limit, uint32_t *near)
{
    const LdgPart *top = division->picked;
    double slack = top ? -GRAZE : LDG_PART_SLACK;
    uint32_t cursor = 0;
    for (const LdgPart *part; (part = ldg_parts_next(division->parts, box, &cursor)); ++*near) {
        if (part->item != division->item || (limit && part >= limit) || (top && part <= top))
            continue;
        const LdgExact *points = ldg_part_points(division->parts, part);
        division->visitor->work -= part->point_count + convex->count;
        if (!shuts_out(points, part->point_count, convex->points, convex->count, slack) &&
            !shuts_out(convex->points, convex->count, points, part->point_count, slack))
            top = part;
    }
    division->visitor->work -= (int64_t)LDG_FIND_WORK * (*near + convex->count);
    return top;
}

static int64_t girth_of(LdgBox box)
{
    return (int64_t)box.right - box.left + box.bottom - box.top;
}

static LdgLine halving_line(LdgBox box)
{
    return (int64_t)box.right - box.left > (int64_t)box.bottom - box.top
               ? (LdgLine){1, 0, ((double)box.left + box.right) / 2}
               : (LdgLine){0, 1, ((double)box.top + box.bottom) / 2};
}

static bool divide(const Division *division, LdgConvex *convex, const LdgPart *limit);

/* Leaves the larger of the two in `kept`. As only the smaller is divided at once, each call is on
 * half the area at most, and the stack stays shallow however many parts there are. */
static bool divide_smaller(const Division *division, LdgConvex *kept, LdgConvex *other,
                           const LdgPart *limit)
{
    if (ldg_convex_area(other->points, other->count) <= ldg_convex_area(kept->points, kept->count))
        return divide(division, other, limit);
    bool goes_on = divide(division, kept, limit);
    copy_convex(kept, other);
    return goes_on;
}

/* Visits what lies in `top`, and leaves in `convex` the largest piece of the rest. */
static bool take_out(const Division *division, LdgConvex *convex, const LdgPart *top)
{
    LdgConvex inside, outside;
    copy_convex(&inside, convex);
    convex->count = 0;
    const LdgExact *points = ldg_part_points(division->parts, top);
    LdgBox box = ldg_box_grow(top->bounds, LONGEST_SPIKE, LONGEST_SPIKE);
    const LdgLine sides[] = {
        {1, 0, box.left}, {0, 1, box.top}, {-1, 0, -box.right}, {0, -1, -box.bottom}};
    for (uint32_t i = 0, count = top->point_count; i < count + 4 && inside.count > 0; i++) {
        division->visitor->work -= inside.count;
        LdgLine line =
            i < count ? ldg_line_through(points[(i ? i : count) - 1], points[i]) : sides[i - count];
        line.offset -= i < count && !division->picked ? LDG_PART_SLACK : 0;
        ldg_convex_cut(&inside, line, &outside);
        if (outside.count > 0 && !divide_smaller(division, convex, &outside, top))
            return false;
    }
    return inside.count == 0 || division->picked ||
           division->visitor->take(division->visitor, &inside, top->receiver);
}

static bool halve(const Division *division, LdgConvex *convex, LdgBox box, const LdgPart *limit)
{
    LdgConvex half;
    ldg_convex_cut(convex, halving_line(box), &half);
    return divide_smaller(division, convex, &half, limit);
}

static bool divide(const Division *division, LdgConvex *convex, const LdgPart *limit)
{
    while (ldg_convex_area(convex->points, convex->count) >= LEAST_AREA) {
        LdgBox box = ldg_convex_bounds(convex->points, convex->count);
        uint32_t near = 0;
        const LdgPart *top = find_top(division, convex, box, limit, &near);
        if (division->visitor->work < 0)
            return false;
        if (top == division->picked)
            return division->visitor->take(division->visitor, convex, division->beneath);
        bool is_crowded = near > CROWD && girth_of(box) > 2 * girth_of(top->bounds);
        if (!(is_crowded ? halve(division, convex, box, limit) : take_out(division, convex, top)))
            return false;
        limit = is_crowded ? limit : top;
    }
    return true;
}

bool ldg_parts_divide(const LdgParts *parts, uint32_t item, uint32_t beneath, LdgConvex *convex,
                      LdgVisitor *visitor)
{
    return divide(&(Division){parts, item, beneath, visitor, NULL}, convex, NULL);
}

/* A receiver of LDG_NO_INDEX clips to every part, and leaves the pieces undivided. */
bool ldg_parts_pick(const LdgParts *parts, uint32_t item, uint32_t receiver,
                    const LdgConvex *within, LdgVisitor *visitor)
{
    LdgBox box = ldg_convex_bounds(within->points, within->count);
    uint32_t cursor = 0;
    for (const LdgPart *part; (part = ldg_parts_next(parts, box, &cursor));) {
        bool is_wanted =
            part->item == item && (receiver == LDG_NO_INDEX || part->receiver == receiver);
        visitor->work -= LDG_FIND_WORK + is_wanted * part->point_count * within->count;
        if (visitor->work < 0)
            return false;
        if (!is_wanted)
            continue;
        LdgConvex common;
        copy_convex(&common, within);
        if (ldg_convex_clip(&common, ldg_part_points(parts, part), part->point_count) &&
            !(receiver == LDG_NO_INDEX
                  ? visitor->take(visitor, &common, part->receiver)
                  : divide(&(Division){parts, item, receiver, visitor, part}, &common, NULL)))
            return false;
    }
    return true;
}

bool ldg_parts_clip(const LdgParts *parts, uint32_t item, const LdgConvex *within,
                    LdgVisitor *visitor)
{
    return ldg_parts_pick(parts, item, LDG_NO_INDEX, within, visitor);
}
