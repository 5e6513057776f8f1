#include "guides.h"

#include "messages.h"

#include <math.h>
#include <pango/pangocairo.h>

#define LIGHT 0xffffffe0
#define DARK 0x14101cc0
#define BAND 0x24222bff
#define SCALE_INK 0xc8c6d0ff
#define ACCENT 0x3584e4ff
#define TEXT_SIZE 10

#define LEAST_GRID_GAP 8.0
#define LINES_PER_BLOCK 8 /* every such line of the grid is stronger */
#define LEAST_LABEL_GAP 70.0
#define ORIGIN_ARM 7.0

static double on_a_pixel(double place, int density)
{
    return floor(place * density) / density;
}

/* ---- The grid ---- */

/* Each line is one of the screen's pixels wide, and a fill of its own, which cairo does quickest.
 */
static void draw_lines(cairo_t *cr, LdgCamera camera, LdgView view, double gap, bool across)
{
    double first = across ? view.origin.y : view.origin.x;
    double length = across ? camera.size.y : camera.size.x, width = 1.0 / camera.density;
    for (int64_t line = (int64_t)ceil(first / gap);; line++) {
        double at = on_a_pixel(((double)line * gap - first) * view.scale + 1e-6, camera.density);
        if (at >= length)
            return;
        if (across)
            cairo_rectangle(cr, 0, at, camera.size.x, width);
        else
            cairo_rectangle(cr, at, 0, width, camera.size.y);
        /* A middle grey shows on dark and on light. */
        cairo_set_source_rgba(cr, 0.5, 0.5, 0.55,
                              !line                    ? 0.9
                              : line % LINES_PER_BLOCK ? 0.25
                                                       : 0.55);
        cairo_fill(cr);
    }
}

void ldg_draw_grid(cairo_t *cr, LdgCamera camera, LdgView view, int size)
{
    double gap = size;
    while (gap * view.scale < LEAST_GRID_GAP)
        gap *= 2;
    draw_lines(cr, camera, view, gap, false);
    draw_lines(cr, camera, view, gap, true);
}

void ldg_draw_origin(cairo_t *cr, LdgCamera camera, LdgView view)
{
    LdgVector at = ldg_view_from_world(view, (LdgVector){0, 0});
    if (!ldg_area_holds(ldg_pen_area(cr, ORIGIN_ARM), at))
        return;
    double half = camera.density % 2 ? 0.5 / camera.density : 0;
    at = (LdgVector){on_a_pixel(at.x + 1e-6, camera.density) + half,
                     on_a_pixel(at.y + 1e-6, camera.density) + half};
    cairo_move_to(cr, at.x - ORIGIN_ARM, at.y);
    cairo_rel_line_to(cr, 2 * ORIGIN_ARM, 0);
    cairo_move_to(cr, at.x, at.y - ORIGIN_ARM);
    cairo_rel_line_to(cr, 0, 2 * ORIGIN_ARM);
    ldg_pen_stroke_cased(cr, 0xffffffc0, 1, 0x14101c60, 1);
}

/* ---- Text ---- */

static PangoLayout *new_layout(cairo_t *cr)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);
    PangoFontDescription *font = pango_font_description_from_string("Sans");
    pango_font_description_set_absolute_size(font, TEXT_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    return layout;
}

/* On a plate whose top left is `at`. */
static void draw_label(cairo_t *cr, PangoLayout *layout, LdgVector at, LdgColor plate)
{
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    cairo_rectangle(cr, at.x, at.y, width + 6, LDG_RULER_WIDTH);
    ldg_pen_set_color(cr, plate);
    cairo_fill(cr);
    cairo_move_to(cr, at.x + 3, at.y + 3);
    ldg_pen_set_color(cr, LIGHT);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* ---- The game's screen ---- */

void ldg_draw_game_frame(cairo_t *cr, LdgCamera camera, LdgPoint screen)
{
    /* Its sides may lie just out of view, but no further: cairo fails on far points. */
    double width = round(fmin(ldg_in_pixels(screen.x) * camera.zoom, camera.size.x + 8));
    double height = round(fmin(ldg_in_pixels(screen.y) * camera.zoom, camera.size.y + 8));
    LdgVector at = {round((camera.size.x - width) / 2), round((camera.size.y - height) / 2)};
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, camera.size.x, camera.size.y);
    cairo_rectangle(cr, at.x, at.y, width, height);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.45);
    cairo_fill(cr);
    cairo_rectangle(cr, at.x - 0.5, at.y - 0.5, width + 1, height + 1);
    ldg_pen_set_color(cr, LIGHT);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);

    g_autoptr(PangoLayout) layout = new_layout(cr);
    g_autofree char *text = g_strdup_printf(_("Game’s screen, %g × %g"), ldg_in_pixels(screen.x),
                                            ldg_in_pixels(screen.y));
    pango_layout_set_text(layout, text, -1);
    draw_label(cr, layout,
               (LdgVector){fmax(at.x - 1, LDG_RULER_WIDTH),
                           fmax(at.y - LDG_RULER_WIDTH - 1, LDG_RULER_WIDTH)},
               DARK);
    cairo_restore(cr);
}

/* ---- Rulers ---- */

/* 1, 2 or 5 times a power of ten. */
static double label_step(double scale)
{
    double least = fmax(LEAST_LABEL_GAP / scale, 1), power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void set_number(PangoLayout *layout, double number)
{
    g_autofree char *text = g_strdup_printf("%ld", lround(number));
    pango_layout_set_text(layout, text, -1);
}

static void draw_scale(cairo_t *cr, const LdgRuler *ruler, PangoLayout *layout)
{
    double step = label_step(ruler->scale);
    int parts = (int)fmin(step, 10);
    ldg_pen_set_color(cr, SCALE_INK);
    for (int64_t mark = (int64_t)floor(ruler->first / step) * parts;; mark++) {
        double place = (double)mark * step / parts;
        double at = on_a_pixel((place - ruler->first) * ruler->scale + 1e-6, ruler->density);
        if (at >= ruler->length)
            return;
        double height = mark % parts == 0 ? LDG_RULER_WIDTH : 2 * mark % parts == 0 ? 6 : 3;
        cairo_rectangle(cr, at, ruler->is_upright ? 0 : LDG_RULER_WIDTH - height,
                        1.0 / ruler->density, height);
        cairo_fill(cr);
        if (mark % parts == 0) {
            set_number(layout, place);
            cairo_move_to(cr, at + 3, ruler->is_upright ? 5 : 1);
            pango_cairo_show_layout(cr, layout);
            cairo_new_path(cr);
        }
    }
}

void ldg_draw_ruler(cairo_t *cr, const LdgRuler *ruler)
{
    cairo_save(cr);
    if (ruler->is_upright) {
        cairo_translate(cr, LDG_RULER_WIDTH, 0);
        cairo_rotate(cr, G_PI / 2);
    }
    g_autoptr(PangoLayout) layout = new_layout(cr);
    cairo_rectangle(cr, 0, 0, ruler->length, LDG_RULER_WIDTH);
    ldg_pen_set_color(cr, BAND);
    cairo_fill(cr);
    draw_scale(cr, ruler, layout);
    if (ruler->pointer >= 0) {
        double at = on_a_pixel(ruler->pointer, ruler->density);
        set_number(layout, ruler->first + ruler->pointer / ruler->scale);
        draw_label(cr, layout, (LdgVector){at, 0}, ACCENT);
        cairo_rectangle(cr, at, 0, 1, LDG_RULER_WIDTH);
        cairo_fill(cr);
    }
    cairo_rectangle(cr, 0, 0, LDG_RULER_WIDTH, LDG_RULER_WIDTH);
    ldg_pen_set_color(cr, BAND);
    cairo_fill(cr);
    cairo_restore(cr);
}
