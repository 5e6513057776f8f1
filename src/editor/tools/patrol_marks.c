/* Lengths are in the canvas's units. */
#include "patrol_marks.h"

#include "arcs.h"
#include "handles.h"
#include "picking.h"

#include <math.h>
#include <pango/pangocairo.h>

#define INK 0x14101cffU
#define CASING 0x14101cc8U
#define PAPER 0xffffffffU
#define RED 0xff6a62ffU
#define GREEN 0x8df58affU
#define CHOSEN 0x1c71d8ffU
#define PIN 0xffb62effU
#define MARGIN 40.0 /* outside the clip: nothing that is cut off there shows */
#define HATCH_SPACING 12.0
#define TOOTH_SPACING 16.0
#define TOOTH 5.0

static LdgColor fade(LdgColor color, unsigned alpha)
{
    return (color & 0xffffff00U) | alpha;
}

static void fill_cased(cairo_t *cr, LdgColor color, LdgColor casing, double rim)
{
    ldg_pen_set_color(cr, casing);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 2 * rim);
    cairo_stroke_preserve(cr);
    ldg_pen_set_color(cr, color);
    cairo_fill(cr);
}

static bool shows(cairo_t *cr, LdgVector point)
{
    return ldg_area_holds(ldg_pen_area(cr, MARGIN), point);
}

/* ---- Buttons ---- */

static void draw_disc(cairo_t *cr, LdgVector at, double radius, LdgColor color, LdgColor rim)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, radius - 1, 0, 2 * G_PI);
    fill_cased(cr, color, rim, 1.25);
}

/* Two strokes at right angles: upright for an angle of 0. */
static void draw_cross(cairo_t *cr, LdgVector at, double angle, double arm, LdgColor color)
{
    for (int i = 0; i < 2; i++) {
        double x = arm * cos(angle + i * G_PI_2), y = arm * sin(angle + i * G_PI_2);
        cairo_move_to(cr, at.x - x, at.y - y);
        cairo_line_to(cr, at.x + x, at.y + y);
    }
    ldg_pen_set_color(cr, color);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

void ldg_draw_new_stop(cairo_t *cr, LdgVector point)
{
    draw_disc(cr, point, 8, CHOSEN, PAPER);
    draw_cross(cr, point, 0, 4, PAPER);
}

void ldg_draw_refusal(cairo_t *cr, LdgVector point)
{
    draw_disc(cr, point, LDG_STOP_RADIUS, 0xd9302aff, PAPER);
    draw_cross(cr, point, G_PI_4, 5, PAPER);
}

static void draw_link_button(cairo_t *cr, const LdgPatrolAim *aim, LdgPatrolAimKind button,
                             LdgView view)
{
    bool bans = button == LDG_AIM_BAN;
    bool is_on = aim->link.standing == (bans ? LDG_LINK_BANNED : LDG_LINK_PREFERRED);
    LdgColor color = bans ? RED : GREEN;
    LdgVector at = ldg_place_link_button(aim, button, view);
    draw_disc(cr, at, LDG_BUTTON_RADIUS + (aim->kind == button ? 1.5 : 0), is_on ? color : INK,
              aim->kind == button ? PAPER : color);
    if (bans)
        cairo_rectangle(cr, at.x - 6, at.y - 1.75, 12, 3.5);
    for (int i = 0; !bans && i < 10; i++) {
        double radius = i % 2 ? 3.2 : 7.5, angle = i * G_PI / 5;
        cairo_line_to(cr, at.x + radius * sin(angle), at.y - radius * cos(angle));
    }
    ldg_pen_set_color(cr, is_on ? INK : color);
    cairo_fill(cr);
}

/* ---- Areas ---- */

static void draw_hatching(cairo_t *cr, LdgArea shown, double phase)
{
    double height = shown.bottom - shown.top;
    double first = shown.left - fmod(shown.left + shown.top - phase, HATCH_SPACING);
    for (int i = 0; first + i * HATCH_SPACING < shown.right + height; i++) {
        double x = first + i * HATCH_SPACING;
        ldg_pen_add_line(cr, shown, (LdgVector){x, shown.top},
                         (LdgVector){x - height, shown.bottom});
    }
    ldg_pen_stroke_cased(cr, fade(RED, 0xa0), 1.25, fade(INK, 0x28), 0.75);
}

/* On the right of the way from one corner to the next. */
static void add_teeth(cairo_t *cr, LdgVector from, LdgVector to)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    int count = (int)(length / TOOTH_SPACING);
    for (int i = 1; i < count; i++) {
        double x = (to.x - from.x) / length * TOOTH, y = (to.y - from.y) / length * TOOTH;
        LdgVector at = {from.x + (to.x - from.x) * i / count, from.y + (to.y - from.y) * i / count};
        cairo_move_to(cr, at.x - 0.7 * x, at.y - 0.7 * y);
        cairo_line_to(cr, at.x - 1.2 * y, at.y + 1.2 * x);
        cairo_line_to(cr, at.x + 0.7 * x, at.y + 0.7 * y);
        cairo_close_path(cr);
    }
}

void ldg_draw_patrol_area(cairo_t *cr, LdgBox box, LdgAreaRule rule, LdgView view)
{
    LdgArea whole = ldg_view_from_box(view, box), clip = ldg_pen_area(cr, MARGIN);
    LdgArea shown = {round(fmax(whole.left, clip.left)), round(fmax(whole.top, clip.top)),
                     round(fmin(whole.right, clip.right)), round(fmin(whole.bottom, clip.bottom))};
    if (shown.left > shown.right || shown.top > shown.bottom)
        return;
    const LdgVector corners[] = {{shown.left, shown.top},
                                 {shown.right, shown.top},
                                 {shown.right, shown.bottom},
                                 {shown.left, shown.bottom}};
    cairo_new_path(cr);
    if (rule == LDG_AREA_KEEP_OUT) {
        draw_hatching(cr, shown, whole.left + whole.top);
    } else {
        for (int i = 0; i < 4; i++)
            add_teeth(cr, corners[i], corners[(i + 1) % 4]);
        fill_cased(cr, GREEN, CASING, 0.75);
    }
    cairo_rectangle(cr, shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top);
    ldg_pen_stroke_cased(cr, rule == LDG_AREA_KEEP_OUT ? RED : GREEN, 2, CASING, 0.75);
}

void ldg_draw_area_handles(cairo_t *cr, const LdgPatrolArea *area, const LdgPatrolAim *aim,
                           LdgView view)
{
    bool is_aimed = aim->item == area->marker->id;
    for (int corner = 0; corner < 4 && !area->marker->locked; corner++)
        ldg_draw_square_handle(cr, ldg_view_from_point(view, ldg_area_corner(area->box, corner)),
                               is_aimed && aim->kind == LDG_AIM_CORNER ? LDG_HANDLE_HOVERED
                                                                       : LDG_HANDLE_PLAIN);
    LdgVector at = ldg_place_area_button(area->box, view);
    if (!shows(cr, at))
        return;
    bool is_hovered = is_aimed && aim->kind == LDG_AIM_REMOVE;
    draw_disc(cr, at, LDG_BUTTON_RADIUS - (is_hovered ? 0 : 2), INK,
              is_hovered ? PAPER : fade(PAPER, 0x90));
    draw_cross(cr, at, G_PI_4, 4.5, PAPER);
}

/* ---- Links and legs ---- */

static void draw_link(cairo_t *cr, const LdgPatrolLink *link, LdgEmphasis emphasis, LdgView view)
{
    static const LdgArcStyle styles[] = {[LDG_LINK_PLAIN] = LDG_ARC_PLAIN,
                                         [LDG_LINK_BANNED] = LDG_ARC_BANNED,
                                         [LDG_LINK_PREFERRED] = LDG_ARC_PREFERRED};
    g_autoptr(GArray) track = g_array_sized_new(FALSE, FALSE, sizeof(LdgFrame), link->arc->len);
    for (guint i = 0; i < link->arc->len; i++) {
        LdgFrame frame = {.position = g_array_index(link->arc, LdgPoint, i)};
        g_array_append_val(track, frame);
    }
    ldg_draw_arc(cr, track, styles[link->standing], emphasis, view);
}

void ldg_draw_link_choices(cairo_t *cr, const LdgPatrolMap *map, LdgView view)
{
    for (guint i = 0; i < map->links->len; i++) {
        const LdgPatrolLink *link = &g_array_index(map->links, LdgPatrolLink, i);
        if (link->standing != LDG_LINK_PLAIN)
            draw_link(cr, link, LDG_EMPHASIS_NORMAL, view);
    }
}

void ldg_draw_aimed_link(cairo_t *cr, const LdgPatrolAim *aim, LdgView view)
{
    draw_link(cr, &aim->link, LDG_EMPHASIS_STRONG, view);
    draw_link_button(cr, aim, LDG_AIM_BAN, view);
    draw_link_button(cr, aim, LDG_AIM_PREFER, view);
}

void ldg_draw_leg_glow(cairo_t *cr, const LdgRehearsal *rehearsal, uint32_t leg, LdgView view)
{
    if (!rehearsal || leg >= rehearsal->lap->stop_count)
        return;
    const LdgLegTrial *trial = &rehearsal->legs[leg];
    const LdgFrame *frames = &g_array_index(rehearsal->frames, LdgFrame, 0);
    LdgArea area = ldg_pen_area(cr, MARGIN);
    cairo_save(cr);
    cairo_new_path(cr);
    for (uint32_t tick = trial->first, from = tick; tick++ < trial->last;) {
        LdgVector a = ldg_view_from_point(view, frames[from].position);
        LdgVector b = ldg_view_from_point(view, frames[tick].position);
        if (tick == trial->last || hypot(b.x - a.x, b.y - a.y) >= 5) {
            ldg_pen_add_line(cr, area, a, b);
            from = tick;
        }
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 11);
    ldg_pen_set_color(cr, fade(PAPER, 0x48));
    cairo_stroke(cr);
    cairo_restore(cr);
}

/* ---- Stops ---- */

static void add_stop_shape(cairo_t *cr, const LdgStop *stop, LdgVector at, double radius)
{
    double corner = stop->pinned ? 3 : radius, inner = radius - corner - (stop->pinned ? 1 : 0);
    cairo_new_path(cr);
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, at.x + (i % 3 ? -inner : inner), at.y + (i < 2 ? inner : -inner), corner,
                  i * G_PI_2, (i + 1) * G_PI_2);
    cairo_close_path(cr);
    if (stop->wait == 0)
        return;
    double way = stop->facing < 0 ? -1 : 1;
    cairo_move_to(cr, at.x + way * (radius - 2), at.y - 4.5 * way);
    cairo_line_to(cr, at.x + way * (radius + 4.5), at.y);
    cairo_line_to(cr, at.x + way * (radius - 2), at.y + 4.5 * way);
    cairo_close_path(cr);
}

static void draw_number(cairo_t *cr, PangoLayout *layout, LdgVector at, uint32_t number)
{
    char text[16];
    g_snprintf(text, sizeof text, "%u", number);
    pango_layout_set_text(layout, text, -1);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    cairo_move_to(cr, round(at.x - ink.x - ink.width / 2.0),
                  round(at.y - ink.y - ink.height / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void ldg_draw_stop_handles(cairo_t *cr, const LdgLap *lap, uint32_t chosen, uint32_t hovered,
                           LdgView view)
{
    g_autofree LdgVector *points = ldg_place_stop_handles(lap, view);
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans Bold 11px");
    pango_layout_set_font_description(layout, font);
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        const LdgStop *stop = &lap->stops[i];
        LdgVector at = {round(points[i].x), round(points[i].y)};
        if (!shows(cr, at))
            continue;
        double radius = LDG_STOP_RADIUS - (i == hovered || i == chosen ? 0 : 1.5);
        add_stop_shape(cr, stop, at, radius);
        fill_cased(cr, i == chosen ? CHOSEN : PAPER, i == chosen ? PAPER : INK, 1.5);
        ldg_pen_set_color(cr, i == chosen ? PAPER : INK);
        draw_number(cr, layout, at, i + 1);
        if (stop->pinned)
            draw_disc(cr, (LdgVector){at.x + radius - 1, at.y - radius + 1}, 4, PIN, INK);
    }
}
