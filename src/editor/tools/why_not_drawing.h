/* An explanation on the canvas: the way there, and the miss with its measure. */
#ifndef LDG_WHY_NOT_DRAWING_H
#define LDG_WHY_NOT_DRAWING_H

#include "explanation.h"
#include "pen.h"

void ldg_draw_explanation(cairo_t *cr, LdgView view, const LdgExplanation *explanation);

/* Around the place and the miss, which a caption should leave clear. */
LdgArea ldg_explanation_area(LdgView view, const LdgExplanation *explanation);

#endif
