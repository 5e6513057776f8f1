/* Small windows that belong to one level's page. */
#ifndef LDG_SIDE_WINDOW_H
#define LDG_SIDE_WINDOW_H

#include "tool.h"

#include <adwaita.h>

/* The active one of the page's window and its side windows: the parent for a dialog. */
GtkWindow *ldg_front_window(LdgBench *bench);

void ldg_close_on_escape(GtkWindow *window);

/* Shows it over `parent`. Escape closes it, and so does the page's going out of sight. */
void ldg_present_side_window(LdgBench *bench, GtkWindow *window, GtkWindow *parent);

#endif
