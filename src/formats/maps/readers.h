/* Each fills the reading's map from the root of its first file, or leaves a fault. */
#ifndef LDG_MAP_READERS_H
#define LDG_MAP_READERS_H

#include "map_file.h"

void ldg_tiled_read(LdgNode root);

/* `level` is the name of a level or a world, or NULL for the first world. */
void ldg_ldtk_read(LdgNode root, const char *level, const char *level_id);

/* For a level's own file, which needs its project. */
void ldg_ldtk_read_level_file(LdgNode root);

#endif
