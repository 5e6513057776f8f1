/* What the Patrol tool draws over a route. Each state has a shape of its own besides its colour. */
#ifndef LDG_PATROL_MARKS_H
#define LDG_PATROL_MARKS_H

#include "patrol_map.h"

/* One to keep out of is hatched. One to stay in is clear, with teeth that point inwards. */
void ldg_draw_patrol_area(cairo_t *cr, LdgBox box, LdgAreaRule rule, LdgView view);

/* Its corners, and the button that removes it. */
void ldg_draw_area_handles(cairo_t *cr, const LdgPatrolArea *area, const LdgPatrolAim *aim,
                           LdgView view);

/* Those that are banned or preferred. */
void ldg_draw_link_choices(cairo_t *cr, const LdgPatrolMap *map, LdgView view);

/* Lights up the leg that leaves a stop. */
void ldg_draw_leg_glow(cairo_t *cr, const LdgRehearsal *rehearsal, uint32_t leg, LdgView view);

/* Numbered. A pinned one is square and has a pin, and a beak shows where each faces. */
void ldg_draw_stop_handles(cairo_t *cr, const LdgLap *lap, uint32_t chosen, uint32_t hovered,
                           LdgView view);

/* The link that is aimed at, with its buttons. */
void ldg_draw_aimed_link(cairo_t *cr, const LdgPatrolAim *aim, LdgView view);

/* Where a stop would be added. */
void ldg_draw_new_stop(cairo_t *cr, LdgVector point);

/* Where none can be. */
void ldg_draw_refusal(cairo_t *cr, LdgVector point);

#endif
