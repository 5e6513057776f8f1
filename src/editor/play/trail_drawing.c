#include "trail_drawing.h"

#include "fan.h"
#include "fixed.h"
#include "lap_chart.h"
#include "likeness.h"
#include "messages.h"

#include <math.h>

#define CASING 0x14101cb0
#define WIDTH 2.2
#define SHORTEST_LINE 3.0 /* so that a long trail costs little from afar */
#define TICKS_BETWEEN_BEADS 6
#define SMALLEST_BODY 8.0
#define MARK_SIZE 5.0
#define RING_RADIUS 13.0
#define TEXT_SIZE 11
#define WIDEST_TEXT 240

/* Some moments of a trail, and how to draw them. */
typedef struct {
    const LdgPlayTrail *trail;
    uint32_t first, last;
    LdgColor color;
    LdgView view;
    LdgArea area;
} Stretch;

static LdgVector place_of(const Stretch *stretch, uint32_t moment)
{
    return ldg_view_from_point(stretch->view,
                               ldg_play_trail_at(stretch->trail, moment)->frame.position);
}

static bool leads_to(const Stretch *stretch, uint32_t moment, bool is_seen)
{
    const LdgPlayMoment *to = ldg_play_trail_at(stretch->trail, moment);
    return moment <= stretch->last && to->back_to == LDG_NO_INDEX && (to->is_seen || !is_seen);
}

static void add_way(cairo_t *cr, const Stretch *stretch, bool only_seen)
{
    LdgVector from = place_of(stretch, stretch->first);
    for (uint32_t i = stretch->first + 1; i <= stretch->last; i++) {
        LdgVector to = place_of(stretch, i);
        bool joins = leads_to(stretch, i, only_seen);
        bool goes_on = i < stretch->last && leads_to(stretch, i + 1, only_seen);
        if (joins && goes_on && hypot(to.x - from.x, to.y - from.y) < SHORTEST_LINE)
            continue;
        if (joins)
            ldg_pen_add_line(cr, stretch->area, from, to);
        from = to;
    }
}

static bool is_apex(const Stretch *stretch, uint32_t i)
{
    const LdgPlayMoment *moment = ldg_play_trail_at(stretch->trail, i);
    return i > stretch->first && i < stretch->last && moment->frame.mode == LDG_MODE_AIR &&
           !moment->setback && moment->frame.position.y < moment[-1].frame.position.y &&
           moment->frame.position.y <= moment[1].frame.position.y;
}

/* They show the headroom that each jump takes. */
static void draw_bodies(cairo_t *cr, const Stretch *stretch)
{
    for (uint32_t i = stretch->first; i <= stretch->last; i++) {
        const LdgPlayMoment *moment = ldg_play_trail_at(stretch->trail, i);
        LdgMovement size = {.width = moment->size.x, .height = moment->size.y};
        LdgArea body =
            ldg_view_from_box(stretch->view, ldg_body_box(&size, moment->frame.position));
        if (!is_apex(stretch, i) || body.bottom - body.top < SMALLEST_BODY)
            continue;
        LdgVector corners[] = {{body.left, body.top},
                               {body.right, body.top},
                               {body.right, body.bottom},
                               {body.left, body.bottom}};
        for (int side = 0; side < 4; side++)
            ldg_pen_add_line(cr, stretch->area, corners[side], corners[(side + 1) % 4]);
    }
    ldg_pen_stroke_cased(cr, ldg_fade_color(stretch->color, LDG_SCALE_ONE * 3 / 4), 1, 0x14101c40,
                         0.6);
}

/* A tenth of a second apart, so that they show its speed through the air. */
static void draw_beads(cairo_t *cr, const Stretch *stretch)
{
    for (uint32_t i = stretch->first; i <= stretch->last; i++) {
        const LdgPlayMoment *moment = ldg_play_trail_at(stretch->trail, i);
        LdgVector at = place_of(stretch, i);
        if (i % TICKS_BETWEEN_BEADS == 0 && moment->frame.mode == LDG_MODE_AIR &&
            ldg_in_pixels(moment->size.y) * stretch->view.scale > 2 * SMALLEST_BODY &&
            ldg_area_holds(stretch->area, at)) {
            cairo_move_to(cr, at.x, at.y);
            cairo_close_path(cr);
        }
    }
    ldg_pen_stroke_cased(cr, 0xffffffff, 3.4, CASING, 0.8);
}

static void draw_setbacks(cairo_t *cr, const Stretch *stretch)
{
    for (uint32_t i = stretch->first + 1; i <= stretch->last; i++) {
        const LdgPlayMoment *moment = ldg_play_trail_at(stretch->trail, i);
        LdgVector at = place_of(stretch, i);
        if (!moment->setback || moment[-1].setback || !ldg_area_holds(stretch->area, at))
            continue;
        for (int way = -1; way <= 1; way += 2) {
            cairo_move_to(cr, at.x - MARK_SIZE, at.y - way * MARK_SIZE);
            cairo_line_to(cr, at.x + MARK_SIZE, at.y + way * MARK_SIZE);
        }
    }
    ldg_pen_stroke_cased(cr, LDG_ALARM_COLOR, 3, 0xffffffff, 1.2);
}

static void draw_end(cairo_t *cr, const Stretch *stretch, uint32_t moment, bool is_start)
{
    LdgVector at = place_of(stretch, moment);
    if (!ldg_area_holds(stretch->area, at))
        return;
    if (is_start)
        cairo_arc(cr, at.x, at.y, MARK_SIZE, 0, 2 * G_PI);
    else
        cairo_rectangle(cr, at.x - MARK_SIZE + 1, at.y - MARK_SIZE + 1, 2 * MARK_SIZE - 2,
                        2 * MARK_SIZE - 2);
    ldg_pen_set_color(cr, stretch->color);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, CASING);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

static void draw_stretch(cairo_t *cr, const Stretch *stretch)
{
    draw_bodies(cr, stretch);
    add_way(cr, stretch, false);
    ldg_pen_stroke_cased(cr, stretch->color, WIDTH, CASING, 1);
    add_way(cr, stretch, true);
    ldg_pen_stroke_cased(cr, LDG_ALARM_COLOR, WIDTH + 1, CASING, 1);
    draw_beads(cr, stretch);
    if (stretch->first == 0)
        draw_end(cr, stretch, 0, true);
    if (stretch->last + 1 == stretch->trail->moments->len)
        draw_end(cr, stretch, stretch->last, false);
    draw_setbacks(cr, stretch);
}

static void draw_parting(cairo_t *cr, const Stretch *old, uint32_t parting)
{
    LdgVector at = place_of(old, old->first);
    if (!ldg_area_holds(ldg_pen_area(cr, WIDEST_TEXT), at))
        return;
    cairo_arc(cr, at.x, at.y, RING_RADIUS, 0, 2 * G_PI);
    ldg_pen_stroke_cased(cr, LDG_PARTED_TRAIL_COLOR, 2.5, CASING, 1.2);

    g_autofree char *time = ldg_format_time(parting, 1);
    g_autofree char *text = g_strdup_printf(_("Differs from %s on"), time);
    g_autoptr(PangoLayout) layout = ldg_pen_new_layout(cr, TEXT_SIZE, WIDEST_TEXT);
    int width, height;
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    LdgVector corner = {round(at.x - width / 2.0), round(at.y + RING_RADIUS + 6)};
    cairo_rectangle(cr, corner.x - 4, corner.y - 1, width + 8, height + 2);
    ldg_pen_set_color(cr, 0x14101ce0);
    cairo_fill(cr);
    cairo_move_to(cr, corner.x, corner.y);
    ldg_pen_set_color(cr, LDG_PARTED_TRAIL_COLOR);
    pango_cairo_show_layout(cr, layout);
}

void ldg_draw_trails(cairo_t *cr, LdgTrails trails, LdgView view)
{
    if (!trails.played)
        return;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    uint32_t last = trails.played->moments->len - 1;
    uint32_t shared = trails.parting == LDG_NO_INDEX ? last : MAX(trails.parting, 1) - 1;
    Stretch old = {trails.played, shared, last, LDG_TRAIL_COLOR, view, ldg_pen_area(cr, 16)};
    if (shared < last) {
        cairo_set_dash(cr, (const double[]){3, 7}, 2, 0);
        add_way(cr, &old, false);
        ldg_pen_stroke_cased(cr, old.color, WIDTH, CASING, 1);
        cairo_set_dash(cr, NULL, 0, 0);
    }
    if (trails.now && shared > 0)
        draw_stretch(cr, &(Stretch){trails.now, 0, shared, LDG_TRAIL_COLOR, view, old.area});
    if (trails.now && shared < last)
        draw_stretch(cr,
                     &(Stretch){trails.now, shared, last, LDG_PARTED_TRAIL_COLOR, view, old.area});
    if (shared < last)
        draw_parting(cr, &old, trails.parting);
    cairo_new_path(cr);
    cairo_restore(cr);
}
