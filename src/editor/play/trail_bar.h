/* Over the canvas while there is a trail: how it stands, and what can be done with it. */
#ifndef LDG_TRAIL_BAR_H
#define LDG_TRAIL_BAR_H

#include "bench.h"

GtkWidget *ldg_trail_bar_new(LdgBench *bench);

#endif
