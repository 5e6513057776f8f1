#include "geos_shapes.h"

#include <math.h>

static void end_context(void *context)
{
    GEOS_finish_r(context);
}

GEOSContextHandle_t ldg_geos(void)
{
    static GPrivate context = G_PRIVATE_INIT(end_context);
    if (!g_private_get(&context))
        g_private_set(&context, GEOS_init_r());
    return g_private_get(&context);
}

void ldg_geos_free(GEOSGeometry *geometry)
{
    GEOSGeom_destroy_r(ldg_geos(), geometry);
}

GEOSCoordSequence *ldg_geos_new_sequence(const LdgPoint *points, uint32_t count, bool closed)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(ldg_geos(), count + closed, 2);
    for (uint32_t i = 0; i < count + closed; i++)
        GEOSCoordSeq_setXY_r(ldg_geos(), sequence, i, points[i % count].x, points[i % count].y);
    return sequence;
}

GEOSGeometry *ldg_geos_new_polygon(const LdgPoint *ring, uint32_t count)
{
    GEOSGeometry *shell =
        GEOSGeom_createLinearRing_r(ldg_geos(), ldg_geos_new_sequence(ring, count, true));
    return GEOSGeom_createPolygon_r(ldg_geos(), shell, NULL, 0);
}

GEOSGeometry *ldg_geos_new_box(LdgBox box)
{
    LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    return ldg_geos_new_polygon(corners, 4);
}

GArray *ldg_geos_read_points(const GEOSGeometry *line, bool closed)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(ldg_geos(), line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(ldg_geos(), sequence, &count);
    GArray *points = g_array_sized_new(false, false, sizeof(LdgPoint), count);
    for (unsigned i = 0; i + closed < count; i++) {
        double x = 0, y = 0;
        GEOSCoordSeq_getXY_r(ldg_geos(), sequence, i, &x, &y);
        LdgPoint point = {(LdgFixed)lround(x), (LdgFixed)lround(y)};
        g_array_append_val(points, point);
    }
    return points;
}

GArray *ldg_geos_read_clockwise(const GEOSGeometry *ring)
{
    char clockwise = 0; /* on screen, where Y goes down */
    GEOSCoordSeq_isCCW_r(ldg_geos(), GEOSGeom_getCoordSeq_r(ldg_geos(), ring), &clockwise);
    g_autoptr(GEOSGeometry) reversed = clockwise ? NULL : GEOSReverse_r(ldg_geos(), ring);
    return ldg_geos_read_points(reversed ? reversed : ring, true);
}
