/* The box round a selection: where its handles are, and what dragging one of them asks for. */
#ifndef LDG_TRANSFORM_BOX_H
#define LDG_TRANSFORM_BOX_H

#include "pen.h"

#include <glib.h>

typedef struct {
    LdgVector middle, half; /* px; `half` lies along its own axes */
    LdgAngle rotation;
} LdgTransformBox;

/* A corner or a side, by the box's own axes: each is -1, 0 or 1. */
typedef struct {
    int x, y;
} LdgGrip;

/* The smallest box at that rotation round `count` places, which is at least one. */
LdgTransformBox ldg_transform_box_around(const LdgPoint *places, size_t count, LdgAngle rotation);

/* Between the world and the box's own axes, which start at its middle. All in px. */
LdgVector ldg_transform_box_to_world(LdgTransformBox box, LdgVector own);
LdgVector ldg_transform_box_from_world(LdgTransformBox box, LdgVector place);

/* Clockwise from its own top left. */
void ldg_transform_box_get_corners(LdgTransformBox box, LdgVector corners[4]);

/* ---- On the canvas ---- */

/* The box in the canvas's units, and large enough to be taken hold of between its handles. */
LdgTransformBox ldg_transform_box_show(LdgTransformBox box, LdgView view);

/* Where a handle of a shown box is. That of a side slides along it to stay within `canvas`. */
LdgVector ldg_transform_box_place_grip(LdgTransformBox shown, LdgGrip grip, LdgArea canvas);

/* The corner or the side at `point`; or 0, 0. */
LdgGrip ldg_transform_box_find_grip(LdgTransformBox shown, LdgVector point);

/* The handle that rotates it: off a side that is in view, with the `root` of its stalk. */
LdgVector ldg_transform_box_place_knob(LdgTransformBox shown, LdgArea canvas, LdgVector *root);

/* The CSS name of the cursor for dragging that handle. */
const char *ldg_transform_box_get_cursor(LdgTransformBox box, LdgGrip grip);

/* ---- Scaling ---- */

typedef struct {
    LdgVector pivot;   /* px: the place that stays */
    LdgVector factors; /* along the box's own axes; negative for a flip, and never 0 */
    LdgTransformBox result;
} LdgStretch;

/* For a corner or a side that is taken to `place`. */
LdgStretch ldg_transform_box_stretch(LdgTransformBox box, LdgGrip grip, LdgVector place,
                                     bool in_proportion, bool from_middle);

#endif
