#include "region.h"

#include "plane.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

/* Coordinates are LdgFixed. Overlays round to them as they go, which is what makes them robust. */
#define GRID 1.0

/* A part or a hole that is on average thinner than this comes from rounding. */
#define SLIVER 4.0

struct LdgRegion {
    GEOSGeometry *shape;
};

static void end_context(void *context)
{
    GEOS_finish_r(context);
}

static GEOSContextHandle_t geos(void)
{
    static GPrivate context = G_PRIVATE_INIT(end_context);
    if (!g_private_get(&context))
        g_private_set(&context, GEOS_init_r());
    return g_private_get(&context);
}

static void free_geometry(GEOSGeometry *geometry)
{
    GEOSGeom_destroy_r(geos(), geometry);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GEOSGeometry, free_geometry)

/* ---- To and from GEOS ---- */

static GEOSCoordSequence *make_sequence(const LdgPoint *points, uint32_t count, bool closed)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos(), count + closed, 2);
    for (uint32_t i = 0; i < count + closed; i++)
        GEOSCoordSeq_setXY_r(geos(), sequence, i, points[i % count].x, points[i % count].y);
    return sequence;
}

static GEOSGeometry *make_polygon(const LdgPoint *ring, uint32_t count)
{
    GEOSGeometry *shell = GEOSGeom_createLinearRing_r(geos(), make_sequence(ring, count, true));
    return GEOSGeom_createPolygon_r(geos(), shell, NULL, 0);
}

static GArray *read_points(const GEOSGeometry *line, bool closed)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos(), line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geos(), sequence, &count);
    GArray *points = g_array_sized_new(false, false, sizeof(LdgPoint), count);
    for (unsigned i = 0; i + closed < count; i++) {
        double x = 0, y = 0;
        GEOSCoordSeq_getXY_r(geos(), sequence, i, &x, &y);
        LdgPoint point = {(LdgFixed)lround(x), (LdgFixed)lround(y)};
        g_array_append_val(points, point);
    }
    return points;
}

static double measure_area(const GEOSGeometry *geometry)
{
    double area = 0;
    GEOSArea_r(geos(), geometry, &area);
    return area;
}

static double measure_length(const GEOSGeometry *geometry)
{
    double length = 0;
    GEOSLength_r(geos(), geometry, &length);
    return length;
}

static bool is_sliver(const GEOSGeometry *geometry)
{
    return 2 * measure_area(geometry) <= SLIVER * measure_length(geometry);
}

/* ---- Regions ---- */

static GEOSGeometry *repair(const LdgPoint *ring, uint32_t count)
{
    g_autoptr(GEOSGeometry) drawn = make_polygon(ring, count);
    GEOSMakeValidParams *how = GEOSMakeValidParams_create_r(geos());
    GEOSMakeValidParams_setMethod_r(geos(), how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos(), how, false);
    g_autoptr(GEOSGeometry) valid = GEOSMakeValidWithParams_r(geos(), drawn, how);
    GEOSMakeValidParams_destroy_r(geos(), how);
    return valid ? GEOSUnaryUnionPrec_r(geos(), valid, GRID) : NULL;
}

/* Overlays leave lines and points where an area collapses, and refuse such a mixture as input. */
static GEOSGeometry *copy_areas(const GEOSGeometry *geometry)
{
    g_autoptr(GPtrArray) areas = g_ptr_array_new();
    for (int i = 0; geometry && i < GEOSGetNumGeometries_r(geos(), geometry); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos(), geometry, i);
        if (measure_area(part) > 0)
            g_ptr_array_add(areas, GEOSGeom_clone_r(geos(), part));
    }
    return GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, (GEOSGeometry **)areas->pdata,
                                       areas->len);
}

LdgRegion *ldg_region_new(const LdgPoint *ring, uint32_t count)
{
    g_autoptr(GEOSGeometry) repaired = count >= 3 ? repair(ring, count) : NULL;
    LdgRegion *region = g_new(LdgRegion, 1);
    region->shape = copy_areas(repaired);
    return region;
}

void ldg_region_free(LdgRegion *region)
{
    free_geometry(region->shape);
    g_free(region);
}

static void take_result(LdgRegion *region, GEOSGeometry *result)
{
    if (!result)
        return;
    free_geometry(region->shape);
    region->shape = copy_areas(result);
    free_geometry(result);
}

void ldg_region_add(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSUnionPrec_r(geos(), region->shape, other->shape, GRID));
}

void ldg_region_subtract(LdgRegion *region, const LdgRegion *other)
{
    take_result(region, GEOSDifferencePrec_r(geos(), region->shape, other->shape, GRID));
}

double ldg_region_area(const LdgRegion *region)
{
    return measure_area(region->shape) / LDG_PIXEL / LDG_PIXEL;
}

bool ldg_regions_overlap(const LdgRegion *a, const LdgRegion *b)
{
    g_autoptr(GEOSGeometry) common = GEOSIntersectionPrec_r(geos(), a->shape, b->shape, GRID);
    g_autoptr(GEOSGeometry) areas = copy_areas(common);
    return !is_sliver(areas);
}

bool ldg_regions_join(const LdgRegion *a, const LdgRegion *b)
{
    g_autoptr(GEOSGeometry) common = GEOSIntersectionPrec_r(geos(), a->shape, b->shape, GRID);
    return common && measure_length(common) > 0;
}

/* ---- Rings ---- */

static void add_rings(GPtrArray *rings, const GEOSGeometry *shape);

static LdgBox measure_ring(const GEOSGeometry *ring)
{
    g_autoptr(GArray) points = read_points(ring, true);
    return ldg_box_around(ldg_points_in(points), points->len);
}

/* Where an upright line goes through a hole: on a whole pixel, if the hole is wide enough. */
static bool find_cut(const GEOSGeometry *polygon, LdgFixed *x)
{
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), polygon); i++) {
        GEOSGeometry *ring = GEOSGeom_clone_r(geos(), GEOSGetInteriorRingN_r(geos(), polygon, i));
        LdgBox box = measure_ring(ring);
        g_autoptr(GEOSGeometry) hole = GEOSGeom_createPolygon_r(geos(), ring, NULL, 0);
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
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), region->shape); i++)
        if (find_cut(GEOSGetGeometryN_r(geos(), region->shape, i), &cut))
            return true;
    return false;
}

static void add_slice(GPtrArray *rings, const GEOSGeometry *polygon, LdgBox box)
{
    LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    g_autoptr(GEOSGeometry) window = make_polygon(corners, 4);
    g_autoptr(GEOSGeometry) slice = GEOSIntersectionPrec_r(geos(), polygon, window, GRID);
    if (slice)
        add_rings(rings, slice);
}

static GArray *read_clockwise(const GEOSGeometry *ring)
{
    char clockwise = 0; /* on screen, where Y goes down */
    GEOSCoordSeq_isCCW_r(geos(), GEOSGeom_getCoordSeq_r(geos(), ring), &clockwise);
    g_autoptr(GEOSGeometry) reversed = clockwise ? NULL : GEOSReverse_r(geos(), ring);
    return read_points(reversed ? reversed : ring, true);
}

static void add_rings(GPtrArray *rings, const GEOSGeometry *shape)
{
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos(), shape, i);
        if (is_sliver(part))
            continue;
        const GEOSGeometry *shell = GEOSGetExteriorRing_r(geos(), part);
        LdgFixed cut;
        if (!find_cut(part, &cut)) {
            g_ptr_array_add(rings, read_clockwise(shell));
            continue;
        }
        LdgBox box = ldg_box_grow(measure_ring(shell), LDG_PIXEL, LDG_PIXEL);
        add_slice(rings, part, (LdgBox){box.left, box.top, cut, box.bottom});
        add_slice(rings, part, (LdgBox){cut, box.top, box.right, box.bottom});
    }
}

GPtrArray *ldg_region_list_rings(const LdgRegion *region)
{
    GPtrArray *rings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    add_rings(rings, region->shape);
    return rings;
}

/* ---- Simplifying ---- */

static GArray *simplify(const LdgPoint *points, uint32_t count, LdgFixed tolerance, bool closed)
{
    if (count > 2U + closed) {
        GEOSCoordSequence *sequence = make_sequence(points, count, closed);
        g_autoptr(GEOSGeometry) line = closed ? GEOSGeom_createLinearRing_r(geos(), sequence)
                                              : GEOSGeom_createLineString_r(geos(), sequence);
        g_autoptr(GEOSGeometry) simple = GEOSTopologyPreserveSimplify_r(geos(), line, tolerance);
        if (simple)
            return read_points(simple, closed);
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
