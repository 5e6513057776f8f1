/* Projects decals on the items that they fall on, as meshes of those items. What one decal gives on
 * one item depends only on those two, on their layers, and on the item that the decal follows. */
#ifndef LDG_DECALS_H
#define LDG_DECALS_H

#include "meshes.h"
#include "paintwork.h"

/* Start from all zeros but for the first three. */
typedef struct {
    LdgMesher *mesher;
    const LdgPaintwork *paintwork;
    LdgFaceCutter cutter;
    int64_t work;      /* what is left of LDG_MAX_DECAL_WORK. Below 0, parts were left out */
    LdgArray decals;   /* those that show, in the level's order */
    LdgArray vertices; /* LdgVertex: each of them whole, as an object would be */
    LdgBoxTree tree;   /* over the decals */
    LdgArray found;    /* scratch */
    LdgParts face;     /* scratch */
} LdgProjector;

/* Takes the decals of the cutter's source. Fails only for memory, and must be released even then.
 */
bool ldg_projector_begin(LdgProjector *projector);

/* Adds a mesh for each decal that falls on a polygon or an object, which is item number `item` and
 * lies in `layer`. None falls on an object that is animated. Widens `bounds`, and fails only for
 * memory. */
bool ldg_projector_add(LdgProjector *projector, const LdgItemShape *shape, uint32_t item,
                       uint32_t layer, LdgBox *bounds);

void ldg_projector_release(LdgProjector *projector);

#endif
