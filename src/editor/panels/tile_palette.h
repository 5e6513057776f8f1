/* The Tiles tool's palette: the level's tilesets, and pictures that are sliced into new ones. */
#ifndef LDG_TILE_PALETTE_H
#define LDG_TILE_PALETTE_H

#include "tool.h"

#define LDG_TYPE_TILE_PALETTE (ldg_tile_palette_get_type())
G_DECLARE_FINAL_TYPE(LdgTilePalette, ldg_tile_palette, LDG, TILE_PALETTE, GtkBox)

GtkWidget *ldg_tile_palette_new(LdgBench *bench);

/* Shows a picture as a tileset, for the user to say how it is sliced. */
void ldg_bench_add_tileset(LdgBench *bench, const char *file);

#endif
