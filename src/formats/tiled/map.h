/* A map as Tiled thinks of one, which both of its file forms are written from. Lengths are in
 * thousandths of a pixel, and each struct owns what it points to unless that is const. */
#ifndef LDG_TILED_MAP_H
#define LDG_TILED_MAP_H

#include "export_writer.h"

#define LDG_TILED_VERSION "1.8"
#define LDG_TILED_GRID 16 /* px. No layer has cells, but a map has to have a grid */
#define LDG_TILED_TILESET "pictures"

#define LDG_TILED_FLIP_X 0x80000000U
#define LDG_TILED_FLIP_Y 0x40000000U

typedef struct {
    char *name;
    const char *type; /* Tiled's word */
    char *value;
    bool is_text; /* otherwise `value` is a number, true or false */
} LdgTiledProperty;

typedef enum {
    LDG_TILED_RECTANGLE, /* or a tile, with a gid */
    LDG_TILED_POINT,
    LDG_TILED_POLYGON,
    LDG_TILED_POLYLINE,
} LdgTiledShape;

typedef struct {
    int64_t x, y;
} LdgTiledPair;

typedef struct {
    uint32_t id;
    const char *name; /* or NULL */
    const char *type;
    LdgTiledShape shape;
    uint32_t gid; /* 0, or 1 more than its tile's number, with the flips */
    LdgTiledPair place, size;
    LdgAngle rotation;
    GArray *points;     /* LdgTiledPair, from its place; or NULL */
    GArray *properties; /* LdgTiledProperty, or NULL */
} LdgTiledObject;

typedef struct {
    const LdgParcelFile *file;
    GArray *shapes;     /* LdgTiledObject, in the picture's pixels: how it collides */
    GArray *properties; /* or NULL */
} LdgTiledTile;

/* Its id is 1 more than its number. */
typedef struct {
    char *name;
    bool visible;
    LdgScale opacity, parallax_x, parallax_y;
    LdgColor tint; /* opaque */
    LdgPoint offset;
    GArray *objects;    /* LdgTiledObject, back to front */
    GArray *properties; /* or NULL */
} LdgTiledLayer;

typedef struct {
    int width, height;   /* in cells */
    LdgColor background; /* 0 for none */
    uint32_t next_id;
    GArray *tiles;  /* LdgTiledTile: one collection of images */
    GArray *layers; /* LdgTiledLayer, back to front */
    GArray *properties;
} LdgTiledMap;

/* Adds its pictures to the parcel. It borrows names from the shipment. */
LdgTiledMap *ldg_tiled_map_build(const LdgShipment *shipment, GError **error);

LdgTiledMap *ldg_tiled_map_new(void);
void ldg_tiled_map_free(LdgTiledMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTiledMap, ldg_tiled_map_free)

/* Each of these lasts until the next is added to the same list. The layer takes `name`. */
LdgTiledLayer *ldg_tiled_add_layer(LdgTiledMap *map, char *name, bool visible);
LdgTiledTile *ldg_tiled_add_tile(LdgTiledMap *map, const LdgParcelFile *file);
LdgTiledObject *ldg_tiled_add_object(GArray *objects, uint32_t id, const char *type);

/* Makes it a polygon or a polyline through these places. */
void ldg_tiled_set_points(LdgTiledObject *object, LdgTiledShape shape, const LdgPoint *places,
                          uint32_t count);

/* Makes it an upright picture of the tile with that gid. */
void ldg_tiled_set_picture(LdgTiledObject *object, uint32_t gid, LdgBox box);

/* The width and the height of the largest tile, in pixels. */
LdgTiledPair ldg_tiled_largest_tile(const LdgTiledMap *map);

/* "#rrggbb" or "#aarrggbb". */
char *ldg_tiled_dup_color(LdgColor color);

/* ---- properties.c ---- */

/* Tiled's properties for two lists of LdgProperty, either of which may be NULL; or NULL for none.
 * `ids` leads from an item's id to its object's. */
GArray *ldg_tiled_properties_new(const GPtrArray *own, const GPtrArray *facts, GHashTable *ids);

#endif
