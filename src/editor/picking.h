/* Where characters are, and which of them a point on the canvas means. */
#ifndef LDG_PICKING_H
#define LDG_PICKING_H

#include "likeness.h"

/* The character whose route passes closest to `point`, or 0 if none is within `slack`. */
LdgId ldg_pick_route(const LdgLevel *level, LdgView view, LdgVector point, double slack);

/* To the nearest place between the two ends. */
double ldg_distance_to_line(LdgVector point, LdgVector from, LdgVector to);

#endif
