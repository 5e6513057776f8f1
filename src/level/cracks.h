/* Closing the hairline gaps in and between polygons. */
#ifndef LDG_CRACKS_H
#define LDG_CRACKS_H

#include "geos_shapes.h"

/* Moves the edges outwards, or inwards for a negative distance. Corners stay sharp, up to twice as
 * far. NULL if GEOS fails, or for NULL. */
GEOSGeometry *ldg_geos_grow(const GEOSGeometry *shape, double distance);

/* The polygons of `shape`, with each gap filled that is narrower than `width`. Every other corner
 * stays in its place. NULL for memory. */
GEOSGeometry *ldg_close_cracks(const GEOSGeometry *shape, double width);

#endif
