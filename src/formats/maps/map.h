/* A Tiled map or an LDtk project as its reader found it, before any rule says what is solid. It is
 * counted, and never changes once it is read. Lengths are LdgFixed unless they are in pictures, and
 * each struct owns what it points to. A list of `properties` has LdgPropertys, or is NULL. */
#ifndef LDG_MAP_H
#define LDG_MAP_H

#include "properties.h"
#include "silhouette.h"

/* A cell is 0 for none, or else 1 more than its tile's place, with these. */
#define LDG_FLIP_X 0x80000000U
#define LDG_FLIP_Y 0x40000000U
#define LDG_FLIP_DIAGONAL 0x20000000U /* comes first */
#define LDG_CELL_TILE 0x0fffffffU

#define LDG_CELL_BITS 18
#define LDG_MAX_CELL ((1 << (LDG_CELL_BITS - 1)) - 1) /* a column or a row, either way from 0 */
#define LDG_MAX_MAP_CELLS (1 << 26)                   /* in all layers, with the empty ones */
#define LDG_MAX_MAP_FILE_SIZE (256 << 20)

/* A picture to place, or a value of an IntGrid. */
typedef struct {
    char *name;      /* no other tile has it */
    char *type;      /* or NULL */
    char *source_id; /* of a value: what stays the same when it is renamed */
    char *image;     /* from the map's folder; NULL for a plain colour */
    LdgColor color, color_key;
    LdgPatch frame;
    int image_width, image_height;
    LdgPoint size;
    LdgPoint offset; /* from where it would lie in a cell */
    LdgScaling scaling;
    LdgBox borders;
    GPtrArray *shapes; /* NULL, or GArrays of LdgPoints from its top left: how it collides */
    LdgAnimationSpec animation;
    GPtrArray *properties;
    bool is_value;
    bool fits_cell; /* it is drawn as large as a cell, */
    bool keeps_proportions;
} LdgMapTile;

/* A block of cells. Each tile stands on the bottom left of its cell. */
typedef struct {
    LdgId key;       /* see ldg_map_cell_id() */
    LdgPoint origin; /* the top left of cell 0, 0 */
    LdgPoint step;
    int left, top, width, height; /* in cells */
    bool leftwards, upwards;      /* the order of drawing */
    uint32_t *cells;
} LdgMapGrid;

typedef enum {
    LDG_THING_BOX,
    LDG_THING_POINT,
    LDG_THING_ELLIPSE,
    LDG_THING_CAPSULE,
    LDG_THING_POLYGON,
    LDG_THING_POLYLINE,
} LdgThingShape;

/* An object, an entity, or a tile that lies in no block. Its boxes and its points count from its
 * position, about which it is turned. */
typedef struct {
    LdgId id;
    char *name, *type; /* or NULL */
    uint32_t type_id;  /* stays the same when the type is renamed; or 0 */
    LdgThingShape shape;
    LdgPoint position;
    LdgAngle rotation;
    LdgBox box;
    GArray *points; /* LdgPoint, of a polygon or a polyline */
    uint32_t cell;  /* its art, if any, */
    LdgBox art;     /* and what that covers */
    LdgColor tint;  /* of its art */
    uint32_t value; /* the IntGrid's cell that it is the art of */
    bool is_tile;   /* rules take it as they do a cell */
    bool is_decor;  /* no rule applies to it */
    bool is_frame;  /* a bare box round most of the map, such as a camera's bounds */
    GArray *route;  /* NULL, or the LdgPoints of the world that it walks to */
    GPtrArray *properties;
} LdgMapThing;

typedef enum {
    LDG_MAP_LAYER_TILES,
    LDG_MAP_LAYER_OBJECTS,
    LDG_MAP_LAYER_VALUES,
    LDG_MAP_LAYER_DECOR, /* pictures, which no rule applies to */
} LdgMapLayerSort;

typedef struct {
    LdgId id;
    char *name;    /* after those of its groups, with slashes */
    char *subject; /* what rules call it, if not by its name */
    LdgMapLayerSort sort;
    bool visible, locked;
    bool is_derived; /* its tiles only dress another layer's values */
    LdgColor tint;
    LdgScale opacity, parallax_x, parallax_y;
    GArray *grids;  /* LdgMapGrid */
    GArray *things; /* LdgMapThing, back to front */
    GPtrArray *properties;
} LdgMapLayer;

typedef struct {
    char *path;     /* as it was given */
    char *folder;   /* absolute */
    char *level;    /* the one that was picked of an LDtk project, or NULL */
    char *level_id; /* its iid, or NULL */
    char *name;     /* or NULL */
    LdgPoint cell;
    LdgColor background;
    GPtrArray *properties;
    GPtrArray *tiles;    /* LdgMapTile */
    GPtrArray *layers;   /* LdgMapLayer, back to front */
    GPtrArray *levels;   /* char *: what `level` could be */
    GPtrArray *warnings; /* char *: translated lines about what is dropped */
    uint64_t cell_count;
    GHashTable *taken; /* of ids and of tiles' names, as text */
} LdgMap;

LdgMap *ldg_map_new(const char *path);
LdgMap *ldg_map_ref(const LdgMap *map);
void ldg_map_unref(LdgMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgMap, ldg_map_unref)

static inline LdgMapTile *ldg_map_tile(const LdgMap *map, uint32_t cell)
{
    return map->tiles->pdata[(cell & LDG_CELL_TILE) - 1];
}

static inline const char *ldg_map_layer_subject(const LdgMapLayer *layer)
{
    return layer->subject ? layer->subject : layer->name;
}

/* ---- For readers ---- */

/* Gives its cell. A name that is taken gets a number. */
uint32_t ldg_map_add_tile(LdgMap *map, const char *name);

/* `key` is what the source knows it by. A name that a rule could mean twice gets a number. */
LdgMapLayer *ldg_map_add_layer(LdgMap *map, LdgMapLayerSort sort, const char *key,
                               const char *name);

/* It lasts until the next is added. */
LdgMapThing *ldg_map_add_thing(LdgMapLayer *layer, LdgId id);

/* A line that is there already is dropped. */
void ldg_map_warn(LdgMap *map, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes `property`, in the place of any of its name. */
void ldg_map_set_property(GPtrArray **properties, LdgProperty *property);
void ldg_map_set_text(GPtrArray **properties, const char *name, const char *text);
const LdgProperty *ldg_map_find_property(const GPtrArray *properties, const char *name);

/* ---- Ids ----
 * They derive from the source's own, so that each import gives the same. Those of a row of cells,
 * and of Tiled's objects, count up, which packs well. */

/* The upper bits of ids that no other call gives: the same for one `text` in each import. */
LdgId ldg_map_claim_key(LdgMap *map, const char *text);

static inline LdgId ldg_map_cell_id(LdgId key, int column, int row)
{
    return key | (LdgId)(row + LDG_MAX_CELL + 1) << LDG_CELL_BITS |
           (LdgId)(column + LDG_MAX_CELL + 1);
}

/* For an entity, by its own id. */
LdgId ldg_map_named_id(const char *text);

/* For a further item or layer that comes of one: `part` counts from 1. */
LdgId ldg_map_part_id(LdgId id, uint32_t part);

#endif
