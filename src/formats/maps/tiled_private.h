/* The parts of the reader of Tiled's maps. */
#ifndef LDG_TILED_PRIVATE_H
#define LDG_TILED_PRIVATE_H

#include "map_file.h"

typedef struct LdgTileset LdgTileset;

/* The gids from `first` on, in one file. */
typedef struct {
    uint32_t first;
    LdgNode mention;
    LdgTileset *tileset; /* NULL if its file is missing */
} LdgGidRange;

typedef struct {
    LdgMap *map;
    GHashTable *tilesets; /* from its cJSON to its LdgTileset */
    GArray *ranges;       /* the map's LdgGidRanges, by rising gid */
    GArray *cells;        /* uint32_t: for the map's lower gids, the cell, or 0 until it is known */
    GHashTable *object_numbers;
    LdgId object_key;
    LdgPoint size; /* of the map */
    LdgPoint parallax_origin;
    bool leftwards, upwards;
} LdgTiled;

/* "type", or else "class", which Tiled 1.9 wrote. */
static inline const char *ldg_tiled_type(LdgNode node)
{
    const char *type = ldg_node_text(node, "type");
    return type ? type : ldg_node_text(node, "class");
}

/* ---- tiled_properties.c ---- */

void ldg_tiled_read_properties(const LdgTiled *tiled, LdgNode owner, GPtrArray **properties);

/* `types` is NULL, or the object that gives them in maps from before Tiled 1.2. */
void ldg_tiled_read_property_list(const LdgTiled *tiled, LdgNode list, LdgNode types,
                                  GPtrArray **properties);

/* ---- tiled_tilesets.c ---- */

void ldg_tileset_free(void *data);

/* From a map's or a template's mention of a tileset. */
LdgGidRange ldg_tiled_read_range(LdgTiled *tiled, LdgNode mention);

/* The range of the map's that has a gid, or NULL. */
const LdgGidRange *ldg_tiled_find_range(const LdgTiled *tiled, uint32_t gid);

/* With the gid's flips. 0, with a warning or a fault, if there is no such tile. */
uint32_t ldg_tiled_find_cell(LdgTiled *tiled, const LdgGidRange *range, uint32_t gid);

/* Where an object's position lies in its tile, as parts of its width and its height. */
void ldg_tileset_get_anchor(const LdgTileset *tileset, double *x, double *y);

/* Adds the unused tiles that have shapes or frames, so that they can be painted as they are. */
void ldg_tiled_add_spare_tiles(LdgTiled *tiled);

/* ---- tiled_cells.c ---- */

/* `origin` is the top left of cell 0, 0. */
void ldg_tiled_read_cells(LdgTiled *tiled, LdgNode node, LdgPoint origin, LdgMapLayer *layer);

/* ---- tiled_objects.c ---- */

void ldg_tiled_read_objects(LdgTiled *tiled, LdgNode node, LdgPoint origin, LdgMapLayer *layer);

/* NULL for none. */
GPtrArray *ldg_tiled_read_shapes(LdgTiled *tiled, LdgNode group, char **type);

#endif
