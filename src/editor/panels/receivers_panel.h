/* The sidebar's list of receivers, over the form of the current one. */
#ifndef LDG_RECEIVERS_PANEL_H
#define LDG_RECEIVERS_PANEL_H

#include "tool.h"

/* For a GtkStack. */
GtkWidget *ldg_receivers_panel_new(LdgBench *bench);

/* Makes it the sidebar's panel. The others also open the sidebar, and take the keyboard there. */
void ldg_receivers_panel_bring_up(LdgBench *bench);
void ldg_receivers_panel_focus(LdgBench *bench);
void ldg_receivers_panel_rename(LdgBench *bench);

#endif
