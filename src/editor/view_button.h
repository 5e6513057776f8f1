#ifndef LDG_VIEW_BUTTON_H
#define LDG_VIEW_BUTTON_H

#include <gtk/gtk.h>

/* A button whose popover has the view's settings. Closing it gives the keys back to `canvas`. */
GtkWidget *ldg_view_button_new(GtkWidget *canvas);

/* A sample and a name for each sort of collision. */
GtkWidget *ldg_collision_legend_new(int columns);

#endif
