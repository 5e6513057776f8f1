#ifndef LDG_SELECT_OPTIONS_H
#define LDG_SELECT_OPTIONS_H

#include <gtk/gtk.h>

/* The select tool's row: a button for each of the commands that are used most. */
GtkWidget *ldg_select_options_new(void);

#endif
