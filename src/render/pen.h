/* What the drawings that use cairo have in common. */
#ifndef LDG_PEN_H
#define LDG_PEN_H

#include "ledgework_types.h"
#include "view.h"

#include <pango/pangocairo.h>

typedef struct {
    double left, top, right, bottom;
} LdgArea;

static inline double ldg_in_pixels(LdgFixed length)
{
    return (double)length / LDG_PIXEL;
}

static inline LdgVector ldg_view_from_point(LdgView view, LdgPoint place)
{
    return ldg_view_from_world(view, (LdgVector){ldg_in_pixels(place.x), ldg_in_pixels(place.y)});
}

/* Where a box of the world is in a view. */
static inline LdgArea ldg_view_from_box(LdgView view, LdgBox box)
{
    LdgVector low = ldg_view_from_point(view, (LdgPoint){box.left, box.top});
    LdgVector high = ldg_view_from_point(view, (LdgPoint){box.right, box.bottom});
    return (LdgArea){low.x, low.y, high.x, high.y};
}

static inline bool ldg_area_holds(LdgArea area, LdgVector point)
{
    return point.x >= area.left && point.x <= area.right && point.y >= area.top &&
           point.y <= area.bottom;
}

/* Cuts a line down to its part in `area`. Returns false if there is none. */
bool ldg_area_cut_line(LdgArea area, LdgVector *from, LdgVector *to);

/* The clip's bounds, and `margin` all round. */
LdgArea ldg_pen_area(cairo_t *cr, double margin);

void ldg_pen_set_color(cairo_t *cr, LdgColor color);

/* Strokes the path over a border that is `rim` wider on each side. */
void ldg_pen_stroke_cased(cairo_t *cr, LdgColor color, double width, LdgColor casing, double rim);

/* Adds the part of a line that lies in `area`, and carries on the path if it ends at `from`. Cairo
 * itself draws nothing, or nonsense, for ends that are tens of thousands of pixels away. */
void ldg_pen_add_line(cairo_t *cr, LdgArea area, LdgVector from, LdgVector to);

/* The same for shapes that are filled: what lies outside `area` is pressed onto its sides. An edge
 * carries the path on from where the last one ended. */
void ldg_pen_add_held_edge(cairo_t *cr, LdgArea area, LdgVector from, LdgVector to);
void ldg_pen_add_outline(cairo_t *cr, LdgArea area, const LdgPoint *points, size_t count,
                         LdgView view);

/* For one line of a user's text, `size` high, which is cut short with an ellipsis at its width. */
PangoLayout *ldg_pen_new_layout(cairo_t *cr, int size, int width);

/* `a` for a share of 0, and `b` for 1. */
LdgColor ldg_color_mix(LdgColor a, LdgColor b, double share);

#endif
