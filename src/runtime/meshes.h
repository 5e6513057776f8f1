/* Turns polygons and objects into the triangles that a game draws. */
#ifndef LDG_MESHES_H
#define LDG_MESHES_H

#include "ledgework_level.h"
#include "shape.h"
#include "solids.h"

/* Start from all zeros but for the first four. */
typedef struct {
    const LdgAllocator *allocator;
    LdgArray *meshes;   /* LdgMesh, without their `vertices` pointers */
    LdgArray *vertices; /* LdgVertex */
    LdgFilter filter;
    LdgSolids solids;              /* of the layer */
    LdgPlacedCurve placed;         /* scratch */
    const LdgItemRow *placed_item; /* whose outline another has put there, or NULL */
    LdgShape triangles;            /* scratch */
} LdgMesher;

/* Before a layer's items, which are the next `count` of `walk`. Fails only for memory. */
bool ldg_mesher_begin_layer(LdgMesher *mesher, const LdgWalk *walk, uint32_t count);

/* Adds the meshes of the shape that `walk` has just given, and widens `bounds` to hold them.
 * Takes a polygon's colours and uvs from `walk`. Fails only for memory. */
bool ldg_mesher_add(LdgMesher *mesher, LdgWalk *walk, const LdgItemShape *shape, LdgBox *bounds);

/* Of an object or a decal: its model's, times its own tint. */
LdgColor ldg_object_color(const LdgItemShape *shape);

/* Releases the scratch. */
void ldg_mesher_release(LdgMesher *mesher);

/* ---- Between the mesher's own files ---- */

/* Between these two, a mesh's `vertex_count` holds the number of its first vertex. The second adds
 * it unless it is empty, widens `bounds`, and fails only for memory. */
LdgMesh ldg_mesher_begin_mesh(const LdgMesher *mesher, const LdgItemShape *shape);
bool ldg_mesher_finish_mesh(LdgMesher *mesher, LdgMesh mesh, LdgBox *bounds);

typedef struct {
    double u, v;
} LdgUv;

/* A vertex before it is rounded, in thousandths of a pixel. */
typedef struct {
    double x, y, u, v;
} LdgMeshPoint;

/* The u and v of a model's whole frame, clockwise from the top left. */
void ldg_model_row_uvs(const LdgModelRow *model, LdgFilter filter, LdgUv uvs[4]);

/* Each of these adds vertices for `mesh`, widens its bounds, and fails only for memory. */

/* A convex polygon, clockwise on screen, less the triangles that have no area. */
bool ldg_mesher_add_fan(LdgMesher *mesher, const LdgVertex *corners, uint32_t count, LdgMesh *mesh);

/* Its corners go round either way. */
bool ldg_mesher_add_quad(LdgMesher *mesher, const LdgMeshPoint corners[4], LdgColor color,
                         LdgMesh *mesh);
bool ldg_mesher_add_placed_quad(LdgMesher *mesher, const LdgPoint quad[4], const LdgUv uvs[4],
                                LdgColor color, LdgMesh *mesh);
bool ldg_mesher_add_sprite(LdgMesher *mesher, const LdgItemShape *shape, LdgColor color,
                           LdgMesh *mesh);

/* Along the outline that lies in `placed`. */
bool ldg_mesher_add_strip(LdgMesher *mesher, const LdgItemShape *shape, LdgMesh *mesh);

#endif
