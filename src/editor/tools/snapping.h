/* Snapping, as the window's settings have it. Holding Ctrl suspends it. */
#ifndef LDG_SNAPPING_H
#define LDG_SNAPPING_H

#include "snap_geometry.h"
#include "tool.h"

/* To a vertex or an edge nearby of an item that is not `ignored`, or else to the grid. With Shift
 * and a place to come `from`, which may be NULL, to a round angle from there. */
LdgSnap ldg_snap(LdgBench *bench, LdgPoint place, const LdgPoint *from, GdkModifierType modifiers,
                 LdgIds ignored);

/* Shows what it snapped to. */
void ldg_draw_snap(cairo_t *cr, LdgView view, LdgSnap snap);

#endif
