/* Painting tiles. A level has no grid, so the tiles that are there already say where the cells are.
 */
#ifndef LDG_TILE_PAINTING_H
#define LDG_TILE_PAINTING_H

#include "sketch.h"
#include "tilesets.h"

#define LDG_MAX_FILL_CELLS 100000

typedef struct {
    LdgPoint origin; /* the top left of cell 0, 0 */
    LdgPoint step;
} LdgTileGrid;

/* That of the nearest upright object whose model has `size`: in that layer, or else in one that
 * scrolls with it. Without any, cells have that size and start at 0, 0. */
LdgTileGrid ldg_find_tile_grid(const LdgSketch *sketch, uint32_t layer, LdgPoint near,
                               LdgPoint size);

/* The cell at a place, as a block of one. */
LdgPatch ldg_tile_grid_locate(LdgTileGrid grid, LdgPoint place);

/* Held within the world. */
LdgBox ldg_tile_grid_box(LdgTileGrid grid, LdgPatch block);

/* The upright object of a layer that is nearest to a place, in front of any as near. `size` is
 * that of its model, or 0, 0 for any. NULL if there is none within `reach`. */
const LdgItem *ldg_find_nearest_tile(const LdgSketch *sketch, uint32_t layer, LdgPoint place,
                                     LdgPoint size, LdgFixed reach);

typedef struct {
    uint32_t layer;
    LdgTileGrid grid;
    const LdgTileBrush *brush; /* NULL to erase */
    int column, row;           /* a cell that gets the brush's top left tile */
    int collision; /* an LdgCollision, or -1 for that of the layer's tiles: see docs/tiles.md */
} LdgTilePainting;

/* Paints or erases some blocks of cells, which are LdgPatches. The edit began from the sketch's
 * document. What lies within a cell gives way, unless it is hidden or locked, and the new tile
 * takes its id, its place in the order and its paint. */
void ldg_edit_tile(LdgEdit *edit, const LdgSketch *sketch, const LdgTilePainting *painting,
                   const GArray *blocks);

#endif
