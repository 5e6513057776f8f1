#include "knots.h"

#include "item_geometry.h"

LdgKnot ldg_polygon_knot(const LdgPolygonItem *polygon, uint32_t index)
{
    index %= polygon->point_count;
    return (LdgKnot){
        .point = polygon->points[index],
        .bend = polygon->bends ? polygon->bends[index] : (LdgPoint){0, 0},
        .round = polygon->rounds ? polygon->rounds[index] : 0,
        .color = polygon->colors ? polygon->colors[index] : polygon->color,
        .uv = polygon->uvs ? polygon->uvs[index] : (LdgUv){0, 0},
    };
}

GArray *ldg_polygon_list_knots(const LdgPolygonItem *polygon)
{
    GArray *knots = g_array_new(false, false, sizeof(LdgKnot));
    g_array_set_size(knots, polygon->point_count);
    for (uint32_t i = 0; i < polygon->point_count; i++)
        ldg_knots_in(knots)[i] = ldg_polygon_knot(polygon, i);
    return knots;
}

void ldg_polygon_set_knots(LdgPolygonItem *polygon, const GArray *knots)
{
    const LdgKnot *knot = ldg_knots_in(knots);
    uint32_t count = polygon->point_count = knots->len;
    bool bent = false, rounded = false, painted = false, mapped = polygon->uvs != NULL;
    for (uint32_t i = 0; i < count; i++) {
        bent |= ldg_knot_is_bent(knot[i]);
        rounded |= knot[i].round > 0;
        painted |= knot[i].color != knot[0].color;
    }
    if (!painted)
        polygon->color = knot[0].color;
    polygon->points = g_renew(LdgPoint, polygon->points, count);
    polygon->bends = g_renew(LdgPoint, polygon->bends, bent ? count : 0);
    polygon->rounds = g_renew(LdgFixed, polygon->rounds, rounded ? count : 0);
    polygon->colors = g_renew(LdgColor, polygon->colors, painted ? count : 0);
    polygon->uvs = g_renew(LdgUv, polygon->uvs, mapped ? count : 0);
    for (uint32_t i = 0; i < count; i++) {
        polygon->points[i] = knot[i].point;
        if (bent)
            polygon->bends[i] = knot[i].bend;
        if (rounded)
            polygon->rounds[i] = knot[i].round;
        if (painted)
            polygon->colors[i] = knot[i].color;
        if (mapped)
            polygon->uvs[i] = knot[i].uv;
    }
}

static int32_t between(double from, double to, double share)
{
    return (int32_t)lround(from + (to - from) * share);
}

LdgColor ldg_color_between(LdgColor from, LdgColor to, double share)
{
    LdgColor color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= (LdgColor)between(from >> shift & 0xff, to >> shift & 0xff, share) << shift;
    return color;
}

LdgKnot ldg_knot_between(LdgKnot from, LdgKnot to, double along)
{
    LdgPair way = ldg_pair_between(from.point, to.point);
    way.x += 4 * (1 - along) * from.bend.x;
    way.y += 4 * (1 - along) * from.bend.y;
    return (LdgKnot){
        .point = ldg_point_along(from.point, way, along),
        .color = ldg_color_between(from.color, to.color, along),
        .uv = {between(from.uv.u, to.uv.u, along), between(from.uv.v, to.uv.v, along)},
    };
}

LdgPoint ldg_bend_of_part(LdgPoint bend, double part)
{
    return ldg_point_along((LdgPoint){0, 0}, (LdgPair){bend.x, bend.y}, part * part);
}

void ldg_knots_split_edge(GArray *knots, uint32_t index, double along)
{
    LdgKnot *from = &ldg_knots_in(knots)[index];
    LdgKnot added = ldg_knot_between(*from, ldg_knots_in(knots)[(index + 1) % knots->len], along);
    added.bend = ldg_bend_of_part(from->bend, 1 - along);
    from->bend = ldg_bend_of_part(from->bend, along);
    g_array_insert_val(knots, index + 1, added);
}

LdgPair ldg_edge_heading(LdgPoint end, LdgPoint other_end, LdgPoint bend)
{
    LdgPair way = ldg_pair_between(end, other_end);
    return (LdgPair){way.x + 4.0 * bend.x, way.y + 4.0 * bend.y};
}

/* As curve.c shares an edge out. */
static double room_towards(LdgKnot corner, LdgKnot other)
{
    return ldg_point_distance(corner.point, other.point) / (other.round > 0 ? 2 : 1);
}

double ldg_knot_room(LdgKnot before, LdgKnot corner, LdgKnot after)
{
    return fmin(room_towards(corner, before), room_towards(corner, after));
}

double ldg_knot_largest_round(LdgKnot before, LdgKnot corner, LdgKnot after)
{
    LdgPair back = ldg_edge_heading(corner.point, before.point, before.bend);
    LdgPair on = ldg_edge_heading(corner.point, after.point, corner.bend);
    double angle = atan2(fabs(back.x * on.y - back.y * on.x), ldg_pair_dot(back, on));
    return angle < G_PI - 0.001 ? ldg_knot_room(before, corner, after) * tan(angle / 2) : 0;
}

static double mean_scale(const LdgItem *item)
{
    double product = fabs((double)item->transform.scale_x * item->transform.scale_y);
    return fmax(sqrt(product), 1) / LDG_SCALE_ONE;
}

static LdgKnot carry(const LdgItem *item, LdgKnot knot, LdgPoint (*map)(const LdgItem *, LdgPoint),
                     double scale)
{
    LdgPoint point = map(item, knot.point);
    if (ldg_knot_is_bent(knot))
        knot.bend = ldg_point_minus(map(item, ldg_point_plus(knot.point, knot.bend)), point);
    knot.point = point;
    knot.round = ldg_nearest_fixed(knot.round * scale);
    return knot;
}

LdgKnot ldg_knot_to_world(const LdgItem *item, LdgKnot knot)
{
    return carry(item, knot, ldg_item_to_world, mean_scale(item));
}

LdgKnot ldg_knot_from_world(const LdgItem *item, LdgKnot knot)
{
    return carry(item, knot, ldg_item_from_world, 1 / mean_scale(item));
}
