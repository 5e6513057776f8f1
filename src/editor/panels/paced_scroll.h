#ifndef LDG_PACED_SCROLL_H
#define LDG_PACED_SCROLL_H

#include <gtk/gtk.h>

/* Gathers the scrolling of each frame into one move. GTK 4.8's grid view leaps by hundreds of rows
 * when it is scrolled twice without a layout in between. */
void ldg_pace_scrolling(GtkScrolledWindow *window);

#endif
