/* Coats: the triangles that show paint in a game. */
#ifndef LDG_COATS_H
#define LDG_COATS_H

#include "cover.h"
#include "meshes.h"

/* Start from all zeros but for the first four. */
typedef struct {
    const LdgPaintwork *paintwork;
    LdgFaceCutter cutter;
    LdgBox window;  /* they are whole within this, and may be missing elsewhere */
    int64_t work;   /* what is left. Below 0, the rest are left out */
    LdgBrows brows; /* of the layer */
    LdgFixed deepest;
    LdgCell *cell; /* scratch; NULL if the level has no coats */
} LdgCoats;

/* Once the paintwork is built. Fails only for memory. */
bool ldg_coats_begin(LdgCoats *coats);

/* Before a layer's items, which are the next `count` of `walk`. Fails only for memory. */
bool ldg_coats_begin_layer(LdgCoats *coats, const LdgWalk *walk, uint32_t count);

/* Adds a mesh for each coat on the item of that number, in the order of their receivers, and widens
 * `bounds` to hold them. Fails only for memory. */
bool ldg_mesher_add_coats(LdgMesher *mesher, LdgCoats *coats, const LdgItemShape *shape,
                          uint32_t item, LdgBox *bounds);

void ldg_coats_release(LdgCoats *coats);

#endif
