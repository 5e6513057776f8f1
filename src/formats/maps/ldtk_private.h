/* The parts of the reader of LDtk's projects. */
#ifndef LDG_LDTK_PRIVATE_H
#define LDG_LDTK_PRIVATE_H

#include "map_file.h"

typedef struct {
    LdgMap *map;
    LdgNode project;
    GHashTable *definitions; /* from a uid to its cJSON: a layer's, an entity's or a tileset's */
    GHashTable *cells;       /* from the name that a tile asked for to its cell */
    GHashTable *entities;    /* a set of their ids, as text */
} LdgLdtk;

/* The definition whose uid is the member `key`. It may be absent. */
static inline LdgNode ldg_ldtk_definition(const LdgLdtk *ldtk, LdgNode node, const char *key)
{
    int uid = (int)ldg_node_whole(node, key, -1, INT32_MAX, -1);
    return (LdgNode){ldtk->project.file,
                     g_hash_table_lookup(ldtk->definitions, GINT_TO_POINTER(uid))};
}

static inline const char *ldg_ldtk_name(LdgNode node, const char *key)
{
    const char *name = ldg_node_text(node, key);
    return name ? name : "Unnamed";
}

/* A layer's instance in one level. */
typedef struct {
    LdgNode node;
    char *key;       /* no other has it */
    LdgPoint origin; /* in the world, with its offsets */
    LdgFixed step;
} LdgLdtkSheet;

/* ---- ldtk_tiles.c ---- */

/* The cell of that name. `*tile` is NULL, unless it is a new one for the caller to fill in. */
uint32_t ldg_ldtk_claim_tile(const LdgLdtk *ldtk, const char *name, LdgMapTile **tile);

/* A part of a tileset. `variant` is NULL, or tells it from a tile that is only stretched. It gives
 * 0, with a warning, if there is no picture. */
uint32_t ldg_ldtk_find_cell(const LdgLdtk *ldtk, LdgNode tileset, LdgPatch frame,
                            const char *variant);

/* Either layer may be NULL, if the instance has nothing for it. */
void ldg_ldtk_read_cells(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, LdgMapLayer *values,
                         LdgMapLayer *tiles);

/* ---- ldtk_entities.c ---- */

void ldg_ldtk_read_entities(const LdgLdtk *ldtk, const LdgLdtkSheet *sheet, LdgMapLayer *layer);

/* Of an entity or a level. Points count in the cells of `sheet`. */
void ldg_ldtk_read_fields(const LdgLdtk *ldtk, LdgNode owner, const LdgLdtkSheet *sheet,
                          GPtrArray **properties);

#endif
