/* The built-in figure, which stands for any kind. */
#ifndef LDG_FIGURE_H
#define LDG_FIGURE_H

#include "ledgework.h"
#include "view.h"

#include <cairo.h>

/* Draws a character as it is at that tick, within the clip. Its pose depends on the tick alone. */
void ldg_draw_character(cairo_t *cr, const LdgLevel *level, const LdgCharacter *character,
                        int64_t tick, LdgView view);

/* One that is not in the level, at rest just where it is put. */
void ldg_draw_standing_figure(cairo_t *cr, const LdgLevel *level, const LdgMovement *movement,
                              LdgColor color, LdgPoint feet, LdgView view);

#endif
