#include "snap_geometry.h"

#include "plane.h"

static LdgPair heading(LdgAngle angle)
{
    return (LdgPair){(double)ldg_cosine(angle) / LDG_SINE_ONE,
                     (double)ldg_sine(angle) / LDG_SINE_ONE};
}

static double cross(LdgPair a, LdgPair b)
{
    return a.x * b.y - a.y * b.x;
}

static LdgFixed nearest_line(LdgFixed value, LdgFixed grid)
{
    return ldg_nearest_fixed(round((double)value / grid) * grid);
}

LdgSnap ldg_snap_to_grid(const LdgSnapRules *rules, LdgPoint place)
{
    if (rules->grid <= 0)
        return (LdgSnap){LDG_SNAPPED_NOT, place};
    LdgPoint node = {nearest_line(place.x, rules->grid), nearest_line(place.y, rules->grid)};
    if (!rules->on_rail)
        return (LdgSnap){LDG_SNAPPED_TO_GRID, node};

    /* To the lines that the rail crosses more squarely. */
    LdgPair rail = heading(rules->rail), move = ldg_pair_between(place, node);
    double length = fabs(rail.x) >= fabs(rail.y) ? move.x / rail.x : move.y / rail.y;
    return (LdgSnap){LDG_SNAPPED_TO_GRID, ldg_point_along(place, rail, length)};
}

bool ldg_snap_is_better(LdgSnap a, LdgPoint a_from, LdgSnap b, LdgPoint b_from)
{
    if (a.kind != b.kind)
        return a.kind > b.kind;
    return ldg_point_distance(a_from, a.place) < ldg_point_distance(b_from, b.place);
}

static void offer(LdgSnap snap, LdgPoint place, LdgSnap *best)
{
    if (ldg_snap_is_better(snap, place, *best, place))
        *best = snap;
}

static void try_vertex(const LdgSnapRules *rules, LdgPoint place, LdgPoint vertex, LdgSnap *best)
{
    if (ldg_point_distance(place, vertex) > rules->reach)
        return;
    if (rules->on_rail) {
        LdgPair rail = heading(rules->rail);
        vertex = ldg_point_along(place, rail, ldg_pair_dot(ldg_pair_between(place, vertex), rail));
    }
    offer((LdgSnap){LDG_SNAPPED_TO_VERTEX, vertex}, place, best);
}

static void try_edge(const LdgSnapRules *rules, LdgPoint place, LdgPoint from, LdgPoint to,
                     LdgSnap *best)
{
    LdgPair edge = ldg_pair_between(from, to), offset = ldg_pair_between(from, place),
            rail = heading(rules->rail);
    double whole = rules->on_rail ? cross(edge, rail) : ldg_pair_dot(edge, edge);
    if (fabs(whole) < 1)
        return;
    double share = (rules->on_rail ? cross(offset, rail) : ldg_pair_dot(offset, edge)) / whole;
    if (share < 0 || share > 1)
        return;
    LdgPoint foot = ldg_point_along(from, edge, share);
    if (ldg_point_distance(place, foot) > rules->reach)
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
    LdgPair move = ldg_pair_between(from, place);
    double turn = atan2(move.y, move.x) * 180 * LDG_DEGREE / G_PI;
    *angle = (LdgAngle)lround(turn / step) * step;
    LdgPair rail = heading(*angle);
    return ldg_point_along(from, rail, ldg_pair_dot(move, rail));
}
