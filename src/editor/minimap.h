/* A small picture of the whole level, with the part that the canvas shows. Dragging on it pans. It
 * shows while the view's settings ask for it. */
#ifndef LDG_MINIMAP_H
#define LDG_MINIMAP_H

#include "tool.h"

GtkWidget *ldg_minimap_new(LdgBench *bench);

#endif
