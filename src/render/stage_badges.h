/* The colours of a level's stages, and the numbers that tell them apart without colour. */
#ifndef LDG_STAGE_BADGES_H
#define LDG_STAGE_BADGES_H

#include "pen.h"
#include "stages.h"

#define LDG_STAGE_COLOR_COUNT 8

/* They come round again after so many. */
LdgColor ldg_stage_color(uint32_t stage);

void ldg_draw_stage_badge(cairo_t *cr, uint32_t stage, LdgVector middle);

/* Some along the ground of each stage, and by each pickup that of the stage which it opens. */
void ldg_draw_stage_badges(cairo_t *cr, const LdgStages *stages, LdgView view);

#endif
