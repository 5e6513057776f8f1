/* Cuts an outline into triangles, for drawing, and into convex pieces, for collision.
 *
 * An outline may be concave and wound either way, may repeat points, and may touch or cross
 * itself: each loop of a crossing one is filled. One without area gives nothing. */
#ifndef LDG_SHAPE_H
#define LDG_SHAPE_H

#include "array.h"

#define LDG_MAX_OUTLINE_POINTS 10000
#define LDG_MAX_PIECE_POINTS 8

/* A point of the outline, or a place where it crosses itself. */
typedef struct {
    LdgPoint place;
    uint32_t from;  /* it lies on the edge from this point of the outline to the next */
    LdgScale along; /* how far along that edge; 0 for the point itself */
} LdgCorner;

/* The result of a cut. Start from all zeros, and use one for many outlines to save allocations. */
typedef struct {
    LdgArray corners;          /* LdgCorner: those of each part in turn, clockwise on screen */
    LdgArray sizes;            /* uint32_t: how many corners each part has */
    LdgArray path, loop, ring; /* scratch */
} LdgShape;

/* Each replaces what `shape` held, and fails only for memory. */
bool ldg_shape_triangulate(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                           const LdgAllocator *allocator);
bool ldg_shape_cut_convex(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                          const LdgAllocator *allocator);
/* The parts are loops that do not cross themselves, and may be concave. */
bool ldg_shape_untangle(LdgShape *shape, const LdgPoint *outline, uint32_t count,
                        const LdgAllocator *allocator);

void ldg_shape_release(LdgShape *shape, const LdgAllocator *allocator);

#endif
