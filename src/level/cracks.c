/* Growing a shape and shrinking it again closes its cracks. GEOS takes time for that by the number
 * of rings times their length, so polygons that are apart, and holes, are done one by one. */
#include "cracks.h"

#include "box_tree.h"

#include <math.h>

#define MITRE_LIMIT 2
#define MOST_TRIES 4

GEOSGeometry *ldg_geos_grow(const GEOSGeometry *shape, double distance)
{
    return shape ? GEOSBufferWithStyle_r(ldg_geos(), shape, distance, 1, GEOSBUF_CAP_FLAT,
                                         GEOSBUF_JOIN_MITRE, MITRE_LIMIT)
                 : NULL;
}

static GPtrArray *new_geometries(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ldg_geos_free);
}

/* It copies the shell, and empties `holes`, which may be NULL. */
static GEOSGeometry *new_polygon(const GEOSGeometry *shell, GPtrArray *holes)
{
    gsize count = 0;
    g_autofree void **rings = holes ? g_ptr_array_steal(holes, &count) : NULL;
    return GEOSGeom_createPolygon_r(ldg_geos(), GEOSGeom_clone_r(ldg_geos(), shell),
                                    (GEOSGeometry **)rings, (unsigned)count);
}

/* It empties `polygons`. */
static GEOSGeometry *gather(GPtrArray *polygons)
{
    gsize count = 0;
    g_autofree void **parts = g_ptr_array_steal(polygons, &count);
    return GEOSGeom_createCollection_r(ldg_geos(), GEOS_MULTIPOLYGON, (GEOSGeometry **)parts,
                                       (unsigned)count);
}

static const GEOSGeometry *part_of(const GEOSGeometry *shape, uint32_t index)
{
    return GEOSGetGeometryN_r(ldg_geos(), shape, (int)index);
}

static uint32_t count_parts(const GEOSGeometry *shape)
{
    return GEOSisEmpty_r(ldg_geos(), shape) ? 0
                                            : (uint32_t)GEOSGetNumGeometries_r(ldg_geos(), shape);
}

static const GEOSGeometry *shell_of(const GEOSGeometry *polygon)
{
    return GEOSGetExteriorRing_r(ldg_geos(), polygon);
}

static LdgBox box_of(const GEOSGeometry *ring)
{
    g_autoptr(GArray) points = ldg_geos_read_points(ring, true);
    return ldg_box_around((const LdgPoint *)(void *)points->data, points->len);
}

/* ---- One shape ---- */

static double area_of(const GEOSGeometry *shape)
{
    double area = 0;
    GEOSArea_r(ldg_geos(), shape, &area);
    return area;
}

/* Its mean width mostly tells, and does not depend on the shrinking that is being checked. */
static bool holds_disc(const GEOSGeometry *polygon, double radius)
{
    double area = area_of(polygon), length = 0;
    GEOSLength_r(ldg_geos(), polygon, &length);
    if (area < radius * radius)
        return false;
    if (2 * area > radius * length)
        return true;
    g_autoptr(GEOSGeometry) core = ldg_geos_grow(polygon, -radius);
    return !core || count_parts(core) > 0;
}

static bool differ_only_by_slivers(const GEOSGeometry *a, const GEOSGeometry *b, double radius)
{
    if (fabs(area_of(a) - area_of(b)) < radius * radius)
        return true;
    g_autoptr(GEOSGeometry) change = GEOSSymDifference_r(ldg_geos(), a, b);
    for (uint32_t i = 0; change && i < count_parts(change); i++)
        if (holds_disc(part_of(change, i), radius))
            return false;
    return change != NULL;
}

/* GEOS 3.11 now and then loses a whole ring, where edges line up or are short. A slightly longer
 * distance may do better, and failing that the shape stays as it is. */
static GEOSGeometry *grow_and_undo(const GEOSGeometry *shape, double distance)
{
    for (int i = 0; i < MOST_TRIES; i++) {
        double tried = distance * (1 + i / 97.0);
        g_autoptr(GEOSGeometry) grown = ldg_geos_grow(shape, tried);
        g_autoptr(GEOSGeometry) undone = ldg_geos_grow(grown, -tried);
        if (undone && differ_only_by_slivers(shape, undone, (MITRE_LIMIT + 1) * fabs(tried)))
            return g_steal_pointer(&undone);
    }
    return GEOSGeom_clone_r(ldg_geos(), shape);
}

/* ---- Groups of polygons ---- */

typedef struct {
    const GEOSGeometry *shape;
    double width;
    LdgBox *boxes;    /* of each polygon */
    LdgBoxTree tree;  /* over those */
    uint32_t *groups; /* for each polygon: the number of its group, from 1; or 0 */
    GPtrArray *closed;
} Closing;

/* Gives the numbers of a polygon and of all that are near it, however indirectly. */
static GArray *take_group(Closing *closing, uint32_t first)
{
    GArray *group = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_val(group, first);
    closing->groups[first] = first + 1;
    for (guint i = 0; i < group->len; i++) {
        uint32_t index = g_array_index(group, uint32_t, i), cursor = 0, other;
        LdgFixed margin = (LdgFixed)closing->width + 1;
        LdgBox near = ldg_box_grow(closing->boxes[index], margin, margin);
        const GEOSPreparedGeometry *own = GEOSPrepare_r(ldg_geos(), part_of(closing->shape, index));
        while ((other = ldg_box_tree_next(&closing->tree, near, &cursor)) != LDG_NO_INDEX) {
            if (closing->groups[other] ||
                !GEOSPreparedDistanceWithin_r(ldg_geos(), own, part_of(closing->shape, other),
                                              closing->width))
                continue;
            closing->groups[other] = first + 1;
            g_array_append_val(group, other);
        }
        GEOSPreparedGeom_destroy_r(ldg_geos(), own);
    }
    return group;
}

/* Whether another of a polygon's group may lie in that hole of it. */
static bool may_have_island(const Closing *closing, uint32_t index, const GEOSGeometry *hole)
{
    LdgBox box = box_of(hole);
    uint32_t cursor = 0, other;
    while ((other = ldg_box_tree_next(&closing->tree, box, &cursor)) != LDG_NO_INDEX)
        if (other != index && closing->groups[other] == closing->groups[index] &&
            ldg_box_contains(box, closing->boxes[other]))
            return true;
    return false;
}

/* Adds the rings of what is left of a hole without its cracks. */
static void add_remains(GPtrArray *rings, const GEOSGeometry *hole, double width)
{
    g_autoptr(GEOSGeometry) gap = new_polygon(hole, NULL);
    g_autoptr(GEOSGeometry) left = grow_and_undo(gap, -width / 2);
    for (uint32_t i = 0; i < count_parts(left); i++)
        g_ptr_array_add(rings, GEOSGeom_clone_r(ldg_geos(), shell_of(part_of(left, i))));
}

/* A polygon with only the holes that may have islands. The remains of the others go in `loose`. */
static GEOSGeometry *take_out_holes(const Closing *closing, uint32_t index, GPtrArray *loose)
{
    const GEOSGeometry *polygon = part_of(closing->shape, index);
    g_autoptr(GPtrArray) kept = new_geometries();
    for (int i = 0; i < GEOSGetNumInteriorRings_r(ldg_geos(), polygon); i++) {
        const GEOSGeometry *hole = GEOSGetInteriorRingN_r(ldg_geos(), polygon, i);
        if (may_have_island(closing, index, hole))
            g_ptr_array_add(kept, GEOSGeom_clone_r(ldg_geos(), hole));
        else
            add_remains(loose, hole, closing->width);
    }
    return new_polygon(shell_of(polygon), kept);
}

/* `loose` has an array of rings for each polygon that had some. It takes those that lie in this. */
static GEOSGeometry *put_back_holes(const GEOSGeometry *polygon, GPtrArray *loose)
{
    g_autoptr(GPtrArray) holes = new_geometries();
    for (int i = 0; i < GEOSGetNumInteriorRings_r(ldg_geos(), polygon); i++)
        g_ptr_array_add(
            holes, GEOSGeom_clone_r(ldg_geos(), GEOSGetInteriorRingN_r(ldg_geos(), polygon, i)));
    const GEOSPreparedGeometry *area = GEOSPrepare_r(ldg_geos(), polygon);
    for (guint i = loose->len; i-- > 0;) {
        const GPtrArray *rings = loose->pdata[i];
        g_autoptr(GEOSGeometry) gap = new_polygon(rings->pdata[0], NULL);
        g_autoptr(GEOSGeometry) place = GEOSPointOnSurface_r(ldg_geos(), gap);
        if (place && GEOSPreparedIntersects_r(ldg_geos(), area, place) == 1)
            g_ptr_array_extend_and_steal(holes, g_ptr_array_steal_index_fast(loose, i));
    }
    GEOSPreparedGeom_destroy_r(ldg_geos(), area);
    return new_polygon(shell_of(polygon), holes);
}

static void close_group(Closing *closing, const GArray *group)
{
    g_autoptr(GPtrArray) polygons = new_geometries();
    g_autoptr(GPtrArray) loose = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < group->len; i++) {
        g_autoptr(GPtrArray) rings = new_geometries();
        g_ptr_array_add(polygons,
                        take_out_holes(closing, g_array_index(group, uint32_t, i), rings));
        if (rings->len > 0)
            g_ptr_array_add(loose, g_steal_pointer(&rings));
    }
    g_autoptr(GEOSGeometry) filled = gather(polygons);
    g_autoptr(GEOSGeometry) closed = grow_and_undo(filled, closing->width / 2);
    for (uint32_t i = 0; i < count_parts(closed); i++)
        g_ptr_array_add(closing->closed, put_back_holes(part_of(closed, i), loose));
}

GEOSGeometry *ldg_close_cracks(const GEOSGeometry *shape, double width)
{
    uint32_t count = count_parts(shape);
    g_autofree LdgBox *boxes = g_new(LdgBox, count);
    g_autofree uint32_t *groups = g_new0(uint32_t, count);
    g_autoptr(GPtrArray) closed = new_geometries();
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = box_of(shell_of(part_of(shape, i)));
    Closing closing = {shape, width, boxes, {0}, groups, closed};
    bool is_sound = ldg_box_tree_build(&closing.tree, boxes, sizeof *boxes, count, NULL);
    for (uint32_t i = 0; is_sound && i < count; i++) {
        g_autoptr(GArray) group = groups[i] ? NULL : take_group(&closing, i);
        if (group)
            close_group(&closing, group);
    }
    ldg_box_tree_release(&closing.tree, NULL);
    return is_sound ? gather(closed) : NULL;
}
