/* The layers from front to back, and below them the list of all items. */
#ifndef LDG_LAYERS_PANEL_H
#define LDG_LAYERS_PANEL_H

#include "tool.h"

#define LDG_TYPE_LAYERS_PANEL (ldg_layers_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgLayersPanel, ldg_layers_panel, LDG, LAYERS_PANEL, GtkBox)

GtkWidget *ldg_layers_panel_new(LdgBench *bench);

/* Each brings up that bench's panel, for the user to type in. */
void ldg_layers_panel_rename(LdgBench *bench);
void ldg_layers_panel_find_items(LdgBench *bench);

#endif
