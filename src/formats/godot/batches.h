/* Gathers a layer's meshes into few batches that give the same picture. A mesh joins an earlier
 * batch that is drawn in the same way, unless something in between may overlap it. */
#ifndef LDG_GODOT_BATCHES_H
#define LDG_GODOT_BATCHES_H

#include "document.h"

typedef struct {
    const LdgItem *item; /* with a node of its own, and then the meshes are its; or NULL */
    GPtrArray *meshes;   /* const LdgMesh, back to front */
} LdgBatch;

/* LdgBatches, back to front. Each item whose id is in `alone` gets one, even without meshes. */
GArray *ldg_list_batches(const LdgLayer *layer, const LdgItemList *items, GHashTable *alone);

/* Equal for meshes that one node can draw. */
int64_t ldg_mesh_manner(const LdgMesh *mesh);

#endif
