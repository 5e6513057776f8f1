#include "handles.h"

#include "plane.h"

#include <math.h>
#include <pango/pangocairo.h>

#define CASING 0x0b122070U
#define PAPER 0xffffffffU
#define REFUSAL 0xff5a52ffU
#define MARGIN 16.0    /* outside the clip: nothing that is cut off there shows */
#define LABEL_GAP 16.0 /* from the pointer, to clear the cursor */
#define LABEL_PADDING 5.0

/* The middle of its pixel, where a line that is one unit wide is sharp. */
static LdgVector sharpen(LdgVector point)
{
    return (LdgVector){floor(point.x) + 0.5, floor(point.y) + 0.5};
}

void ldg_add_lines(cairo_t *cr, const LdgVector *points, size_t count, bool closed)
{
    LdgArea area = ldg_pen_area(cr, MARGIN);
    cairo_new_sub_path(cr);
    for (size_t i = 0; i + (closed ? 0 : 1) < count; i++) {
        LdgVector from = points[i], to = points[(i + 1) % count];
        bool is_square = fabs(from.x - to.x) < 0.01 || fabs(from.y - to.y) < 0.01;
        ldg_pen_add_line(cr, area, is_square ? sharpen(from) : from, is_square ? sharpen(to) : to);
    }
}

void ldg_add_outline(cairo_t *cr, LdgView view, const LdgPoint *places, size_t count, bool closed)
{
    g_autofree LdgVector *points = g_new(LdgVector, count);
    for (size_t i = 0; i < count; i++)
        points[i] = ldg_view_from_point(view, places[i]);
    ldg_add_lines(cr, points, count, closed);
}

void ldg_stroke_outline(cairo_t *cr, LdgOutlineStyle style)
{
    static const double dashes[] = {4, 5};
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    if (style == LDG_OUTLINE_GUIDE)
        cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
    LdgColor color = style == LDG_OUTLINE_REFUSED ? REFUSAL
                     : style == LDG_OUTLINE_PLAIN ? ldg_color_mix(LDG_ACCENT, PAPER, 0.15)
                                                  : ldg_color_mix(LDG_ACCENT, PAPER, 0.8);
    ldg_pen_stroke_cased(cr, color, 1, CASING, 1);
    cairo_restore(cr);
}

void ldg_draw_outline(cairo_t *cr, LdgView view, const LdgPoint *places, size_t count, bool closed,
                      LdgOutlineStyle style)
{
    cairo_new_path(cr);
    ldg_add_outline(cr, view, places, count, closed);
    ldg_stroke_outline(cr, style);
}

static void draw_handle(cairo_t *cr, LdgVector point, LdgHandleState state, bool is_round)
{
    if (!ldg_area_holds(ldg_pen_area(cr, MARGIN), point))
        return;
    LdgVector middle = sharpen(point);
    double radius = state == LDG_HANDLE_HOVERED ? 5 : 4;
    cairo_new_path(cr);
    if (is_round)
        cairo_arc(cr, middle.x, middle.y, radius + 0.5, 0, 2 * G_PI);
    else
        cairo_rectangle(cr, middle.x - radius, middle.y - radius, 2 * radius, 2 * radius);
    ldg_pen_set_color(cr, state == LDG_HANDLE_SELECTED  ? LDG_ACCENT
                          : state == LDG_HANDLE_HOVERED ? ldg_color_mix(LDG_ACCENT, PAPER, 0.6)
                                                        : PAPER);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, state == LDG_HANDLE_SELECTED ? PAPER : 0x14488cffU);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

void ldg_draw_ring(cairo_t *cr, LdgVector middle, double radius, LdgOutlineStyle style)
{
    LdgVector points[72];
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        double angle = 2 * G_PI * (double)i / G_N_ELEMENTS(points);
        points[i] = (LdgVector){middle.x + radius * cos(angle), middle.y + radius * sin(angle)};
    }
    cairo_new_path(cr);
    ldg_add_lines(cr, points, G_N_ELEMENTS(points), true);
    ldg_stroke_outline(cr, style);
}

void ldg_draw_square_handle(cairo_t *cr, LdgVector point, LdgHandleState state)
{
    draw_handle(cr, point, state, false);
}

void ldg_draw_round_handle(cairo_t *cr, LdgVector point, LdgHandleState state)
{
    draw_handle(cr, point, state, true);
}

static LdgVector hold_within(LdgArea area, LdgVector point)
{
    return (LdgVector){CLAMP(point.x, area.left, area.right),
                       CLAMP(point.y, area.top, area.bottom)};
}

void ldg_draw_band(cairo_t *cr, LdgVector from, LdgVector to)
{
    LdgArea area = ldg_pen_area(cr, MARGIN);
    LdgVector a = sharpen(hold_within(area, from)), b = sharpen(hold_within(area, to));
    cairo_new_path(cr);
    cairo_rectangle(cr, a.x, a.y, b.x - a.x, b.y - a.y);
    ldg_pen_set_color(cr, (LDG_ACCENT & 0xffffff00U) | 0x2c);
    cairo_fill_preserve(cr);
    ldg_stroke_outline(cr, LDG_OUTLINE_PLAIN);
}

/* Where a label of `size` starts along one axis: after the pointer if it fits, or else before. */
static double place_label(double pointer, double size, double low, double high)
{
    double start = pointer + LABEL_GAP;
    if (start + size > high)
        start = fmin(pointer - LABEL_GAP, high) - size;
    return round(fmax(start, low));
}

static double overlap(double start, double size, double low, double high)
{
    return fmax(fmin(start + size, high) - fmax(start, low), 0);
}

/* Of a label's usual corner and those round `clear`, the nearest that covers little of that. */
static LdgVector move_label(LdgVector usual, LdgVector size, LdgArea clear, LdgArea within)
{
    const double xs[] = {usual.x, clear.left - size.x, clear.right};
    const double ys[] = {usual.y, clear.top - size.y, clear.bottom};
    LdgVector best = usual;
    double least = HUGE_VAL;
    for (int i = 0; i < 9; i++) {
        double x = round(fmax(fmin(xs[i % 3], within.right - size.x), within.left));
        double y = round(fmax(fmin(ys[i / 3], within.bottom - size.y), within.top));
        double cost =
            hypot(x - usual.x, y - usual.y) + overlap(x, size.x, clear.left, clear.right) *
                                                  overlap(y, size.y, clear.top, clear.bottom) / 16;
        if (cost < least)
            best = (LdgVector){x, y};
        least = fmin(least, cost);
    }
    return best;
}

void ldg_draw_label(cairo_t *cr, LdgVector pointer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    ldg_draw_label_clear_of(cr, pointer, (LdgArea){0, 0, 0, 0}, text);
}

void ldg_draw_label_clear_of(cairo_t *cr, LdgVector pointer, LdgArea kept_clear, const char *text)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 12px");
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    int text_width, text_height;
    pango_layout_get_pixel_size(layout, &text_width, &text_height);

    LdgArea area = ldg_pen_area(cr, -2);
    double width = text_width + 2 * LABEL_PADDING, height = text_height + LABEL_PADDING;
    LdgVector corner =
        move_label((LdgVector){place_label(pointer.x, width, area.left, area.right),
                               place_label(pointer.y, height, area.top, area.bottom)},
                   (LdgVector){width, height}, kept_clear, area);
    double x = corner.x, y = corner.y;
    const double radius = 4;
    cairo_new_path(cr);
    cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
    cairo_arc(cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
    cairo_arc(cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_arc(cr, x + width - radius, y + radius, radius, 3 * G_PI_2, 2 * G_PI);
    ldg_pen_set_color(cr, 0x14101ce6U);
    cairo_fill(cr);
    ldg_pen_set_color(cr, PAPER);
    cairo_move_to(cr, x + LABEL_PADDING, y + floor(LABEL_PADDING / 2));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

double ldg_label_number(int64_t thousandths)
{
    return (double)llround((double)thousandths / 10) / 100;
}

bool ldg_hits_handle(LdgVector handle, LdgVector point)
{
    return fabs(handle.x - point.x) <= LDG_HANDLE_REACH &&
           fabs(handle.y - point.y) <= LDG_HANDLE_REACH;
}

LdgPoint ldg_place_at(LdgView view, LdgVector point)
{
    LdgVector place = ldg_view_to_world(view, point);
    return (LdgPoint){ldg_nearest_fixed(place.x * LDG_PIXEL),
                      ldg_nearest_fixed(place.y * LDG_PIXEL)};
}

LdgBox ldg_box_at(LdgView view, LdgArea area)
{
    LdgPoint low = ldg_place_at(view, (LdgVector){area.left, area.top});
    LdgPoint high = ldg_place_at(view, (LdgVector){area.right, area.bottom});
    return (LdgBox){low.x, low.y, high.x, high.y};
}
