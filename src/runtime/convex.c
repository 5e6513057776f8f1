#include "convex.h"

#include "fixed.h"

#include <math.h>
#include <string.h>

/* A corner this near to a line is on it, so no cut leaves an edge too short to have a direction. */
#define ON_LINE 0.01

double ldg_exact_distance(LdgExact a, LdgExact b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

LdgLine ldg_line_through(LdgExact from, LdgExact to)
{
    double length = ldg_exact_distance(from, to);
    if (length == 0)
        return (LdgLine){0, 0, 0};
    double x = (from.y - to.y) / length, y = (to.x - from.x) / length;
    return (LdgLine){x, y, x * from.x + y * from.y};
}

void ldg_convex_of_box(LdgConvex *convex, LdgBox box)
{
    convex->count = box.left < box.right && box.top < box.bottom ? 4 : 0;
    convex->points[0] = (LdgExact){box.left, box.top};
    convex->points[1] = (LdgExact){box.right, box.top};
    convex->points[2] = (LdgExact){box.right, box.bottom};
    convex->points[3] = (LdgExact){box.left, box.bottom};
}

static void add_corner(LdgConvex *convex, LdgExact point)
{
    if (convex && convex->count < LDG_CONVEX_POINTS)
        convex->points[convex->count++] = point;
}

/* Always from the inside end, so that it does not matter which way the edge runs. */
LdgExact ldg_exact_crossing(LdgExact from, double from_depth, LdgExact to, double to_depth)
{
    LdgExact in = from_depth > to_depth ? from : to, out = from_depth > to_depth ? to : from;
    double share = (from_depth > to_depth ? from_depth : to_depth) / fabs(from_depth - to_depth);
    return (LdgExact){in.x + (out.x - in.x) * share, in.y + (out.y - in.y) * share};
}

void ldg_convex_cut(LdgConvex *convex, LdgLine line, LdgConvex *outside)
{
    double depths[LDG_CONVEX_POINTS];
    uint32_t count = convex->count;
    bool has_inside = false, has_outside = false;
    for (uint32_t i = 0; i < count; i++) {
        double depth = ldg_line_depth(line, convex->points[i]);
        depths[i] = fabs(depth) < ON_LINE ? 0 : depth;
        has_inside |= depths[i] > 0;
        has_outside |= depths[i] < 0;
    }
    if (outside)
        outside->count = 0;
    if (!has_outside)
        return;
    LdgExact points[LDG_CONVEX_POINTS];
    memcpy(points, convex->points, count * sizeof *points);
    convex->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        if (depths[i] >= 0 && has_inside)
            add_corner(convex, points[i]);
        if (depths[i] <= 0)
            add_corner(outside, points[i]);
        if (depths[i] * depths[next] < 0) {
            LdgExact crossing =
                ldg_exact_crossing(points[i], depths[i], points[next], depths[next]);
            add_corner(convex, crossing);
            add_corner(outside, crossing);
        }
    }
}

bool ldg_convex_clip(LdgConvex *convex, const LdgExact *points, uint32_t count)
{
    for (uint32_t i = 0, before = count - 1; i < count && convex->count > 0; before = i++)
        ldg_convex_cut(convex, ldg_line_through(points[before], points[i]), NULL);
    return convex->count > 0;
}

double ldg_convex_area(const LdgExact *points, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 2; i < count; i++)
        sum += ldg_exact_turn(points[0], points[i - 1], points[i]);
    return sum / 2;
}

LdgBox ldg_convex_bounds(const LdgExact *points, uint32_t count)
{
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint near = {
            ldg_clamp((int64_t)points[i].x, -2 * LDG_WORLD_EXTENT, 2 * LDG_WORLD_EXTENT),
            ldg_clamp((int64_t)points[i].y, -2 * LDG_WORLD_EXTENT, 2 * LDG_WORLD_EXTENT)};
        LdgBox box = {near.x - (points[i].x < near.x), near.y - (points[i].y < near.y),
                      near.x + (points[i].x > near.x), near.y + (points[i].y > near.y)};
        bounds = ldg_box_union(bounds, box);
    }
    return bounds;
}

LdgExact ldg_convex_nearest(const LdgExact *points, uint32_t count, LdgExact point)
{
    LdgExact nearest = point;
    double least = -1;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        LdgExact from = points[before], to = points[i];
        if (ldg_exact_turn(from, to, point) >= 0)
            continue;
        double x = to.x - from.x, y = to.y - from.y;
        double share = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        LdgExact place = {from.x + x * share, from.y + y * share};
        x = place.x - point.x;
        y = place.y - point.y;
        if (least < 0 || x * x + y * y < least) {
            least = x * x + y * y;
            nearest = place;
        }
    }
    return nearest;
}
