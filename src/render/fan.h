/* The shape of what a cone sees, as a fan of rays that end at solids. */
#ifndef LDG_FAN_H
#define LDG_FAN_H

#include "sight.h"
#include "view.h"

#include <cairo.h>

/* Adds its outline to the path, true to about a unit of the picture within the clip. Gives the work
 * that this took, as a count of sides and of rays against sides. */
uint64_t ldg_add_fan(cairo_t *cr, LdgScene scene, LdgCone cone, LdgView view);

/* Its cone of sight at that tick, if it has one, in a light shade of its colour. */
void ldg_draw_sight(cairo_t *cr, const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                    LdgView view);

#endif
