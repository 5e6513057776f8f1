/* Moves stand on a rail, stops and events lie across it, and times are written under it. */
#include "lap_strip.h"

#include "pen.h"

#include <math.h>

#define MARGIN 16.0
#define RAIL 17.0
#define MOVE_HEIGHT 12.0
#define NARROWEST_MOVE 6.0
#define STOP_RADIUS 7.0
#define TIME_SPACING 56.0 /* at least */
#define TENTH (LDG_TICKS_PER_SECOND / 10)
#define STOP_INK 0x1d1626ff
#define EVENT_RADIUS 4.5
#define EVENT_COLOR 0xffc233ff
#define FOOTSTEP_RADIUS 1.5
#define ROOMY_STRIP                                                                                \
    (2 * LDG_TICKS_PER_SECOND) /* ticks: on one this short, a footstep is like any event */

double ldg_strip_x(LdgLapStrip strip, int64_t tick)
{
    return MARGIN + (strip.width - 2 * MARGIN) * (double)tick / strip.ticks;
}

int32_t ldg_strip_tick(LdgLapStrip strip, double x)
{
    double tick = round((x - MARGIN) / fmax(strip.width - 2 * MARGIN, 1) * strip.ticks);
    return (int32_t)CLAMP(tick, 0, strip.ticks - 1);
}

/* A mark that runs over the lap's end has a second part, at its start. Gives how many it has. */
static int find_parts(LdgLapStrip strip, const LdgMark *mark, LdgArea parts[2])
{
    bool is_stop = mark->kind == LDG_MARK_STOP;
    int32_t end = mark->start + mark->ticks;
    int32_t ends[2][2] = {{mark->start, MIN(end, strip.ticks)}, {0, end - strip.ticks}};
    int count = end > strip.ticks ? 2 : 1;
    for (int i = 0; i < count; i++) {
        double left = ldg_strip_x(strip, ends[i][0]), right = ldg_strip_x(strip, ends[i][1]);
        double lack = fmax((is_stop ? 2 * STOP_RADIUS : NARROWEST_MOVE) - (right - left), 0) / 2;
        parts[i] = (LdgArea){left - lack, RAIL - (is_stop ? STOP_RADIUS : MOVE_HEIGHT),
                             right + lack, RAIL + (is_stop ? STOP_RADIUS : 0)};
    }
    return count;
}

const LdgMark *ldg_strip_pick(LdgLapStrip strip, double x, double y)
{
    const LdgMark *found = NULL;
    double least = HUGE_VAL;
    for (guint i = 0; y <= RAIL + STOP_RADIUS && i < strip.marks->len; i++) {
        const LdgMark *mark = &g_array_index(strip.marks, LdgMark, i);
        LdgArea parts[2];
        for (int n = find_parts(strip, mark, parts); n-- > 0;) {
            bool is_on_top = mark->kind == LDG_MARK_STOP && y >= parts[n].top;
            double off = is_on_top ? 0 : 1 + fabs(x - (parts[n].left + parts[n].right) / 2);
            if (x >= parts[n].left - 1 && x <= parts[n].right + 1 && off < least) {
                least = off;
                found = mark;
            }
        }
    }
    return found;
}

static bool is_minor(LdgLapStrip strip, const LdgEventMark *event)
{
    return strip.ticks > ROOMY_STRIP && ldg_event_is_footstep(event);
}

const LdgEventMark *ldg_strip_pick_event(LdgLapStrip strip, double x, double y)
{
    if (!strip.events || fabs(y - RAIL) > EVENT_RADIUS + 1)
        return NULL;
    bool is_on_mark = ldg_strip_pick(strip, x, y) != NULL;
    const LdgEventMark *found = NULL;
    double least = HUGE_VAL;
    for (guint i = 0; i < strip.events->len; i++) {
        const LdgEventMark *event = &g_array_index(strip.events, LdgEventMark, i);
        double off = fabs(x - ldg_strip_x(strip, event->tick));
        double rank = off + (is_minor(strip, event) ? EVENT_RADIUS : 0);
        if (off <= EVENT_RADIUS && rank < least && !(is_on_mark && is_minor(strip, event))) {
            least = rank;
            found = event;
        }
    }
    return found;
}

static LdgColor faded(LdgColor color, unsigned opacity)
{
    return (color & 0xffffff00) | opacity;
}

static LdgVector set_text(PangoLayout *layout, const char *text)
{
    int width, height;
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    return (LdgVector){width, height};
}

static void show_text(cairo_t *cr, PangoLayout *layout, double x, double y, LdgColor color)
{
    cairo_move_to(cr, round(x), round(y));
    ldg_pen_set_color(cr, color);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* ---- Times ---- */

static int32_t choose_time_step(LdgLapStrip strip)
{
    if (strip.ticks <= ROOMY_STRIP && ldg_strip_x(strip, TENTH) - MARGIN >= TIME_SPACING)
        return TENTH;
    static const int seconds[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600};
    int32_t step = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        step = seconds[i] * LDG_TICKS_PER_SECOND;
        if (ldg_strip_x(strip, step) - MARGIN >= TIME_SPACING)
            break;
    }
    return step;
}

static void draw_rail(cairo_t *cr, LdgLapStrip strip, PangoLayout *layout, LdgColor ink)
{
    cairo_move_to(cr, MARGIN, RAIL);
    cairo_line_to(cr, strip.width - MARGIN, RAIL);
    ldg_pen_set_color(cr, faded(ink, 0x38));
    cairo_set_line_width(cr, 4);
    cairo_stroke(cr);

    for (int32_t tick = 0, step = choose_time_step(strip); tick <= strip.ticks; tick += step) {
        double x = floor(ldg_strip_x(strip, tick));
        cairo_rectangle(cr, x, LDG_STRIP_HEIGHT - 11, 1, 9);
        ldg_pen_set_color(cr, faded(ink, 0x40));
        cairo_fill(cr);
        g_autofree char *time = ldg_format_time(tick, step == TENTH);
        LdgVector size = set_text(layout, time);
        if (x + 4 + size.x <= strip.width)
            show_text(cr, layout, x + 4, LDG_STRIP_HEIGHT - 6.5 - size.y / 2, faded(ink, 0xa0));
    }
}

/* ---- Marks ---- */

static void add_arch(cairo_t *cr, LdgArea box, double foot)
{
    double top = foot + (box.top - foot) * 4 / 3, inset = (box.right - box.left) / 6;
    cairo_move_to(cr, box.left, foot);
    cairo_curve_to(cr, box.left + inset, top, box.right - inset, top, box.right, foot);
}

/* An arrow that bends from level to upright: downwards for a direction of 1. */
static void add_bend(cairo_t *cr, LdgArea box, int direction)
{
    double from = direction > 0 ? box.top : box.bottom - 3;
    double to = direction > 0 ? box.bottom - 3 : box.top, x = box.right - 2;
    cairo_move_to(cr, box.left, from);
    cairo_curve_to(cr, x, from, x, (from + to) / 2, x, to);
    cairo_move_to(cr, x - 2.5, to - 3 * direction);
    cairo_line_to(cr, x, to);
    cairo_line_to(cr, x + 2.5, to - 3 * direction);
}

static void draw_ladder(cairo_t *cr, LdgArea box)
{
    double left = round(box.left) + 0.5, right = round(box.right) - 0.5;
    int rungs = (int)fmax(round((right - left) / 5), 2);
    for (int i = 0; i < 2; i++) {
        cairo_move_to(cr, left, box.top + 2.5 + 6 * i);
        cairo_line_to(cr, right, box.top + 2.5 + 6 * i);
    }
    for (int i = 0; i < rungs; i++) {
        cairo_move_to(cr, floor(left + (right - left) * (i + 0.5) / rungs) + 0.5, box.top + 2.5);
        cairo_rel_line_to(cr, 0, 6);
    }
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void draw_move(cairo_t *cr, LdgMarkKind kind, LdgArea box, LdgColor ink)
{
    ldg_pen_set_color(cr, faded(ink, 0xe0));
    cairo_set_line_width(cr, 1.3);
    if (kind == LDG_MARK_CLIMB)
        draw_ladder(cr, box);
    else if (kind == LDG_MARK_DROP || kind == LDG_MARK_PULL_UP)
        add_bend(cr, box, kind == LDG_MARK_DROP ? 1 : -1);
    else
        add_arch(cr, box, box.bottom - (kind == LDG_MARK_JUMP ? 2 : 6));
    cairo_stroke(cr);
    if (box.right - box.left < 1.5 * NARROWEST_MOVE)
        return; /* no room to tell which */
    if (kind == LDG_MARK_AIR_JUMP)
        cairo_arc(cr, box.left, box.bottom - 6, 2, 0, 2 * G_PI);
    else if (kind == LDG_MARK_WALL_JUMP)
        cairo_rectangle(cr, round(box.left) - 1, box.top, 2, MOVE_HEIGHT - 2);
    cairo_fill(cr);
}

static void draw_stop(cairo_t *cr, uint32_t stop, LdgArea box, PangoLayout *layout, LdgColor color)
{
    cairo_arc(cr, box.left + STOP_RADIUS, RAIL, STOP_RADIUS, G_PI / 2, 3 * G_PI / 2);
    cairo_arc(cr, box.right - STOP_RADIUS, RAIL, STOP_RADIUS, -G_PI / 2, G_PI / 2);
    cairo_close_path(cr);
    ldg_pen_set_color(cr, color);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, faded(STOP_INK, 0x90));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    g_autofree char *number = g_strdup_printf("%u", stop + 1);
    LdgVector size = set_text(layout, number);
    show_text(cr, layout, (box.left + box.right - size.x) / 2, RAIL - size.y / 2, STOP_INK);
}

/* In a long lap, one that would mostly cover the last of its sort is left out. */
static void draw_marks(cairo_t *cr, LdgLapStrip strip, bool stops, PangoLayout *layout,
                       LdgColor color)
{
    double taken = -HUGE_VAL;
    for (guint i = 0; i < strip.marks->len; i++) {
        const LdgMark *mark = &g_array_index(strip.marks, LdgMark, i);
        LdgArea parts[2];
        int count = find_parts(strip, mark, parts);
        if ((mark->kind == LDG_MARK_STOP) != stops ||
            parts[0].right < taken + (stops ? STOP_RADIUS : 2))
            continue;
        taken = parts[0].right;
        for (int n = 0; n < count; n++) {
            if (stops)
                draw_stop(cr, mark->stop, parts[n], layout, color);
            else
                draw_move(cr, mark->kind, parts[n], color);
        }
    }
}

/* ---- Events ---- */

/* A trail along the rail, with the left foot above the right. */
static void add_footstep(cairo_t *cr, double x, const LdgEventMark *event)
{
    int side = g_str_equal(event->payload, "right") - g_str_equal(event->payload, "left");
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, RAIL + side * FOOTSTEP_RADIUS, FOOTSTEP_RADIUS, 0, 2 * G_PI);
}

static void add_diamond(cairo_t *cr, double x)
{
    cairo_move_to(cr, round(x) - EVENT_RADIUS, RAIL);
    cairo_rel_line_to(cr, EVENT_RADIUS, -EVENT_RADIUS);
    cairo_rel_line_to(cr, EVENT_RADIUS, EVENT_RADIUS);
    cairo_rel_line_to(cr, -EVENT_RADIUS, EVENT_RADIUS);
    cairo_close_path(cr);
}

/* Makes a path of those of one sort, without any that would run into the last. */
static void add_events(cairo_t *cr, LdgLapStrip strip, bool minor)
{
    double taken = -HUGE_VAL;
    for (guint i = 0; strip.events && i < strip.events->len; i++) {
        const LdgEventMark *event = &g_array_index(strip.events, LdgEventMark, i);
        double x = ldg_strip_x(strip, event->tick);
        if (is_minor(strip, event) != minor || x < taken + 2 * FOOTSTEP_RADIUS)
            continue;
        taken = x;
        if (minor)
            add_footstep(cr, x, event);
        else
            add_diamond(cr, x);
    }
}

void ldg_draw_lap_strip(cairo_t *cr, LdgLapStrip strip, PangoLayout *layout, LdgColor ink,
                        LdgColor color)
{
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    draw_rail(cr, strip, layout, ink);
    add_events(cr, strip, true);
    ldg_pen_set_color(cr, faded(ink, 0xb0));
    cairo_fill(cr);
    draw_marks(cr, strip, false, layout, ink);
    draw_marks(cr, strip, true, layout, color);
    add_events(cr, strip, false);
    ldg_pen_set_color(cr, EVENT_COLOR);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, STOP_INK);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}
