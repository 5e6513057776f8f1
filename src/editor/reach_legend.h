/* Says whose reach the canvas shows and what its bands mean, and has its controls. It shows only
 * while a character is watched. */
#ifndef LDG_REACH_LEGEND_H
#define LDG_REACH_LEGEND_H

#include "tool.h"

GtkWidget *ldg_reach_legend_new(LdgBench *bench);

#endif
