/* What tools draw over the level, so that they all look alike. Points are in the canvas's units,
 * and may lie any distance outside it. */
#ifndef LDG_HANDLES_H
#define LDG_HANDLES_H

#include "pen.h"

#include <glib.h>

#define LDG_ACCENT 0x3d9bffffU
#define LDG_HANDLE_REACH 7.0 /* how far a click may miss the middle of a handle, or a line */

typedef enum {
    LDG_OUTLINE_PLAIN,   /* what is selected, or in the making */
    LDG_OUTLINE_HOVERED, /* what a click would take */
    LDG_OUTLINE_GUIDE,   /* dashed: what is not there yet */
    LDG_OUTLINE_REFUSED, /* red: what cannot be */
} LdgOutlineStyle;

typedef enum {
    LDG_HANDLE_PLAIN,
    LDG_HANDLE_HOVERED,
    LDG_HANDLE_SELECTED,
} LdgHandleState;

/* These two add to the path. Level and upright lines come to lie on whole pixels. */
void ldg_add_outline(cairo_t *cr, LdgView view, const LdgPoint *places, size_t count, bool closed);
void ldg_add_lines(cairo_t *cr, const LdgVector *points, size_t count, bool closed);

/* Strokes the path so that it reads on any art, and clears it. */
void ldg_stroke_outline(cairo_t *cr, LdgOutlineStyle style);

/* Both steps, for one outline. */
void ldg_draw_outline(cairo_t *cr, LdgView view, const LdgPoint *places, size_t count, bool closed,
                      LdgOutlineStyle style);

/* The size of a brush. */
void ldg_draw_ring(cairo_t *cr, LdgVector middle, double radius, LdgOutlineStyle style);

void ldg_draw_square_handle(cairo_t *cr, LdgVector point, LdgHandleState state);
void ldg_draw_round_handle(cairo_t *cr, LdgVector point, LdgHandleState state);

/* A rubber band between two opposite corners. */
void ldg_draw_band(cairo_t *cr, LdgVector from, LdgVector to);

/* Plain text beside the pointer, kept within the canvas. */
void ldg_draw_label(cairo_t *cr, LdgVector pointer, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same, where it covers least of `kept_clear`. */
void ldg_draw_label_clear_of(cairo_t *cr, LdgVector pointer, LdgArea kept_clear, const char *text);

/* A length in px or an angle in degrees, to two decimals at most, for a label's "%.10g". */
double ldg_label_number(int64_t thousandths);

bool ldg_hits_handle(LdgVector handle, LdgVector point);

/* The place that a view shows at a point, held within the world. */
LdgPoint ldg_place_at(LdgView view, LdgVector point);
LdgBox ldg_box_at(LdgView view, LdgArea area);

#endif
