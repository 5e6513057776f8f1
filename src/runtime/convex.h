/* Convex polygons, and cutting them by lines. Nothing here allocates, or affects movement. */
#ifndef LDG_CONVEX_H
#define LDG_CONVEX_H

#include "ledgework_types.h"

/* A cut that would give more corners leaves out the last. */
#define LDG_CONVEX_POINTS 40

/* A point that is not rounded, in thousandths of a pixel. */
typedef struct {
    double x, y;
} LdgExact;

/* Clockwise on screen. It has no corners, or at least three. */
typedef struct {
    uint32_t count;
    LdgExact points[LDG_CONVEX_POINTS];
} LdgConvex;

/* The line where x * X + y * Y = offset. (x, y) is of unit length, and points to its inside. */
typedef struct {
    double x, y, offset;
} LdgLine;

static inline LdgExact ldg_exact(LdgPoint point)
{
    return (LdgExact){point.x, point.y};
}

/* Twice the area of a triangle, and negative for an anticlockwise one. */
static inline double ldg_exact_turn(LdgExact a, LdgExact b, LdgExact c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Negative outside. */
static inline double ldg_line_depth(LdgLine line, LdgExact point)
{
    return line.x * point.x + line.y * point.y - line.offset;
}

/* Its inside is that of a clockwise polygon with this edge. All lies on one without length. */
LdgLine ldg_line_through(LdgExact from, LdgExact to);

void ldg_convex_of_box(LdgConvex *convex, LdgBox box);

/* Keeps what is inside the line, and gives the rest to `outside` unless that is NULL. Both get the
 * very same new corners, as does a neighbour that shares the edge which is cut. */
void ldg_convex_cut(LdgConvex *convex, LdgLine line, LdgConvex *outside);

/* Keeps what lies in another convex polygon. Returns whether anything does. */
bool ldg_convex_clip(LdgConvex *convex, const LdgExact *points, uint32_t count);

/* These take the corners of any convex polygon. The area is negative for an anticlockwise one, and
 * the bounds are rounded outwards and held to twice the world. */
double ldg_convex_area(const LdgExact *points, uint32_t count);
LdgBox ldg_convex_bounds(const LdgExact *points, uint32_t count);

/* The place in it that is nearest to `point`: that itself, if it is inside. */
LdgExact ldg_convex_nearest(const LdgExact *points, uint32_t count, LdgExact point);

double ldg_exact_distance(LdgExact a, LdgExact b);

/* Where a depth that changes evenly along an edge is 0. The two depths differ. */
LdgExact ldg_exact_crossing(LdgExact from, double from_depth, LdgExact to, double to_depth);

#endif
