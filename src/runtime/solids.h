/* The solid polygons of one layer, which bury each other's edge strips; or all its solids, which
 * bury each other's coats. */
#ifndef LDG_SOLIDS_H
#define LDG_SOLIDS_H

#include "box_tree.h"
#include "source.h"

/* A face is buried where a solid lies this far above it, so a seam need not be exact. */
#define LDG_BURIAL_HEIGHT (LDG_PIXEL / 2)

/* A face that is near more solids, or that more edges cross, counts as open. That bounds the work
 * that a file can ask for. */
#define LDG_MAX_BURIALS 1024

/* Backdrops and platforms stand before one another, and a clear wall hides nothing. */
static inline bool ldg_polygon_buries(LdgCollision collision, LdgColor color, bool is_painted)
{
    return collision == LDG_COLLISION_SOLID && (is_painted || (color & 0xff) > 0);
}

/* Start from all zeros, and use one for many layers. */
typedef struct {
    LdgArray outlines, points;
    LdgBoxTree tree;
    bool has_objects;
    int64_t work;       /* edges looked at so far */
    LdgArray crossings; /* scratch */
    LdgArray open;      /* LdgStretch, from left to right */
} LdgSolids;

typedef struct {
    LdgFixed left, right;
} LdgStretch;

/* Takes those among the next `count` items of `walk`. Fails only for memory. */
bool ldg_solids_gather(LdgSolids *solids, LdgWalk walk, uint32_t count, LdgPlacedCurve *scratch,
                       const LdgAllocator *allocator);

/* The same with the objects, and whether or not there are strips. */
bool ldg_solids_gather_all(LdgSolids *solids, LdgWalk walk, uint32_t count, LdgPlacedCurve *scratch,
                           const LdgAllocator *allocator);

/* Sets `open` to what is not buried of a shape's face, which runs to the right. Fails only for
 * memory. */
bool ldg_solids_find_open(LdgSolids *solids, const LdgItemShape *shape, LdgPoint from, LdgPoint to,
                          const LdgAllocator *allocator);

void ldg_solids_release(LdgSolids *solids, const LdgAllocator *allocator);

#endif
