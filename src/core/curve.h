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

/* An outline where it lies in the world. Start from all zeros, and use one for many outlines. */
typedef struct {
    LdgArray points;  /* LdgPoint */
    LdgArray corners; /* LdgCorner, in its own space: one for each point, or none without curves */
    bool fits;        /* it lies within the world; otherwise `points` is not set */
} LdgPlacedCurve;

/* Fails only for memory. */
bool ldg_curve_place(const LdgCurve *curve, const LdgTransform *transform, LdgPlacedCurve *placed,
                     const LdgAllocator *allocator);
void ldg_placed_curve_release(LdgPlacedCurve *placed, const LdgAllocator *allocator);

#endif
