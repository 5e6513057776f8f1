/* Shows what collides, whether or not it can be seen. Each sort has a pattern besides its colour.
 */
#ifndef LDG_COLLISION_OVERLAY_H
#define LDG_COLLISION_OVERLAY_H

#include "loose.h"

/* How far it draws outside a shape, in its own units. */
#define LDG_COLLISION_RIM 3.0

/* In the units of `cr`, and within its clip. Patterns repeat every 8 of them from its origin. */
void ldg_draw_collision(cairo_t *cr, const LdgSketch *sketch, LdgView view);

/* The same in three parts: all but the loose items, the doors that stand still, and what moves as
 * it is at a tick. */
void ldg_draw_tile_collision(cairo_t *cr, const LdgSketch *sketch, LdgView view);
void ldg_draw_door_collision(cairo_t *cr, const LdgSketch *sketch, LdgLooseState state,
                             LdgView view);
void ldg_draw_moving_collision(cairo_t *cr, const LdgSketch *sketch, LdgLooseState state,
                               int64_t tick, LdgView view);

/* A sample of one sort, for a legend. */
void ldg_draw_collision_sample(cairo_t *cr, LdgCollision collision, LdgArea area);

#endif
