/* To and from GEOS, whose coordinates are LdgFixed. */
#ifndef LDG_GEOS_SHAPES_H
#define LDG_GEOS_SHAPES_H

#include "ledgework_types.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <glib.h>

/* This thread's. */
GEOSContextHandle_t ldg_geos(void);

void ldg_geos_free(GEOSGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GEOSGeometry, ldg_geos_free)

GEOSCoordSequence *ldg_geos_new_sequence(const LdgPoint *points, uint32_t count, bool closed);
GEOSGeometry *ldg_geos_new_polygon(const LdgPoint *ring, uint32_t count);
GEOSGeometry *ldg_geos_new_box(LdgBox box);

/* Both give LdgPoints, rounded, and a ring's first only once. The second's go clockwise on screen.
 */
GArray *ldg_geos_read_points(const GEOSGeometry *line, bool closed);
GArray *ldg_geos_read_clockwise(const GEOSGeometry *ring);

#endif
