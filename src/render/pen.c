#include "pen.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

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

static void add_held_point(cairo_t *cr, LdgArea area, LdgVector point)
{
    cairo_line_to(cr, CLAMP(point.x, area.left, area.right), CLAMP(point.y, area.top, area.bottom));
}

static int compare_shares(const void *a, const void *b)
{
    double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

void ldg_pen_add_held_edge(cairo_t *cr, LdgArea area, LdgVector from, LdgVector to)
{
    if (ldg_area_holds(area, from) && ldg_area_holds(area, to)) {
        cairo_line_to(cr, to.x, to.y);
        return;
    }
    double x = to.x - from.x, y = to.y - from.y;
    double shares[] = {x != 0 ? (area.left - from.x) / x : 0,
                       x != 0 ? (area.right - from.x) / x : 0, y != 0 ? (area.top - from.y) / y : 0,
                       y != 0 ? (area.bottom - from.y) / y : 0};
    qsort(shares, G_N_ELEMENTS(shares), sizeof *shares, compare_shares);
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++)
        if (shares[i] > 0 && shares[i] < 1)
            add_held_point(cr, area, (LdgVector){from.x + x * shares[i], from.y + y * shares[i]});
    add_held_point(cr, area, to);
}

void ldg_pen_add_outline(cairo_t *cr, LdgArea area, const LdgPoint *points, size_t count,
                         LdgView view)
{
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++)
        ldg_pen_add_held_edge(cr, area, ldg_view_from_point(view, points[i]),
                              ldg_view_from_point(view, points[(i + 1) % count]));
    cairo_close_path(cr);
}

PangoLayout *ldg_pen_new_layout(cairo_t *cr, int size, int width)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);
    PangoFontDescription *font = pango_font_description_from_string("Sans");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_width(layout, width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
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
