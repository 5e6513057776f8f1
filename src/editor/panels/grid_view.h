/* A picture with its grid, and its cells numbered. It emits "picked" (int from, int to) for the
 * cells that the user has clicked or dragged across. */
#ifndef LDG_GRID_VIEW_H
#define LDG_GRID_VIEW_H

#include "sheet.h"

#include <gtk/gtk.h>

#define LDG_TYPE_GRID_VIEW (ldg_grid_view_get_type())
G_DECLARE_FINAL_TYPE(LdgGridView, ldg_grid_view, LDG, GRID_VIEW, GtkWidget)

/* `sheet` may be NULL. */
void ldg_grid_view_show(LdgGridView *self, const LdgSheet *sheet, LdgSheetGrid grid);

/* Marks the cells from one to the other, or none for -1. */
void ldg_grid_view_mark(LdgGridView *self, int from, int to);

#endif
