/* The thumbnails of a folder's pictures, of a sheet's frames, and of the level's models and
 * prefabs. */
#ifndef LDG_ASSETS_PANEL_H
#define LDG_ASSETS_PANEL_H

#include "tool.h"

GtkWidget *ldg_assets_panel_new(LdgBench *bench);

#endif
