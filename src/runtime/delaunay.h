/* Makes an outline's triangles as plump as they can be, so that a vertex's colour spreads to what
 * is near it, and not in a streak to a far corner. */
#ifndef LDG_DELAUNAY_H
#define LDG_DELAUNAY_H

#include "shape.h"

/* For what ldg_shape_triangulate() gave. It covers the same area after. Fails only for memory. */
bool ldg_shape_make_delaunay(LdgShape *shape, const LdgAllocator *allocator);

#endif
