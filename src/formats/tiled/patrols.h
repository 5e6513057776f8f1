/* Patrols as paths, with a point for each stop. */
#ifndef LDG_TILED_PATROLS_H
#define LDG_TILED_PATROLS_H

#include "map.h"

/* Adds the objects of a character that has a track, the path first. `ids` is as for
 * ldg_tiled_properties_new(). */
void ldg_tiled_add_patrol(LdgTiledMap *map, GArray *objects, const LdgLevel *level,
                          const LdgCharacter *character, GHashTable *ids);

#endif
