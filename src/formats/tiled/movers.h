/* The ways of items that move, as polylines. */
#ifndef LDG_TILED_MOVERS_H
#define LDG_TILED_MOVERS_H

#include "map.h"

/* `ids` is as for ldg_tiled_properties_new(). */
void ldg_tiled_add_path(LdgTiledMap *map, GArray *objects, const LdgLevel *level,
                        const LdgSequence *sequence, GHashTable *ids);

#endif
