/* A played trail over the level. Lines keep their width at any scale. */
#ifndef LDG_TRAIL_DRAWING_H
#define LDG_TRAIL_DRAWING_H

#include "pen.h"
#include "trail_keeper.h"

#define LDG_TRAIL_COLOR 0x4fe3ffffU
#define LDG_PARTED_TRAIL_COLOR 0xffa02effU

/* The way of the feet, in red where a guard saw it; the body at the top of each jump; and a cross
 * at each setback. From where it now differs, the old way is dashed and the new is orange. */
void ldg_draw_trails(cairo_t *cr, LdgTrails trails, LdgView view);

#endif
