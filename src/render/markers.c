/* Lengths are in the picture's units. */
#include "overlay.h"

#include "door_colors.h"
#include "ledgework_pickups.h"
#include "pen.h"

#define PIN 0xffffffff
#define PLATE 0x14101cc0
#define AREA 0xffffff24
#define PIN_SIZE 4.5
#define TEXT_SIZE 11
#define WIDEST_NAME 180
#define PADDING 4.0
#define MOST_NAMES 300 /* more than a screen has room for */

static void add_pin(cairo_t *cr, LdgVector at)
{
    cairo_move_to(cr, at.x, at.y - PIN_SIZE);
    cairo_line_to(cr, at.x + PIN_SIZE, at.y);
    cairo_line_to(cr, at.x, at.y + PIN_SIZE);
    cairo_line_to(cr, at.x - PIN_SIZE, at.y);
    cairo_close_path(cr);
}

/* Cut to `visible`, whose sides lie outside the picture. */
static void draw_area(cairo_t *cr, LdgBox box, LdgArea visible, LdgView view)
{
    LdgVector from = ldg_view_from_point(view, (LdgPoint){box.left, box.top});
    LdgVector to = ldg_view_from_point(view, (LdgPoint){box.right, box.bottom});
    double left = MAX(from.x, visible.left), right = MIN(to.x, visible.right);
    double top = MAX(from.y, visible.top), bottom = MIN(to.y, visible.bottom);
    if (left > right || top > bottom || (left == right && top == bottom))
        return;
    cairo_rectangle(cr, left, top, right - left, bottom - top);
    ldg_pen_set_color(cr, AREA);
    cairo_fill_preserve(cr);
    ldg_pen_stroke_cased(cr, PIN, 1, PLATE, 0.8);
}

static bool is_free(const GArray *plates, LdgArea wanted)
{
    for (guint i = 0; i < plates->len; i++) {
        LdgArea taken = g_array_index(plates, LdgArea, i);
        if (wanted.left < taken.right && taken.left < wanted.right && wanted.top < taken.bottom &&
            taken.top < wanted.bottom)
            return false;
    }
    return true;
}

/* Leaves out a name that would cover an earlier one. Zooming in brings it back. */
static void draw_name(cairo_t *cr, PangoLayout *layout, GArray *plates, const char *name,
                      LdgVector pin)
{
    LdgArea plate = {pin.x, pin.y - 2 * PIN_SIZE - TEXT_SIZE, pin.x, pin.y - 2 * PIN_SIZE};
    if (!is_free(plates, plate)) /* before the cost of laying it out */
        return;
    int width, height;
    pango_layout_set_text(layout, name, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    plate = (LdgArea){pin.x - width / 2.0 - PADDING, plate.bottom - height - 2,
                      pin.x + width / 2.0 + PADDING, plate.bottom};
    if (!is_free(plates, plate))
        return;
    g_array_append_val(plates, plate);

    double radius = (plate.bottom - plate.top) / 2;
    cairo_new_path(cr);
    cairo_arc(cr, plate.left + radius - 2, plate.top + radius, radius, G_PI / 2, -G_PI / 2);
    cairo_arc(cr, plate.right - radius + 2, plate.top + radius, radius, -G_PI / 2, G_PI / 2);
    ldg_pen_set_color(cr, PLATE);
    cairo_fill(cr);
    cairo_move_to(cr, plate.left + PADDING, plate.top + 1);
    ldg_pen_set_color(cr, PIN);
    pango_cairo_show_layout(cr, layout);
}

static void draw_names(cairo_t *cr, const LdgContents *contents, LdgArea area, LdgView view)
{
    g_autoptr(GArray) plates = g_array_new(FALSE, FALSE, sizeof(LdgArea));
    g_autoptr(PangoLayout) layout = ldg_pen_new_layout(cr, TEXT_SIZE, WIDEST_NAME);
    for (uint32_t i = 0; i < contents->marker_count && plates->len < MOST_NAMES; i++) {
        const LdgMarker *marker = &contents->markers[i];
        LdgVector at = ldg_view_from_point(view, marker->position);
        if (*marker->name && ldg_area_holds(area, at))
            draw_name(cr, layout, plates, marker->name, at);
    }
}

/* A key has its door's colour, and an ability a ring. */
static void draw_pickups(cairo_t *cr, const LdgLevel *level, LdgArea area, LdgView view)
{
    uint32_t count;
    const LdgPickup *pickups = ldg_level_pickups(level, &count);
    for (uint32_t i = 0; i < count; i++) {
        LdgArea box = ldg_view_from_box(view, pickups[i].area);
        LdgVector at = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
        if (!ldg_area_holds(area, at))
            continue;
        bool is_ability = pickups[i].granted || pickups[i].becomes;
        LdgColor color = is_ability ? PIN : ldg_door_color(pickups[i].opens[0]);
        add_pin(cr, at);
        ldg_pen_set_color(cr, color);
        cairo_fill_preserve(cr);
        if (is_ability) {
            cairo_new_sub_path(cr);
            cairo_arc(cr, at.x, at.y, PIN_SIZE + 3.5, 0, 2 * G_PI);
        }
        ldg_pen_stroke_cased(cr, color, 1.5, PLATE, 1.2);
    }
}

void ldg_draw_markers(cairo_t *cr, const LdgLevel *level, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(level);
    LdgArea area = ldg_pen_area(cr, WIDEST_NAME / 2.0 + 2 * PADDING);
    cairo_save(cr);
    cairo_new_path(cr);
    for (uint32_t i = 0; i < contents->marker_count; i++) {
        LdgVector at = ldg_view_from_point(view, contents->markers[i].position);
        draw_area(cr, ldg_marker_area(level, &contents->markers[i]), area, view);
        if (ldg_area_holds(area, at)) {
            add_pin(cr, at);
            ldg_pen_stroke_cased(cr, PIN, 1.5, PLATE, 1.2);
        }
    }
    draw_pickups(cr, level, area, view);
    draw_names(cr, contents, area, view);
    cairo_new_path(cr);
    cairo_restore(cr);
}
