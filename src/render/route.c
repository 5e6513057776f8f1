/* Lengths are in the picture's units. Every mark has a dark casing, to show over any art. */
#include "overlay.h"

#include "pen.h"

#include <glib.h>
#include <math.h>

#define CASING 0x14101cc8
#define BROKEN 0xff5a52ff
#define RIM 1.1

#define ARROW_SPACING 96.0    /* at least; those that point the other way lie halfway between */
#define SHORTEST_ARROWED 14.0 /* a shorter flight has no room for an arrowhead */
#define SHORTEST_LINE 3.0
#define MARGIN 500.0 /* lines are cut this far outside the clip, so that dashes seldom shift */
#define STALE_ARC_LINES 16

typedef enum {
    STRETCH_WALK,
    STRETCH_JUMP,
    STRETCH_DROP,
} StretchKind;

/* The ticks from `first` to `last` of a track. A flight's begin and end on the ground. */
typedef struct {
    StretchKind kind;
    uint32_t first, last;
} Stretch;

typedef struct {
    cairo_t *cr;
    const LdgCharacter *character;
    LdgView view;
    LdgArea area;
    LdgColor color, casing;
    double width;
    double lift; /* above the feet: characters that share ground get lanes of their own */
} Route;

LdgColor ldg_route_color(uint32_t character)
{
    /* All light, to stand out from the casing, and none the red of a broken lap. */
    static const LdgColor colors[] = {0xffd54aff, 0x5fe0ffff, 0xff9ad5ff, 0xa4f06cff,
                                      0xc3adffff, 0xffab5eff, 0x6ff2c8ff, 0xf4f1e8ff};
    return colors[character % G_N_ELEMENTS(colors)];
}

static LdgVector locate(const Route *route, LdgPoint place)
{
    LdgVector point = ldg_view_from_point(route->view, place);
    return (LdgVector){point.x, point.y - route->lift};
}

static const LdgFrame *frame_at(const Route *route, uint32_t tick)
{
    return &route->character->track[tick % route->character->track_ticks];
}

static LdgVector point_at(const Route *route, uint32_t tick)
{
    return locate(route, frame_at(route, tick)->position);
}

static bool flies_after(const Route *route, uint32_t tick)
{
    return frame_at(route, tick + 1)->mode == LDG_MODE_AIR;
}

/* Start from all zeros. */
static bool next_stretch(const Route *route, Stretch *stretch)
{
    uint32_t first = stretch->last, last = first + 1, end = route->character->track_ticks;
    if (first >= end)
        return false;
    StretchKind kind = STRETCH_WALK;
    if (flies_after(route, first)) {
        kind = frame_at(route, last)->events & LDG_EVENT_JUMP ? STRETCH_JUMP : STRETCH_DROP;
        while (last < end && frame_at(route, last)->mode == LDG_MODE_AIR)
            last++;
    } else {
        while (last < end && !flies_after(route, last))
            last++;
    }
    *stretch = (Stretch){kind, first, last};
    return true;
}

static void add_stretch(const Route *route, Stretch stretch)
{
    LdgVector from = point_at(route, stretch.first);
    cairo_new_sub_path(route->cr);
    for (uint32_t tick = stretch.first + 1; tick <= stretch.last; tick++) {
        LdgVector to = point_at(route, tick);
        bool turns = frame_at(route, tick)->facing != frame_at(route, tick + 1)->facing;
        if (turns || tick == stretch.last ||
            fabs(to.x - from.x) + fabs(to.y - from.y) >= SHORTEST_LINE) {
            ldg_pen_add_line(route->cr, route->area, from, to);
            from = to;
        }
    }
}

static void stroke(const Route *route, StretchKind kind)
{
    const double dashes[] = {2.5 * route->width, 3 * route->width}, dots[] = {0, 3 * route->width};
    cairo_set_dash(route->cr, kind == STRETCH_JUMP ? dashes : dots, kind == STRETCH_WALK ? 0 : 2,
                   0);
    ldg_pen_stroke_cased(route->cr, route->color, route->width * (kind == STRETCH_DROP ? 1.3 : 1),
                         route->casing, RIM);
    cairo_set_dash(route->cr, NULL, 0, 0);
}

/* As one path, so that ground which it covers many times looks like ground covered once. */
static void draw_stretches(const Route *route, StretchKind kind)
{
    for (Stretch stretch = {0}; next_stretch(route, &stretch);)
        if (stretch.kind == kind)
            add_stretch(route, stretch);
    stroke(route, kind);
}

static void fill_cased(const Route *route, LdgColor color)
{
    ldg_pen_set_color(route->cr, route->casing);
    cairo_set_line_width(route->cr, 2 * RIM);
    cairo_stroke_preserve(route->cr);
    ldg_pen_set_color(route->cr, color);
    cairo_fill(route->cr);
}

static void add_arrowhead(const Route *route, LdgVector at, LdgVector from, LdgVector to)
{
    double length = hypot(to.x - from.x, to.y - from.y), size = 2 + route->width;
    if (length == 0 || !ldg_area_holds(route->area, at))
        return;
    double x = (to.x - from.x) / length * size, y = (to.y - from.y) / length * size;
    cairo_move_to(route->cr, at.x + 1.2 * x, at.y + 1.2 * y);
    cairo_line_to(route->cr, at.x - x - y, at.y - y + x);
    cairo_line_to(route->cr, at.x - 0.5 * x, at.y - 0.5 * y);
    cairo_line_to(route->cr, at.x - x + y, at.y - y - x);
    cairo_close_path(route->cr);
}

/* Arrows stand at fixed places of the world, so those of each pass the same way coincide, and those
 * of the way back never meet them. */
static void add_walk_arrows(const Route *route, Stretch walk)
{
    double spacing = exp2(ceil(log2(ARROW_SPACING / route->view.scale))) * LDG_PIXEL;
    for (uint32_t tick = walk.first; tick < walk.last; tick++) {
        LdgPoint from = frame_at(route, tick)->position, to = frame_at(route, tick + 1)->position;
        double shift = to.x > from.x ? 0 : 0.5;
        double before = from.x / spacing + shift, after = to.x / spacing + shift;
        if (floor(before) == floor(after))
            continue;
        double share = (floor(fmax(before, after)) - before) / (after - before);
        LdgVector a = locate(route, from), b = locate(route, to);
        bool steps = fabs(b.y - a.y) > 2 * fabs(b.x - a.x);
        add_arrowhead(route, (LdgVector){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share}, a,
                      (LdgVector){b.x, steps ? a.y : b.y});
    }
}

/* Past the middle, where it cannot meet the arrow of a jump back along the same arc; but a steep
 * jump upwards is falling again by then, and its arrow would point the wrong way. */
static void add_flight_arrow(const Route *route, Stretch flight)
{
    LdgVector start = point_at(route, flight.first), end = point_at(route, flight.last);
    bool climbs = start.y - end.y > fabs(end.x - start.x);
    uint32_t tick = flight.first + (flight.last - flight.first) * (climbs ? 1 : 3) / 4;
    LdgVector at = point_at(route, tick);
    if (hypot(at.x - start.x, at.y - start.y) >= SHORTEST_ARROWED)
        add_arrowhead(route, at, point_at(route, tick - 1), point_at(route, tick + 1));
}

static void draw_arrows(const Route *route)
{
    for (Stretch stretch = {0}; next_stretch(route, &stretch);) {
        if (stretch.kind == STRETCH_WALK)
            add_walk_arrows(route, stretch);
        else
            add_flight_arrow(route, stretch);
    }
    fill_cased(route, route->color);
}

static void add_stops(const Route *route, double radius)
{
    const LdgLap *lap = &route->character->lap;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        LdgVector at = locate(route, lap->stops[i].place);
        cairo_new_sub_path(route->cr);
        if (ldg_area_holds(route->area, at))
            cairo_arc(route->cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
}

static void draw_lap(const Route *route)
{
    draw_stretches(route, STRETCH_DROP);
    draw_stretches(route, STRETCH_JUMP);
    draw_stretches(route, STRETCH_WALK);
    draw_arrows(route);
    add_stops(route, 2.5 + route->width);
    fill_cased(route, route->color);
    add_stops(route, route->width);
    ldg_pen_set_color(route->cr, route->casing);
    cairo_fill(route->cr);
}

/* A flight is the parabola that leaves at its launch speed and arrives on time. */
static void add_stale_step(const Route *route, const LdgStep *step)
{
    LdgVector start = locate(route, step->from), end = locate(route, step->to), from = start;
    double rise = step->kind == LDG_STEP_WALK ? end.y - start.y
                                              : ldg_in_pixels(step->launch.y) * route->view.scale *
                                                    step->ticks / LDG_TICKS_PER_SECOND;
    for (int i = 1; i <= STALE_ARC_LINES; i++) {
        double t = (double)i / STALE_ARC_LINES;
        LdgVector to = {start.x + (end.x - start.x) * t,
                        start.y + rise * t + (end.y - start.y - rise) * t * t};
        ldg_pen_add_line(route->cr, route->area, from, to);
        from = to;
    }
}

/* Red, dashed all along, without arrows, and with crosses for stops. */
static void draw_stale_lap(const Route *route)
{
    const LdgLap *lap = &route->character->lap;
    for (uint32_t i = 0; i < lap->step_count; i++)
        if (lap->steps[i].kind != LDG_STEP_WAIT)
            add_stale_step(route, &lap->steps[i]);
    stroke(route, STRETCH_JUMP);

    double arm = 2.5 + route->width;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        LdgVector at = locate(route, lap->stops[i].place);
        for (int side = -1; side <= 1; side += 2)
            ldg_pen_add_line(route->cr, route->area, (LdgVector){at.x - arm, at.y - arm * side},
                             (LdgVector){at.x + arm, at.y + arm * side});
    }
    stroke(route, STRETCH_WALK);
}

void ldg_draw_route(cairo_t *cr, const LdgLevel *level, uint32_t character, LdgEmphasis emphasis,
                    LdgView view)
{
    Route route = {
        .cr = cr,
        .character = &ldg_level_contents(level)->characters[character],
        .view = view,
        .area = ldg_pen_area(cr, MARGIN),
        .casing = CASING,
        .width = emphasis == LDG_EMPHASIS_STRONG ? 3 : 2,
        .lift = fmin(3.5, 5 * view.scale) * (character % 3),
    };
    route.color = route.character->track_ticks ? ldg_route_color(character) : BROKEN;
    if (emphasis == LDG_EMPHASIS_FAINT) {
        route.color = (route.color & 0xffffff00) | 0x80;
        route.casing = (CASING & 0xffffff00) | 0x38;
    }
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (route.character->track_ticks)
        draw_lap(&route);
    else
        draw_stale_lap(&route);
    cairo_restore(cr);
}
