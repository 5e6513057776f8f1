/* Snapping, as the window's settings have it. Holding Ctrl suspends it. */
#ifndef LDG_SNAPPING_H
#define LDG_SNAPPING_H

#include "snap_geometry.h"
#include "tool.h"

/* To a vertex or an edge nearby of an item that is not `ignored`, or else to the grid. With Shift
 * and a place to come `from`, which may be NULL, to a round angle from there. */
LdgSnap ldg_snap(LdgBench *bench, LdgPoint place, const LdgPoint *from, GdkModifierType modifiers,
                 LdgIds ignored);

typedef struct {
    uint32_t layer; /* the places are as it shows them. Layers of another parallax do not count */
    GdkModifierType modifiers;
    LdgIds ignored;
    bool on_rail; /* they may only slide at the angle `rail` */
    LdgAngle rail;
} LdgSnapRequest;

/* For places that move as one: the best snap of any, and which that is. Only the first goes to the
 * grid. */
LdgSnap ldg_snap_together(LdgBench *bench, const LdgSnapRequest *request, const LdgPoint *places,
                          size_t count, size_t *chosen);

/* Shows what it snapped to. */
void ldg_draw_snap(cairo_t *cr, LdgView view, LdgSnap snap);

#endif
