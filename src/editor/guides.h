/* What helps to find one's way on the canvas. All draw in the canvas's units, and are sharp at any
 * density. `view` is that of the active layer. */
#ifndef LDG_GUIDES_H
#define LDG_GUIDES_H

#include "camera.h"
#include "pen.h"

#define LDG_RULER_WIDTH 18.0

/* Lines `size` px apart. Where those would crowd, it leaves some out. */
void ldg_draw_grid(cairo_t *cr, LdgCamera camera, LdgView view, int size);

void ldg_draw_origin(cairo_t *cr, LdgCamera camera, LdgView view);

/* Dims all but what a game's screen of that size shows about the camera's middle. */
void ldg_draw_game_frame(cairo_t *cr, LdgCamera camera, LdgPoint screen);

/* Draws along the top edge from the origin of `cr`. `first` is the place there, in px. `pointer`
 * is the pointer's distance from there, or negative for none. */
typedef struct {
    double length, first, scale, pointer;
    int density;
    bool is_upright; /* it goes down the left edge instead */
} LdgRuler;

void ldg_draw_ruler(cairo_t *cr, const LdgRuler *ruler);

#endif
