/* Meshes as Polygon2D nodes. */
#ifndef LDG_GODOT_ART_H
#define LDG_GODOT_ART_H

#include "tscn.h"

/* A node that others go under. */
typedef struct {
    const char *path;
    LdgAffine into; /* from the world to its space */
    LdgColor tint;  /* of its layer, if that is left to each of the layer's pictures; or white */
} LdgTscnParent;

/* In the order given. Those in a row that are drawn alike share a node, as far as one can hold. */
bool ldg_tscn_add_meshes(LdgTscn *tscn, LdgTscnParent parent, const char *name,
                         const LdgMesh *const *meshes, uint32_t count, GError **error);

/* Multiplies the latest node's colours, unless it is white. `key` is one of the two modulates. */
void ldg_tscn_modulate(LdgTscn *tscn, const char *key, LdgColor color);

#endif
