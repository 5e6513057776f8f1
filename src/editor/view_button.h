#ifndef LDG_VIEW_BUTTON_H
#define LDG_VIEW_BUTTON_H

#include <gtk/gtk.h>

/* A button whose popover has the view's settings. */
GtkWidget *ldg_view_button_new(void);

#endif
