#include "outline_loops.h"

#include "cracks.h"
#include "ledgework_shapes.h"
#include "messages.h"
#include "plane.h"
#include "world.h"

#define WIDEST_CRACK (LDG_OUTLINE_SPACING + 2.0)

/* ---- Boxes. Joining rows and columns of tiles first leaves GEOS a fraction of the work ---- */

static int compare_by_rows(const void *first, const void *second)
{
    const LdgBox *a = first, *b = second;
    if (a->top != b->top)
        return ldg_sign((int64_t)a->top - b->top);
    if (a->bottom != b->bottom)
        return ldg_sign((int64_t)a->bottom - b->bottom);
    return ldg_sign((int64_t)a->left - b->left);
}

/* It also swaps x and y, so a second call joins the columns and swaps them back. */
static void join_rows(GArray *array)
{
    g_array_sort(array, compare_by_rows);
    LdgBox *boxes = (LdgBox *)(void *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len;) {
        LdgBox row = boxes[i++];
        for (; i < array->len && boxes[i].top == row.top && boxes[i].bottom == row.bottom &&
               boxes[i].left <= row.right;
             i++)
            row.right = ldg_max(row.right, boxes[i].right);
        boxes[kept++] = (LdgBox){row.top, row.left, row.bottom, row.right};
    }
    g_array_set_size(array, kept);
}

/* ---- Merging ---- */

static GEOSGeometry *collect(const LdgWorld *world, const GArray *pieces)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GArray) boxes = g_array_new(false, false, sizeof(LdgBox));
    for (guint i = 0; i < pieces->len; i++) {
        const LdgPiece *piece = ldg_world_piece(world, g_array_index(pieces, uint32_t, i));
        if (piece->is_box)
            g_array_append_val(boxes, piece->bounds);
        else
            g_ptr_array_add(
                parts, ldg_geos_new_polygon(ldg_piece_points(world, piece), piece->point_count));
    }
    join_rows(boxes);
    join_rows(boxes);
    for (guint i = 0; i < boxes->len; i++)
        g_ptr_array_add(parts, ldg_geos_new_box(g_array_index(boxes, LdgBox, i)));
    return GEOSGeom_createCollection_r(ldg_geos(), GEOS_GEOMETRYCOLLECTION,
                                       (GEOSGeometry **)parts->pdata, parts->len);
}

static bool add_ring(LdgOutlineList *list, LdgOutlineRow row, const GEOSGeometry *ring,
                     bool is_hole)
{
    g_autoptr(GArray) array = ldg_geos_read_clockwise(ring);
    LdgPoint *points = ldg_points_in(array);
    for (guint i = 0; is_hole && i < array->len / 2; i++) {
        LdgPoint other = points[array->len - 1 - i];
        points[array->len - 1 - i] = points[i];
        points[i] = other;
    }
    return ldg_is_anticlockwise(points, array->len) == is_hole &&
           ldg_outline_list_add(list, row, points, array->len);
}

static bool add_polygon(LdgOutlineList *list, LdgOutlineRow row, const GEOSGeometry *polygon)
{
    if (!add_ring(list, row, GEOSGetExteriorRing_r(ldg_geos(), polygon), false))
        return false;
    for (int i = 0; i < GEOSGetNumInteriorRings_r(ldg_geos(), polygon); i++)
        add_ring(list, row, GEOSGetInteriorRingN_r(ldg_geos(), polygon, i), true);
    return true;
}

static void add_polygons(LdgOutlineList *list, LdgOutlineRow row, const GEOSGeometry *shape)
{
    for (int i = 0; i < GEOSGetNumGeometries_r(ldg_geos(), shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(ldg_geos(), shape, i);
        if (add_polygon(list, row, part))
            continue;
        /* A wall that is too thin for a loop still stops a body. */
        g_autoptr(GEOSGeometry) thick = ldg_geos_grow(part, WIDEST_CRACK / 2);
        if (thick && GEOSGeomTypeId_r(ldg_geos(), thick) == GEOS_POLYGON)
            add_polygon(list, row, thick);
    }
}

bool ldg_add_loops(LdgOutlineList *list, LdgOutlineRow row, const LdgWorld *world,
                   const GArray *pieces, GError **error)
{
    const LdgPiece *first = ldg_world_piece(world, g_array_index(pieces, uint32_t, 0));
    if (pieces->len == 1 &&
        ldg_outline_list_add(list, row, ldg_piece_points(world, first), first->point_count))
        return true;
    g_autoptr(GEOSGeometry) heap = collect(world, pieces);
    g_autoptr(GEOSGeometry) merged = GEOSUnaryUnion_r(ldg_geos(), heap);
    g_autoptr(GEOSGeometry) closed = merged ? ldg_close_cracks(merged, WIDEST_CRACK) : NULL;
    if (!closed) {
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                    _("the shapes that touch the one at %d, %d cannot be merged into outlines"),
                    first->bounds.left / LDG_PIXEL, first->bounds.top / LDG_PIXEL);
        return false;
    }
    add_polygons(list, row, closed);
    return true;
}
