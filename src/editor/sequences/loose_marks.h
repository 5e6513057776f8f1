/* What tells doors and moving items from the rest while a level is edited. Both draw a layer's
 * within the clip, in the units of `cr`. */
#ifndef LDG_LOOSE_MARKS_H
#define LDG_LOOSE_MARKS_H

#include "loose.h"

/* An outline in each door's colour, and a plate with a keyhole and its name. One that does not
 * collide, such as the picture of a key, has a fine outline alone, and only `with_scenery`. */
void ldg_draw_door_marks(cairo_t *cr, const LdgSketch *sketch, uint32_t layer, LdgLooseState state,
                         bool with_scenery, LdgView view);

/* Where each moving item was placed, and the way that it goes. */
void ldg_draw_paths(cairo_t *cr, const LdgSketch *sketch, uint32_t layer, LdgView view);

/* Adds the way of a place that a sequence takes along to the path, without its turns. */
void ldg_add_path(cairo_t *cr, const LdgItemSequence *sequence, LdgPoint place, LdgView view);

#endif
