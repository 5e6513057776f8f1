#include "region.h"

#include "geos_shapes.h"
#include "plane.h"

/* Coordinates are LdgFixed. Overlays round to them as they go, which is what makes them robust. */
#define GRID 1.0

/* A part or a hole that is on average thinner than this comes from rounding. */
#define SLIVER 4.0

/* A corner that lies this near to the line between its neighbours comes from rounding too. */
#define STRAIGHT 1.5

#define MOST_QUARTER_STEPS 24

struct LdgRegion {
    GEOSGeometry *shape;
    const GEOSPreparedGeometry *index; /* of the shape, or NULL until it is needed */
};

/* ---- Measures ---- */

static double measure_area(const GEOSGeometry *geometry)
{
    double area = 0;
    GEOSArea_r(ldg_geos(), geometry, &area);
    return area;
}

static double measure_length(const GEOSGeometry *geometry)
{
    double length = 0;
    GEOSLength_r(ldg_geos(), geometry, &length);
    return length;
}

static bool is_sliver(const GEOSGeometry *geometry)
{
    return 2 * measure_area(geometry) <= SLIVER * measure_length(geometry);
}

/* ---- Regions ---- */

static GEOSGeometry *repair(const LdgPoint *ring, uint32_t count)
{
    g_autoptr(GEOSGeometry) drawn = ldg_geos_new_polygon(ring, count);
    GEOSMakeValidParams *how = GEOSMakeValidParams_create_r(ldg_geos());
    GEOSMakeValidParams_setMethod_r(ldg_geos(), how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(ldg_geos(), how, false);
    g_autoptr(GEOSGeometry) valid = GEOSMakeValidWithParams_r(ldg_geos(), drawn, how);
    GEOSMakeValidParams_destroy_r(ldg_geos(), how);
    return valid ? GEOSUnaryUnionPrec_r(ldg_geos(), valid, GRID) : NULL;
}

/* Overlays leave lines and points where an area collapses, and refuse such a mixture as input. */
static GEOSGeometry *copy_areas(const GEOSGeometry *geometry)
{
    g_autoptr(GPtrArray) areas = g_ptr_array_new();
    for (int i = 0; geometry && i < GEOSGetNumGeometries_r(ldg_geos(), geometry); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(ldg_geos(), geometry, i);
        if (measure_area(part) > 0)
            g_ptr_array_add(areas, GEOSGeom_clone_r(ldg_geos(), part));
    }
    return GEOSGeom_createCollection_r(ldg_geos(), GEOS_MULTIPOLYGON, (GEOSGeometry **)areas->pdata,
                                       areas->len);
}

static void forget_index(LdgRegion *region)
{
    if (region->index)
        GEOSPreparedGeom_destroy_r(ldg_geos(), region->index);
    region->index = NULL;
}

static bool is_one_area(const GEOSGeometry *geometry)
{
    return GEOSGeomTypeId_r(ldg_geos(), geometry) == GEOS_POLYGON && measure_area(geometry) > 0;
}

static void take_result(LdgRegion *region, GEOSGeometry *result)
{
    if (!result)
        return;
    forget_index(region);
    g_clear_pointer(&region->shape, ldg_geos_free);
    region->shape = is_one_area(result) ? g_steal_pointer(&result) : copy_areas(result);
    g_clear_pointer(&result, ldg_geos_free);
}

/* Takes over `shape`. NULL gives an empty one. */
static LdgRegion *wrap(GEOSGeometry *shape)
{
    LdgRegion *region = g_new0(LdgRegion, 1);
    take_result(region, shape ? shape : copy_areas(NULL));
    return region;
}

LdgRegion *ldg_region_new(const LdgPoint *ring, uint32_t count)
{
    return wrap(count >= 3 ? repair(ring, count) : NULL);
}

LdgRegion *ldg_region_new_simple(const LdgPoint *ring, uint32_t count)
{
    g_autoptr(GEOSGeometry) drawn = count >= 3 ? ldg_geos_new_polygon(ring, count) : NULL;
    return drawn && GEOSisValid_r(ldg_geos(), drawn) == 1 ? wrap(g_steal_pointer(&drawn))
                                                          : ldg_region_new(ring, count);
}

LdgRegion *ldg_region_new_box(LdgBox box)
{
    return wrap(ldg_box_is_empty(box) ? NULL : ldg_geos_new_box(box));
}

LdgRegion *ldg_region_new_sweep(const LdgPoint *path, uint32_t count, LdgFixed radius,
                                double tolerance)
{
    g_autoptr(GEOSGeometry) line =
        count > 1
            ? GEOSGeom_createLineString_r(ldg_geos(), ldg_geos_new_sequence(path, count, false))
            : GEOSGeom_createPointFromXY_r(ldg_geos(), path->x, path->y);
    double step = 2 * acos(fmax(0, 1 - tolerance / MAX(radius, 1)));
    int steps = (int)fmax(3, fmin(ceil(G_PI_2 / step), MOST_QUARTER_STEPS));
    return wrap(GEOSBuffer_r(ldg_geos(), line, radius, steps));
}

LdgRegion *ldg_region_new_union(const GPtrArray *regions)
{
    g_autofree GEOSGeometry **parts = g_new(GEOSGeometry *, regions->len);
    for (guint i = 0; i < regions->len; i++)
        parts[i] = GEOSGeom_clone_r(ldg_geos(), ((const LdgRegion *)regions->pdata[i])->shape);
    g_autoptr(GEOSGeometry) all =
        GEOSGeom_createCollection_r(ldg_geos(), GEOS_GEOMETRYCOLLECTION, parts, regions->len);
    return wrap(GEOSUnaryUnionPrec_r(ldg_geos(), all, GRID));
}

LdgRegion *ldg_region_copy(const LdgRegion *region)
{
    return wrap(GEOSGeom_clone_r(ldg_geos(), region->shape));
}

void ldg_region_free(LdgRegion *region)
{
    forget_index(region);
    ldg_geos_free(region->shape);
    g_free(region);
}

void ldg_region_add(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSUnionPrec_r(ldg_geos(), region->shape, other->shape, GRID));
}

void ldg_region_subtract(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSDifferencePrec_r(ldg_geos(), region->shape, other->shape, GRID));
}

void ldg_region_intersect(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSIntersectionPrec_r(ldg_geos(), region->shape, other->shape, GRID));
}

void ldg_region_add_unrounded(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSUnion_r(ldg_geos(), region->shape, other->shape));
}

void ldg_region_subtract_unrounded(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSDifference_r(ldg_geos(), region->shape, other->shape));
}

static int map_place(double *x, double *y, void *data)
{
    const LdgAffine *map = data;
    double old_x = *x;
    *x = map->xx * old_x + map->xy * *y + map->x0;
    *y = map->yx * old_x + map->yy * *y + map->y0;
    return true;
}

void ldg_region_map(LdgRegion *region, LdgAffine map)
{
    take_result(region, GEOSGeom_transformXY_r(ldg_geos(), region->shape, map_place, &map));
}

void ldg_region_grow(LdgRegion *region, LdgFixed distance)
{
    take_result(region, GEOSBufferWithStyle_r(ldg_geos(), region->shape, distance, 1,
                                              GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 2));
}

double ldg_region_area_error(const LdgRegion *region)
{
    return measure_length(region->shape) * GRID / 2 / LDG_PIXEL / LDG_PIXEL;
}

bool ldg_region_is_empty(const LdgRegion *region)
{
    return GEOSisEmpty_r(ldg_geos(), region->shape) == 1;
}

LdgBox ldg_region_box(const LdgRegion *region)
{
    double left, top, right, bottom;
    if (!GEOSGeom_getExtent_r(ldg_geos(), region->shape, &left, &top, &right, &bottom))
        return LDG_EMPTY_BOX;
    return (LdgBox){ldg_nearest_fixed(floor(left)), ldg_nearest_fixed(floor(top)),
                    ldg_nearest_fixed(ceil(right)), ldg_nearest_fixed(ceil(bottom))};
}

static const GEOSPreparedGeometry *get_index(const LdgRegion *region)
{
    if (!region->index)
        ((LdgRegion *)region)->index = GEOSPrepare_r(ldg_geos(), region->shape);
    return region->index;
}

bool ldg_region_meets(const LdgRegion *region, const LdgRegion *other)
{
    return GEOSPreparedIntersects_r(ldg_geos(), get_index(region), other->shape) == 1;
}

bool ldg_region_covers(const LdgRegion *region, const LdgRegion *other)
{
    return GEOSPreparedCovers_r(ldg_geos(), get_index(region), other->shape) == 1;
}

double ldg_region_area(const LdgRegion *region)
{
    return measure_area(region->shape) / LDG_PIXEL / LDG_PIXEL;
}

bool ldg_regions_overlap(const LdgRegion *a, const LdgRegion *b)
{
    g_autoptr(GEOSGeometry) common = GEOSIntersectionPrec_r(ldg_geos(), a->shape, b->shape, GRID);
    g_autoptr(GEOSGeometry) areas = copy_areas(common);
    return !is_sliver(areas);
}

bool ldg_regions_share_area(const LdgRegion *region, const LdgRegion *other)
{
    if (!ldg_region_meets(region, other))
        return false;
    g_autoptr(GEOSGeometry) inner = GEOSPointOnSurface_r(ldg_geos(), other->shape);
    return (inner && GEOSPreparedContainsProperly_r(ldg_geos(), get_index(region), inner) == 1) ||
           ldg_regions_overlap(region, other);
}

bool ldg_regions_join(const LdgRegion *a, const LdgRegion *b)
{
    g_autoptr(GEOSGeometry) common = GEOSIntersectionPrec_r(ldg_geos(), a->shape, b->shape, GRID);
    return common && measure_length(common) > 0;
}

/* ---- Rings ---- */

/* A `most` of 0 leaves the corners as they are. */
static void add_rings(GPtrArray *rings, const GEOSGeometry *shape, uint32_t most);

static LdgBox measure_ring(const GEOSGeometry *ring)
{
    g_autoptr(GArray) points = ldg_geos_read_points(ring, true);
    return ldg_box_around(ldg_points_in(points), points->len);
}

/* Where an upright line goes through a hole: on a whole pixel, if the hole is wide enough. */
static bool find_cut(const GEOSGeometry *polygon, LdgFixed *x)
{
    for (int i = 0; i < GEOSGetNumInteriorRings_r(ldg_geos(), polygon); i++) {
        GEOSGeometry *ring =
            GEOSGeom_clone_r(ldg_geos(), GEOSGetInteriorRingN_r(ldg_geos(), polygon, i));
        LdgBox box = measure_ring(ring);
        g_autoptr(GEOSGeometry) hole = GEOSGeom_createPolygon_r(ldg_geos(), ring, NULL, 0);
        if (is_sliver(hole))
            continue;
        *x = box.left + (box.right - box.left) / 2;
        if (box.right - box.left > 2 * LDG_PIXEL)
            *x -= *x % LDG_PIXEL;
        return true;
    }
    return false;
}

bool ldg_region_has_holes(const LdgRegion *region)
{
    LdgFixed cut;
    for (int i = 0; i < GEOSGetNumGeometries_r(ldg_geos(), region->shape); i++)
        if (find_cut(GEOSGetGeometryN_r(ldg_geos(), region->shape, i), &cut))
            return true;
    return false;
}

static void add_slices(GPtrArray *rings, const GEOSGeometry *polygon, bool is_upright, LdgFixed cut,
                       uint32_t most)
{
    LdgBox box = measure_ring(GEOSGetExteriorRing_r(ldg_geos(), polygon));
    LdgBox halves[2];
    halves[0] = halves[1] = ldg_box_grow(box, LDG_PIXEL, LDG_PIXEL);
    if (is_upright)
        halves[0].right = halves[1].left = cut;
    else
        halves[0].bottom = halves[1].top = cut;
    for (int i = 0; i < 2; i++) {
        g_autoptr(GEOSGeometry) window = ldg_geos_new_box(halves[i]);
        g_autoptr(GEOSGeometry) slice =
            most ? GEOSIntersection_r(ldg_geos(), polygon, window)
                 : GEOSIntersectionPrec_r(ldg_geos(), polygon, window, GRID);
        if (slice)
            add_rings(rings, slice, most);
    }
}

/* Across its longer side, through the mean of its corners. */
static void add_halves(GPtrArray *rings, const GEOSGeometry *polygon, const GArray *ring,
                       uint32_t most)
{
    const LdgPoint *points = ldg_points_in(ring);
    LdgBox box = ldg_box_around(points, ring->len);
    bool is_upright = (int64_t)box.right - box.left > (int64_t)box.bottom - box.top;
    int64_t sum = 0;
    for (guint i = 0; i < ring->len; i++)
        sum += is_upright ? points[i].x : points[i].y;
    LdgFixed low = is_upright ? box.left : box.top, high = is_upright ? box.right : box.bottom;
    add_slices(rings, polygon, is_upright, ldg_clamp(sum / MAX(ring->len, 1), low + 1, high - 1),
               most);
}

/* A margin round something at the world's edge would reach beyond it. */
static void hold_within_world(GArray *ring)
{
    for (guint i = 0; i < ring->len; i++)
        ldg_points_in(ring)[i] = ldg_point_plus(ldg_points_in(ring)[i], (LdgPoint){0, 0});
}

static void drop_straight_corners(GArray *ring)
{
    for (guint i = ring->len; i-- > 0 && ring->len > 3;) {
        const LdgPoint *points = ldg_points_in(ring);
        LdgPoint before = points[(i + ring->len - 1) % ring->len];
        LdgPair way = ldg_pair_between(before, points[(i + 1) % ring->len]);
        LdgPair out = ldg_pair_between(before, points[i]);
        if (fabs(way.x * out.y - way.y * out.x) <= STRAIGHT * hypot(way.x, way.y))
            g_array_remove_index(ring, i);
    }
}

static void add_rings(GPtrArray *rings, const GEOSGeometry *shape, uint32_t most)
{
    for (int i = 0; i < GEOSGetNumGeometries_r(ldg_geos(), shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(ldg_geos(), shape, i);
        LdgFixed cut;
        if (is_sliver(part))
            continue;
        if (find_cut(part, &cut)) {
            add_slices(rings, part, true, cut, most);
            continue;
        }
        g_autoptr(GArray) ring = ldg_geos_read_clockwise(GEOSGetExteriorRing_r(ldg_geos(), part));
        if (most) {
            hold_within_world(ring);
            drop_straight_corners(ring);
        }
        if (most && ring->len > most)
            add_halves(rings, part, ring, most);
        else
            g_ptr_array_add(rings, g_steal_pointer(&ring));
    }
}

GPtrArray *ldg_region_list_small_rings(const LdgRegion *region, uint32_t most)
{
    GPtrArray *rings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    add_rings(rings, region->shape, most);
    return rings;
}

GPtrArray *ldg_region_list_rings(const LdgRegion *region)
{
    return ldg_region_list_small_rings(region, 0);
}

/* ---- Simplifying ---- */

static GArray *simplify(const LdgPoint *points, uint32_t count, LdgFixed tolerance, bool closed)
{
    if (count > 2U + closed) {
        GEOSCoordSequence *sequence = ldg_geos_new_sequence(points, count, closed);
        g_autoptr(GEOSGeometry) line = closed ? GEOSGeom_createLinearRing_r(ldg_geos(), sequence)
                                              : GEOSGeom_createLineString_r(ldg_geos(), sequence);
        g_autoptr(GEOSGeometry) simple =
            GEOSTopologyPreserveSimplify_r(ldg_geos(), line, tolerance);
        if (simple)
            return ldg_geos_read_points(simple, closed);
    }
    return g_array_append_vals(g_array_new(false, false, sizeof(LdgPoint)), points, count);
}

GArray *ldg_simplify_line(const LdgPoint *points, uint32_t count, LdgFixed tolerance)
{
    return simplify(points, count, tolerance, false);
}

GArray *ldg_simplify_ring(const LdgPoint *points, uint32_t count, LdgFixed tolerance)
{
    return simplify(points, count, tolerance, true);
}
