#include "pen.h"

#include <math.h>

LdgArea ldg_pen_area(cairo_t *cr, double margin)
{
    LdgArea clip;
    cairo_clip_extents(cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
    return (LdgArea){clip.left - margin, clip.top - margin, clip.right + margin,
                     clip.bottom + margin};
}

void ldg_pen_set_color(cairo_t *cr, LdgColor color)
{
    cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0,
                          (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}

void ldg_pen_stroke_cased(cairo_t *cr, LdgColor color, double width, LdgColor casing, double rim)
{
    ldg_pen_set_color(cr, casing);
    cairo_set_line_width(cr, width + 2 * rim);
    cairo_stroke_preserve(cr);
    ldg_pen_set_color(cr, color);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

/* Narrows `shares` to the part of a move that lies between `low` and `high`. */
static bool narrow(double from, double move, double low, double high, double shares[2])
{
    if (move == 0)
        return from >= low && from <= high;
    double a = (low - from) / move, b = (high - from) / move;
    shares[0] = fmax(shares[0], fmin(a, b));
    shares[1] = fmin(shares[1], fmax(a, b));
    return shares[0] <= shares[1];
}

bool ldg_area_cut_line(LdgArea area, LdgVector *from, LdgVector *to)
{
    double dx = to->x - from->x, dy = to->y - from->y, shares[2] = {0, 1};
    if (!narrow(from->x, dx, area.left, area.right, shares) ||
        !narrow(from->y, dy, area.top, area.bottom, shares))
        return false;
    *to = (LdgVector){from->x + dx * shares[1], from->y + dy * shares[1]};
    *from = (LdgVector){from->x + dx * shares[0], from->y + dy * shares[0]};
    return true;
}

void ldg_pen_add_line(cairo_t *cr, LdgArea area, LdgVector from, LdgVector to)
{
    if (!ldg_area_cut_line(area, &from, &to))
        return;
    LdgVector pen;
    cairo_get_current_point(cr, &pen.x, &pen.y);
    if (!cairo_has_current_point(cr) || fabs(pen.x - from.x) + fabs(pen.y - from.y) > 0.1)
        cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

LdgColor ldg_color_mix(LdgColor a, LdgColor b, double share)
{
    LdgColor mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double channel = (a >> shift & 0xff) * (1 - share) + (b >> shift & 0xff) * share;
        mixed |= (LdgColor)(channel + 0.5) << shift;
    }
    return mixed;
}
