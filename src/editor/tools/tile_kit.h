/* What the Tiles tool and its palette have in common. It lives as long as its bench, and emits
 * "changed" when it has another brush, and then "picked" if that was taken from the level. */
#ifndef LDG_TILE_KIT_H
#define LDG_TILE_KIT_H

#include "tilesets.h"
#include "tool.h"

extern const LdgToolClass ldg_tile_tool;

#define LDG_TYPE_TILE_KIT (ldg_tile_kit_get_type())
G_DECLARE_FINAL_TYPE(LdgTileKit, ldg_tile_kit, LDG, TILE_KIT, GObject)

struct _LdgTileKit {
    GObject parent_instance;
    LdgTileBrush *brush; /* or NULL */
    int mode;            /* the tool's */
    int collision;       /* 0 for the layer's, or else 1 more than an LdgCollision */
};

LdgTileKit *ldg_bench_get_tile_kit(LdgBench *bench);

/* Takes over `brush`, and stops erasing. */
void ldg_tile_kit_take_brush(LdgTileKit *self, LdgTileBrush *brush);

typedef enum {
    LDG_TILE_MODE_PAINT,
    LDG_TILE_MODE_FILL,
    LDG_TILE_MODE_ERASE,
} LdgTileMode;

#endif
