/* GEOS knows only straight edges. This finds, in a ring that it gives, what is left of the curves
 * of the polygons that went in, so that they stay editable. */
#ifndef LDG_TRACERY_H
#define LDG_TRACERY_H

#include "knots.h"

typedef struct LdgTracery LdgTracery;

/* `items` are LdgItems, and the result is for the space of the first. */
LdgTracery *ldg_tracery_new(const GPtrArray *items);
void ldg_tracery_free(LdgTracery *tracery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTracery, ldg_tracery_free)

/* From LdgPoints to LdgKnots without colours, both in the world. A round that was cut through
 * stays as straight edges. */
GArray *ldg_tracery_follow(const LdgTracery *tracery, const GArray *ring);

#endif
