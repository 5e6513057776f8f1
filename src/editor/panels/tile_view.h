/* Tiles to choose from: a sheet's cells, or some models in rows. A drag or the arrow keys select a
 * block, and it then emits "chosen". */
#ifndef LDG_TILE_VIEW_H
#define LDG_TILE_VIEW_H

#include "tilesets.h"

#include <gtk/gtk.h>

#define LDG_TYPE_TILE_VIEW (ldg_tile_view_get_type())
G_DECLARE_FINAL_TYPE(LdgTileView, ldg_tile_view, LDG, TILE_VIEW, GtkDrawingArea)

#define LDG_MODELS_IN_A_ROW 5

/* Both keep what they are given, and leave the selection as it is. `picture` may be NULL. */
void ldg_tile_view_show_sheet(LdgTileView *self, const LdgSheet *picture, LdgSheetGrid grid);
void ldg_tile_view_show_models(LdgTileView *self, const LdgDocument *document, GArray *models,
                               LdgPictures *pictures);

/* In cells; of no width for none. Among models it is never more than one. */
LdgPatch ldg_tile_view_get_block(LdgTileView *self);
void ldg_tile_view_set_block(LdgTileView *self, LdgPatch block);

#endif
