/* Bringing a part of a sidebar into view. */
#ifndef LDG_SCROLLING_H
#define LDG_SCROLLING_H

#include <gtk/gtk.h>

/* After the next layout, scrolls their viewport no further than it takes to show all from the top
 * of `first` to the bottom of `last`. */
void ldg_scroll_into_view(GtkWidget *first, GtkWidget *last);

/* Lays out all that scrolls with `part`, now. Tab goes by where rows lie, and keys may come before
 * the frame that would put new rows there. */
void ldg_lay_out_sidebar(GtkWidget *part);

#endif
