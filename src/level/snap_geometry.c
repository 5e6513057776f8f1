#include "snap_geometry.h"

#include "fixed.h"

#include <glib.h>
#include <math.h>

typedef struct {
    double x, y;
} Vector;

static Vector between(LdgPoint from, LdgPoint to)
{
    return (Vector){(double)to.x - from.x, (double)to.y - from.y};
}

static Vector heading(LdgAngle angle)
{
    return (Vector){(double)ldg_cosine(angle) / LDG_SINE_ONE,
                    (double)ldg_sine(angle) / LDG_SINE_ONE};
}

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y;
}

static double cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

static double distance(LdgPoint a, LdgPoint b)
{
    Vector move = between(a, b);
    return hypot(move.x, move.y);
}

static LdgFixed in_world(double value)
{
    return (LdgFixed)lround(CLAMP(value, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT));
}

static LdgPoint advance(LdgPoint from, Vector move, double times)
{
    return (LdgPoint){in_world(from.x + move.x * times), in_world(from.y + move.y * times)};
}

static LdgFixed nearest_line(LdgFixed value, LdgFixed grid)
{
    return in_world(round((double)value / grid) * grid);
}

LdgSnap ldg_snap_to_grid(const LdgSnapRules *rules, LdgPoint place)
{
    if (rules->grid <= 0)
        return (LdgSnap){LDG_SNAPPED_NOT, place};
    LdgPoint node = {nearest_line(place.x, rules->grid), nearest_line(place.y, rules->grid)};
    if (!rules->on_rail)
        return (LdgSnap){LDG_SNAPPED_TO_GRID, node};

    /* To the lines that the rail crosses more squarely. */
    Vector rail = heading(rules->rail), move = between(place, node);
    double length = fabs(rail.x) >= fabs(rail.y) ? move.x / rail.x : move.y / rail.y;
    return (LdgSnap){LDG_SNAPPED_TO_GRID, advance(place, rail, length)};
}

bool ldg_snap_is_better(LdgSnap a, LdgPoint a_from, LdgSnap b, LdgPoint b_from)
{
    if (a.kind != b.kind)
        return a.kind > b.kind;
    return distance(a_from, a.place) < distance(b_from, b.place);
}

static void offer(LdgSnap snap, LdgPoint place, LdgSnap *best)
{
    if (ldg_snap_is_better(snap, place, *best, place))
        *best = snap;
}

static void try_vertex(const LdgSnapRules *rules, LdgPoint place, LdgPoint vertex, LdgSnap *best)
{
    if (distance(place, vertex) > rules->reach)
        return;
    if (rules->on_rail) {
        Vector rail = heading(rules->rail);
        vertex = advance(place, rail, dot(between(place, vertex), rail));
    }
    offer((LdgSnap){LDG_SNAPPED_TO_VERTEX, vertex}, place, best);
}

static void try_edge(const LdgSnapRules *rules, LdgPoint place, LdgPoint from, LdgPoint to,
                     LdgSnap *best)
{
    Vector edge = between(from, to), offset = between(from, place), rail = heading(rules->rail);
    double whole = rules->on_rail ? cross(edge, rail) : dot(edge, edge);
    if (fabs(whole) < 1)
        return;
    double share = (rules->on_rail ? cross(offset, rail) : dot(offset, edge)) / whole;
    if (share < 0 || share > 1)
        return;
    LdgPoint foot = advance(from, edge, share);
    if (distance(place, foot) > rules->reach)
        return;
    if (rules->grid > 0 && !rules->on_rail && (from.x == to.x || from.y == to.y)) {
        LdgBox span = ldg_box_between(from, to);
        foot.x = ldg_clamp(nearest_line(foot.x, rules->grid), span.left, span.right);
        foot.y = ldg_clamp(nearest_line(foot.y, rules->grid), span.top, span.bottom);
    }
    offer((LdgSnap){LDG_SNAPPED_TO_EDGE, foot}, place, best);
}

void ldg_snap_to_outline(const LdgSnapRules *rules, LdgPoint place, const LdgPoint *outline,
                         size_t count, LdgSnap *best)
{
    for (size_t i = 0; i < count; i++) {
        if (rules->to_vertices)
            try_vertex(rules, place, outline[i], best);
        if (rules->to_edges)
            try_edge(rules, place, outline[i], outline[(i + 1) % count], best);
    }
}

LdgPoint ldg_snap_to_angle(LdgPoint from, LdgPoint place, LdgAngle step, LdgAngle *angle)
{
    Vector move = between(from, place);
    double turn = atan2(move.y, move.x) * 180 * LDG_DEGREE / G_PI;
    *angle = (LdgAngle)lround(turn / step) * step;
    Vector rail = heading(*angle);
    return advance(from, rail, dot(move, rail));
}
