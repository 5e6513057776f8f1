#include "beads.h"

#include "item_geometry.h"
#include "shape.h"
#include "vertices.h"

#define MOST_BEADS 512 /* about, in one outline */
#define LEAST_LATTICE 256

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? llabs(a) : common_divisor(b, a % b);
}

/* How much of each of its edges a corner's round takes. */
static double round_reach(const LdgPolygonItem *polygon, uint32_t index)
{
    LdgKnot before = ldg_polygon_knot(polygon, index + polygon->point_count - 1),
            corner = ldg_polygon_knot(polygon, index), after = ldg_polygon_knot(polygon, index + 1);
    double largest = corner.round > 0 ? ldg_knot_largest_round(before, corner, after) : 0;
    return largest > 0 ? ldg_knot_room(before, corner, after) * fmin(1, corner.round / largest) : 0;
}

static double edge_length(const LdgItem *item, uint32_t edge)
{
    return ldg_point_distance(ldg_vertex_place(item, edge),
                              ldg_vertex_place(item, (edge + 1) % item->polygon->point_count));
}

static void add_between(GArray *beads, const LdgItem *item, uint32_t edge, double spacing)
{
    LdgKnot from = ldg_polygon_knot(item->polygon, edge);
    LdgKnot to = ldg_polygon_knot(item->polygon, edge + 1);
    if (ldg_knot_is_bent(from) && (from.round > 0 || to.round > 0))
        return; /* a round is fitted to the whole of a bent edge */
    double own_length = fmax(ldg_point_distance(from.point, to.point), 1);
    double first = round_reach(item->polygon, edge) / own_length;
    double last = 1 - round_reach(item->polygon, edge + 1) / own_length;
    /* At multiples of its inverse a vertex lies exactly on the edge, and makes no bump in it. */
    double lattice = (double)common_divisor((int64_t)to.point.x - from.point.x,
                                            (int64_t)to.point.y - from.point.y);
    long parts = lround(edge_length(item, edge) / spacing);
    for (long i = 1; i < parts; i++) {
        double along = (double)i / (double)parts;
        if (lattice >= MAX(LEAST_LATTICE, 2 * (double)parts))
            along = round(along * lattice) / lattice;
        LdgBead bead = {edge, along,
                        ldg_item_to_world(item, ldg_knot_between(from, to, along).point), false};
        if (along > first && along < last)
            g_array_append_val(beads, bead);
    }
}

GArray *ldg_beads_new(const LdgItem *item, LdgFixed spacing)
{
    uint32_t count = item->polygon->point_count;
    g_autoptr(GArray) outline = ldg_polygon_outline(item->polygon);
    bool has_room = spacing > 0 && outline->len + 4 * MOST_BEADS <= LDG_MAX_OUTLINE_POINTS;
    double perimeter = 0;
    for (uint32_t i = 0; i < count; i++)
        perimeter += edge_length(item, i);
    GArray *beads = g_array_new(false, false, sizeof(LdgBead));
    for (uint32_t i = 0; i < count; i++) {
        g_array_append_vals(beads, &(LdgBead){i, 0, ldg_vertex_place(item, i), true}, 1);
        if (has_room)
            add_between(beads, item, i, fmax(spacing, perimeter / MOST_BEADS));
    }
    return beads;
}

static LdgPoint place_of(const GArray *beads, uint32_t index)
{
    return ldg_beads_in(beads)[index % beads->len].place;
}

static bool is_clockwise(const GArray *beads)
{
    double area = 0;
    for (uint32_t i = 2; i < beads->len; i++)
        area += (double)ldg_turn(place_of(beads, 0), place_of(beads, i - 1), place_of(beads, i));
    return area > 0;
}

/* The bead nearest to where a line straight in from another leaves the polygon. */
static uint32_t find_opposite(const GArray *beads, uint32_t index)
{
    LdgPoint start = place_of(beads, index);
    LdgPair on =
        ldg_pair_between(place_of(beads, index + beads->len - 1), place_of(beads, index + 1));
    LdgPair in = is_clockwise(beads) ? (LdgPair){-on.y, on.x} : (LdgPair){on.y, -on.x};
    uint32_t found = index;
    double least = HUGE_VAL;
    for (uint32_t i = index + 1; i < index + beads->len - 1; i++) {
        LdgPair a = ldg_pair_between(start, place_of(beads, i));
        LdgPair b = ldg_pair_between(start, place_of(beads, i + 1));
        double a_side = ldg_pair_dot(a, on), b_side = ldg_pair_dot(b, on);
        if ((a_side > 0) == (b_side > 0))
            continue;
        double share = a_side / (a_side - b_side);
        double depth = ldg_pair_dot(a, in) * (1 - share) + ldg_pair_dot(b, in) * share;
        if (depth > 0 && depth < least) {
            least = depth;
            found = (i + (share > 0.5)) % beads->len;
        }
    }
    return found;
}

void ldg_beads_pen_in(GArray *beads, uint32_t index)
{
    for (uint32_t i = index + beads->len - 1; i <= index + beads->len + 1; i++) {
        LdgBead *bead = &ldg_beads_in(beads)[i % beads->len];
        bead->is_kept = true;
        if (bead->along > 0)
            ldg_beads_in(beads)[find_opposite(beads, i % beads->len)].is_kept = true;
    }
}

GArray *ldg_beads_list_knots(const GArray *beads, const LdgPolygonItem *polygon)
{
    GArray *knots = g_array_new(false, false, sizeof(LdgKnot));
    const LdgBead *bead = ldg_beads_in(beads);
    for (guint i = 0, next = 1; i < beads->len; i = next++) {
        while (next < beads->len && !bead[next].is_kept)
            next++;
        double end = next < beads->len && bead[next].along > 0 ? bead[next].along : 1;
        LdgKnot from = ldg_polygon_knot(polygon, bead[i].edge), knot = from;
        if (bead[i].along > 0)
            knot =
                ldg_knot_between(from, ldg_polygon_knot(polygon, bead[i].edge + 1), bead[i].along);
        knot.bend = ldg_bend_of_part(from.bend, end - bead[i].along);
        g_array_append_val(knots, knot);
    }
    return knots;
}
