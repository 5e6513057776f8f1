/* Follows a flipbook's planted feet from one drawing to the next. */
#ifndef LDG_FLIPBOOK_SOLES_H
#define LDG_FLIPBOOK_SOLES_H

#include "flipbook_ink.h"

#define LDG_MAX_CYCLE 64 /* drawings */

typedef struct {
    uint32_t frame;
    double seconds;
} LdgDrawing;

/* How far the ground passes in one loop of the drawings, whichever way they face; or 0 if what
 * touches it does not keep to a pace. `height` is the figure's. */
double ldg_follow_soles(LdgInkMeter *meter, const LdgDrawing *drawings, guint count, double height);

#endif
