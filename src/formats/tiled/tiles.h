/* The tiles of a map: a model's own picture where Tiled can show that, and else one drawn for it.
 */
#ifndef LDG_TILED_TILES_H
#define LDG_TILED_TILES_H

#include "map.h"

typedef struct LdgTiler LdgTiler;

/* It adds to the map's tiles. `ids` is as for ldg_tiled_properties_new(). */
LdgTiler *ldg_tiler_new(const LdgShipment *shipment, LdgTiledMap *map, GHashTable *ids);
void ldg_tiler_free(LdgTiler *tiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTiler, ldg_tiler_free)

typedef struct {
    uint32_t gid; /* 0 for none */
    LdgBox box;   /* what the picture covers */
} LdgTileFit;

/* The tile of an object with these meshes, in the object's own space. It has none if it is too
 * large, or if too many have been drawn already. */
bool ldg_tiler_fit_object(LdgTiler *tiler, const LdgItem *object, LdgCollision collision,
                          const LdgMesh *meshes, uint32_t count, LdgTileFit *fit, GError **error);

/* That of a character at tick 0, in the world. */
bool ldg_tiler_fit_character(LdgTiler *tiler, const LdgCharacter *character, LdgTileFit *fit,
                             GError **error);

/* That of the meshes within `fit->box` of the world, on so many pixels. It has none if they are all
 * clear. */
bool ldg_tiler_draw(LdgTiler *tiler, const char *name, const LdgMesh *meshes, uint32_t count,
                    LdgTiledPair pixels, LdgTileFit *fit, GError **error);

/* Makes `object` that tile, where the item's transform puts it. */
void ldg_tiled_place_tile(LdgTiledObject *object, const LdgItem *item, LdgTileFit fit);

#endif
