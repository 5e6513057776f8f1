/* Keeps the rows of a sidebar from moving under the pointer when a part above them changes size. */
#ifndef LDG_STEADY_H
#define LDG_STEADY_H

#include <gtk/gtk.h>

/* A container for `child`. Once the pointer has been lower down in the container's parent, it keeps
 * its height, and cuts the child off if need be, until the pointer is back or it is released. */
GtkWidget *ldg_steady_new(GtkWidget *child);

void ldg_steady_release(GtkWidget *steady);

#endif
