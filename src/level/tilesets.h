/* Tilesets and brushes. A level has neither: a tile is an ordinary object, and a tileset is a
 * picture that some models are cut from on one grid. */
#ifndef LDG_TILESETS_H
#define LDG_TILESETS_H

#include "model_edits.h"

typedef struct {
    char *file; /* absolute */
    LdgColor color_key;
    LdgSheetGrid grid;
} LdgTileSheet;

/* Frees each one's file. */
GArray *ldg_tile_sheets_new(void);

/* LdgTileSheets, in the order of their first models. `others` gets the place of each model that is
 * in none of them, as a uint32_t. */
GArray *ldg_document_list_tile_sheets(const LdgDocument *document, GArray *others);

static inline LdgPatch ldg_sheet_grid_cell(LdgSheetGrid grid, int column, int row)
{
    return (LdgPatch){grid.margin + column * (grid.width + grid.spacing),
                      grid.margin + row * (grid.height + grid.spacing), grid.width, grid.height};
}

/* How many whole cells fit along a side of a picture. */
static inline int ldg_sheet_grid_count(LdgSheetGrid grid, int cell, int side)
{
    return MAX(side - grid.margin + grid.spacing, 0) / (cell + grid.spacing);
}

/* ---- Brushes ---- */

#define LDG_MAX_BRUSH_TILES 1024

typedef struct {
    uint32_t model; /* in the brush's `source`; LDG_NO_INDEX for a gap */
    bool flip_x, flip_y;
    int turns; /* clockwise quarters, after the flips: 0 to 3 */
} LdgBrushTile;

/* A block of tiles, by rows. It stays valid whatever happens to the level. */
typedef struct {
    LdgDocument *source; /* it has their models, also those that the level lacks as yet */
    LdgPoint size;       /* of each tile's model */
    int columns, rows;
    LdgBrushTile tiles[];
} LdgTileBrush;

LdgTileBrush *ldg_tile_brush_of_model(const LdgDocument *document, uint32_t model);

/* As that object is flipped and turned, if it is upright. */
LdgTileBrush *ldg_tile_brush_of_object(const LdgDocument *document, const LdgItem *object);

/* `block` counts cells of the sheet, and `picture` is its file. Clear cells are gaps. NULL if all
 * are, or if there are more than LDG_MAX_BRUSH_TILES. */
LdgTileBrush *ldg_tile_brush_of_block(const LdgDocument *document, const LdgTileSheet *sheet,
                                      const LdgSheet *picture, LdgPatch block);

void ldg_tile_brush_free(LdgTileBrush *brush);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgTileBrush, ldg_tile_brush_free)

void ldg_tile_brush_flip(LdgTileBrush *brush, bool across);

/* By a quarter, clockwise. False, with no change, unless its tiles are square. */
bool ldg_tile_brush_turn(LdgTileBrush *brush);

/* It repeats without end. */
LdgBrushTile ldg_tile_brush_at(const LdgTileBrush *brush, int column, int row);

/* The place in the edit's level of one of the brush's models, which it may have to add. */
uint32_t ldg_edit_adopt_brush_model(LdgEdit *edit, const LdgTileBrush *brush, uint32_t model);

#endif
