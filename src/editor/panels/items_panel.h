/* The searchable list of all items. Its selection is the session's. */
#ifndef LDG_ITEMS_PANEL_H
#define LDG_ITEMS_PANEL_H

#include "tool.h"

#define LDG_TYPE_ITEMS_PANEL (ldg_items_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgItemsPanel, ldg_items_panel, LDG, ITEMS_PANEL, GtkBox)

GtkWidget *ldg_items_panel_new(LdgBench *bench);

void ldg_items_panel_start_search(LdgItemsPanel *self);

#endif
