/* Turns polygons and objects into the triangles that a game draws. */
#ifndef LDG_MESHES_H
#define LDG_MESHES_H

#include "ledgework.h"
#include "shape.h"
#include "source.h"

/* Start from all zeros but for the first three. */
typedef struct {
    const LdgAllocator *allocator;
    LdgArray *meshes;   /* LdgMesh, without their `vertices` pointers */
    LdgArray *vertices; /* LdgVertex */
    LdgArray placed;    /* scratch */
    LdgShape triangles; /* scratch */
} LdgMesher;

/* Adds a mesh for the shape that `walk` has just given, and sets `bounds`, unless the shape has no
 * area. Takes a polygon's colours and uvs from `walk`. Fails only for memory. */
bool ldg_mesher_add(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgBox *bounds);

/* Releases the scratch. */
void ldg_mesher_release(LdgMesher *mesher);

/* A shape's points in the world, which lie in `scratch`. NULL for memory. */
const LdgPoint *ldg_place_outline(const LdgItemShape *shape, LdgArray *scratch,
                                  const LdgAllocator *allocator);

#endif
