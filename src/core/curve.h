/* Turns an outline with rounded corners and bent edges into straight edges. Collision is built from
 * the result, so it is the same on every machine, and must stay the same for good. */
#ifndef LDG_CURVE_H
#define LDG_CURVE_H

#include "shape.h"

typedef struct {
    const LdgPoint *points;
    const LdgFixed *rounds; /* each corner's radius, or NULL */
    const LdgPoint *bends;  /* how far the middle of the edge from each point is pulled, or NULL */
    uint32_t count;
} LdgCurve;

/* Returns how many corners there are. `corners` has room for them, or is NULL. */
uint32_t ldg_curve_flatten(const LdgCurve *curve, LdgCorner *corners);

#endif
