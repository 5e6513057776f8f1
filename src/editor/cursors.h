/* The pointer's shapes, with those that cursor themes lack. */
#ifndef LDG_CURSORS_H
#define LDG_CURSORS_H

#include <gtk/gtk.h>

#define LDG_ROTATE_CURSOR "ldg-rotate"

/* By a name of CSS's or of ours, or NULL for the usual one. It is cheap to call often. */
void ldg_show_cursor(GtkWidget *widget, const char *name);

#endif
