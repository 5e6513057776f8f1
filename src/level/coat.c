#include "coat.h"

#include "delaunay.h"
#include "item_geometry.h"

typedef struct {
    LdgKnot corners[3]; /* clockwise */
} Triangle;

struct LdgCoat {
    GArray *colored, *mapped; /* Triangle */
    bool is_plain;            /* it is `color` all over */
    LdgColor color;
};

static LdgKnot coat_of_corner(const LdgPolygonItem *polygon, LdgCorner corner)
{
    return ldg_knot_between(ldg_polygon_knot(polygon, corner.from),
                            ldg_polygon_knot(polygon, corner.from + 1),
                            (double)corner.along / LDG_SCALE_ONE);
}

/* The same triangles that it is drawn as. */
static void add_triangles(GArray *triangles, const LdgItem *item)
{
    g_autoptr(GArray) corners = ldg_polygon_corners(item->polygon);
    g_autoptr(GArray) outline = ldg_polygon_outline(item->polygon);
    for (guint i = 0; i < outline->len; i++)
        ldg_points_in(outline)[i] = ldg_item_to_world(item, ldg_points_in(outline)[i]);
    LdgShape shape = {0};
    bool is_painted = item->polygon->colors && !item->polygon->uvs;
    if (!ldg_shape_triangulate(&shape, ldg_points_in(outline), outline->len, NULL) ||
        (is_painted && !ldg_shape_make_delaunay(&shape, NULL)))
        g_error("out of memory");
    Triangle triangle;
    for (uint32_t i = 0; i < shape.corners.count; i++) {
        LdgCorner cut = ((const LdgCorner *)shape.corners.data)[i];
        LdgCorner from = g_array_index(corners, LdgCorner, cut.from);
        LdgCorner to = g_array_index(corners, LdgCorner, (cut.from + 1) % corners->len);
        triangle.corners[i % 3] =
            ldg_knot_between(coat_of_corner(item->polygon, from), coat_of_corner(item->polygon, to),
                             (double)cut.along / LDG_SCALE_ONE);
        triangle.corners[i % 3].point = cut.place;
        if (i % 3 == 2)
            g_array_append_val(triangles, triangle);
    }
    ldg_shape_release(&shape, NULL);
}

LdgCoat *ldg_coat_new(const GPtrArray *items)
{
    const LdgPolygonItem *first = ((const LdgItem *)items->pdata[0])->polygon;
    LdgCoat coat = {g_array_new(false, false, sizeof(Triangle)),
                    g_array_new(false, false, sizeof(Triangle)), true, first->color};
    for (guint i = 0; i < items->len; i++) {
        const LdgPolygonItem *polygon = ((const LdgItem *)items->pdata[i])->polygon;
        coat.is_plain &= !polygon->colors && polygon->color == coat.color;
    }
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        if (!coat.is_plain)
            add_triangles(coat.colored, item);
        if (item->polygon->uvs && g_strcmp0(item->polygon->texture, first->texture) == 0)
            add_triangles(coat.mapped, item);
    }
    return g_memdup2(&coat, sizeof coat);
}

void ldg_coat_free(LdgCoat *coat)
{
    g_array_unref(coat->colored);
    g_array_unref(coat->mapped);
    g_free(coat);
}

/* The share of the corner opposite an edge. It is negative beyond that edge. */
static double weigh(const Triangle *triangle, int corner, LdgPoint place)
{
    LdgPoint from = triangle->corners[(corner + 1) % 3].point;
    LdgPoint to = triangle->corners[(corner + 2) % 3].point;
    return (double)ldg_turn(from, to, place) /
           (double)ldg_turn(from, to, triangle->corners[corner].point);
}

static LdgPoint nearest_in(const Triangle *triangle, LdgPoint place)
{
    LdgPoint nearest = place;
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        LdgPoint from = triangle->corners[i].point, to = triangle->corners[(i + 1) % 3].point;
        if (ldg_turn(from, to, place) >= 0)
            continue;
        LdgPoint spot =
            ldg_point_along(from, ldg_pair_between(from, to), ldg_segment_share(from, to, place));
        if (ldg_point_distance(spot, place) < least) {
            least = ldg_point_distance(spot, place);
            nearest = spot;
        }
    }
    return nearest;
}

static const Triangle *find_triangle(const GArray *triangles, LdgPoint place)
{
    const Triangle *nearest = NULL;
    double least = HUGE_VAL;
    for (guint i = 0; i < triangles->len && least > 0; i++) {
        const Triangle *triangle = &g_array_index(triangles, Triangle, i);
        double distance = ldg_point_distance(nearest_in(triangle, place), place);
        if (distance < least) {
            least = distance;
            nearest = triangle;
        }
    }
    return nearest;
}

static LdgColor color_at(const Triangle *triangle, LdgPoint place)
{
    place = nearest_in(triangle, place);
    LdgColor color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double sum = 0;
        for (int i = 0; i < 3; i++)
            sum += weigh(triangle, i, place) * (triangle->corners[i].color >> shift & 0xff);
        color |= (LdgColor)ldg_clamp(lround(sum), 0, 255) << shift;
    }
    return color;
}

static LdgUv uv_at(const Triangle *triangle, LdgPoint place)
{
    LdgPair sum = {0, 0};
    for (int i = 0; i < 3; i++) {
        sum.x += weigh(triangle, i, place) * triangle->corners[i].uv.u;
        sum.y += weigh(triangle, i, place) * triangle->corners[i].uv.v;
    }
    return (LdgUv){ldg_nearest_fixed(sum.x), ldg_nearest_fixed(sum.y)};
}

void ldg_coat_apply(const LdgCoat *coat, LdgKnot *knot)
{
    const Triangle *colored = find_triangle(coat->colored, knot->point);
    const Triangle *mapped = find_triangle(coat->mapped, knot->point);
    knot->color = colored ? color_at(colored, knot->point) : coat->color;
    if (mapped)
        knot->uv = uv_at(mapped, knot->point);
}
