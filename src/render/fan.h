/* The shape of what a cone sees, as a fan of rays that end at solids. */
#ifndef LDG_FAN_H
#define LDG_FAN_H

#include "sight.h"
#include "view.h"

#include <cairo.h>

/* Adds its outline to the path, true to about a unit of the picture within the clip. Gives the work
 * that this took, as a count of sides and of rays against sides. */
uint64_t ldg_add_fan(cairo_t *cr, LdgScene scene, LdgCone cone, LdgView view);

#define LDG_ALARM_COLOR 0xff3b30ffU

/* In a light shade of `color`, or in red for one that has seen somebody. */
void ldg_draw_cone(cairo_t *cr, LdgScene scene, LdgCone cone, LdgColor color, bool is_alarmed,
                   LdgView view);

/* Its cone of sight at that tick, if it has one, in a light shade of its colour. */
void ldg_draw_sight(cairo_t *cr, const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                    LdgView view);

#endif
