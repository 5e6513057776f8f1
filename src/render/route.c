/* Lengths are in the picture's units. Every mark has a dark casing, to show over any art. */
#include "overlay.h"

#include "fixed.h"
#include "pen.h"

#include <glib.h>
#include <math.h>

#define CASING 0x14101cc8
#define BROKEN 0xff5a52ff
#define SPOT 0xd81e28ff
#define RIM 1.1

#define ARROW_SPACING 96.0    /* at least; those that point the other way lie halfway between */
#define SHORTEST_ARROWED 14.0 /* a shorter flight has no room for an arrowhead */
#define SHORTEST_LINE 3.0
#define MARGIN 500.0 /* lines are cut this far outside the clip, so that dashes seldom shift */
#define STALE_ARC_LINES 16
#define RUNG_SPACING 7.0
#define SPOT_RADIUS 9.0

typedef enum {
    STRETCH_DROP,
    STRETCH_JUMP,
    STRETCH_PULL_UP,
    STRETCH_CLIMB,
    STRETCH_WALK,
    STRETCH_RUN,
    STRETCH_KIND_COUNT,
} StretchKind;

/* The frames from `first` to `last`. */
typedef struct {
    StretchKind kind;
    uint32_t first, last;
} Stretch;

typedef struct {
    cairo_t *cr;
    const LdgLap *lap;
    const LdgFrame *frames; /* the first follows the last */
    uint32_t frame_count;
    GArray *stretches; /* Stretch: those that play */
    LdgView view;
    LdgArea area;
    LdgColor color, casing;
    double width;
    double lift; /* above the feet: characters that share ground get lanes of their own */
} Route;

LdgColor ldg_route_color(uint32_t character)
{
    /* All light, to stand out from the casing, and none the red of a broken lap or the mint of
     * ground that returns. */
    static const LdgColor colors[] = {0xffd54aff, 0x5fe0ffff, 0xff9ad5ff, 0xa4f06cff,
                                      0xc3adffff, 0xffab5eff, 0x8fb0ffff, 0xf4f1e8ff};
    return colors[character % G_N_ELEMENTS(colors)];
}

static LdgVector locate(const Route *route, LdgPoint place)
{
    LdgVector point = ldg_view_from_point(route->view, place);
    return (LdgVector){point.x, point.y - route->lift};
}

static const LdgFrame *frame_at(const Route *route, uint32_t tick)
{
    return &route->frames[tick % route->frame_count];
}

static LdgVector point_at(const Route *route, uint32_t tick)
{
    return locate(route, frame_at(route, tick)->position);
}

static const Stretch *stretch_at(const Route *route, guint index)
{
    return &g_array_index(route->stretches, Stretch, index);
}

static StretchKind kind_of_step(const Route *route, const LdgStep *step, uint32_t first)
{
    switch (step->kind) {
    case LDG_STEP_JUMP:
        return STRETCH_JUMP;
    case LDG_STEP_DROP:
        return STRETCH_DROP;
    case LDG_STEP_RUN:
        return STRETCH_RUN;
    case LDG_STEP_CLIMB:
        return frame_at(route, first)->mode == LDG_MODE_HANG ? STRETCH_PULL_UP : STRETCH_CLIMB;
    default:
        return STRETCH_WALK;
    }
}

/* Adds the stretches of a leg that begins at frame `tick`, and gives the frame at which it ends. */
static uint32_t list_leg(const Route *route, uint32_t leg, uint32_t tick)
{
    const LdgStop *stop = &route->lap->stops[leg];
    for (uint32_t i = 0; i < stop->step_count; i++) {
        const LdgStep *step = &route->lap->steps[stop->first_step + i];
        Stretch stretch = {kind_of_step(route, step, tick), tick, tick + (uint32_t)step->ticks};
        if (step->kind != LDG_STEP_WAIT)
            g_array_append_val(route->stretches, stretch);
        tick = stretch.last;
    }
    return tick;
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

/* Across a climb, at fixed heights of the world, so that those of each pass coincide. */
static void add_rungs(const Route *route, Stretch climb)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t tick = climb.first; tick <= climb.last; tick++) {
        LdgPoint place = frame_at(route, tick)->position;
        box = ldg_box_union(box, ldg_box_between(place, place));
    }
    double x = point_at(route, (climb.first + climb.last) / 2).x, arm = 2 + route->width;
    double top = fmax(locate(route, (LdgPoint){0, box.top}).y, route->area.top);
    double bottom = fmin(locate(route, (LdgPoint){0, box.bottom}).y, route->area.bottom);
    double first =
        top + fmod(fmod(locate(route, (LdgPoint){0, 0}).y - top, RUNG_SPACING) + RUNG_SPACING,
                   RUNG_SPACING);
    for (int i = 0; first + i * RUNG_SPACING < bottom; i++) {
        double y = first + i * RUNG_SPACING;
        ldg_pen_add_line(route->cr, route->area, (LdgVector){x - arm, y}, (LdgVector){x + arm, y});
    }
}

static void stroke(const Route *route, StretchKind kind, LdgColor color)
{
    static const double weights[STRETCH_KIND_COUNT] = {
        [STRETCH_DROP] = 1.3,  [STRETCH_JUMP] = 1, [STRETCH_PULL_UP] = 1,
        [STRETCH_CLIMB] = 0.8, [STRETCH_WALK] = 1, [STRETCH_RUN] = 1.8};
    const double dashes[] = {2.5 * route->width, 3 * route->width}, dots[] = {0, 3 * route->width};
    cairo_set_dash(route->cr, kind == STRETCH_JUMP ? dashes : dots, kind <= STRETCH_JUMP ? 2 : 0,
                   0);
    ldg_pen_stroke_cased(route->cr, color, route->width * weights[kind], route->casing, RIM);
    cairo_set_dash(route->cr, NULL, 0, 0);
}

/* As one path, so that ground which it covers many times looks like ground covered once. */
static void draw_stretches(const Route *route, StretchKind kind)
{
    for (guint i = 0; i < route->stretches->len; i++) {
        Stretch stretch = *stretch_at(route, i);
        if (stretch.kind != kind)
            continue;
        add_stretch(route, stretch);
        if (kind == STRETCH_CLIMB)
            add_rungs(route, stretch);
    }
    stroke(route, kind, route->color);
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
        LdgVector at = {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
        LdgVector ahead = {b.x, steps ? a.y : b.y};
        add_arrowhead(route, at, a, ahead);
        /* A run has two, one behind the other. */
        double back = 2 * (2 + route->width) / hypot(ahead.x - a.x, ahead.y - a.y);
        if (walk.kind == STRETCH_RUN)
            add_arrowhead(route,
                          (LdgVector){at.x - (ahead.x - a.x) * back, at.y - (ahead.y - a.y) * back},
                          a, ahead);
    }
}

/* Past the middle, where it cannot meet the arrow of a jump back along the same arc; but a steep
 * jump upwards is falling again by then, and its arrow would point the wrong way. */
static void add_flight_arrow(const Route *route, Stretch flight)
{
    LdgVector start = point_at(route, flight.first), end = point_at(route, flight.last);
    bool climbs = flight.kind == STRETCH_CLIMB || start.y - end.y > fabs(end.x - start.x);
    uint32_t tick = flight.first + (flight.last - flight.first) * (climbs ? 1 : 3) / 4;
    LdgVector at = point_at(route, tick);
    if (hypot(at.x - start.x, at.y - start.y) >= SHORTEST_ARROWED)
        add_arrowhead(route, at, point_at(route, tick - 1), point_at(route, tick + 1));
}

static void add_diamond(const Route *route, LdgVector at)
{
    double size = 2.5 + route->width;
    cairo_move_to(route->cr, at.x, at.y - size);
    cairo_line_to(route->cr, at.x + size, at.y);
    cairo_line_to(route->cr, at.x, at.y + size);
    cairo_line_to(route->cr, at.x - size, at.y);
    cairo_close_path(route->cr);
}

/* A diamond for a jump from the air, an upright bar for one off a wall, and a square for the catch
 * of a ledge. */
static void add_feat(const Route *route, Stretch stretch)
{
    LdgVector at = point_at(route, stretch.first);
    uint32_t events = frame_at(route, stretch.first + 1)->events;
    double size = 1 + route->width;
    if (!ldg_area_holds(route->area, at))
        return;
    if (events & LDG_EVENT_AIR_JUMP)
        add_diamond(route, at);
    else if (events & LDG_EVENT_WALL_JUMP)
        cairo_rectangle(route->cr, at.x - size / 2, at.y - 2 * size, size, 4 * size);
    else if (stretch.kind == STRETCH_PULL_UP)
        cairo_rectangle(route->cr, at.x - size, at.y - size, 2 * size, 2 * size);
}

static void draw_signs(const Route *route)
{
    for (guint i = 0; i < route->stretches->len; i++) {
        Stretch stretch = *stretch_at(route, i);
        if (stretch.kind >= STRETCH_WALK)
            add_walk_arrows(route, stretch);
        else if (stretch.kind != STRETCH_PULL_UP)
            add_flight_arrow(route, stretch);
    }
    fill_cased(route, route->color);
    for (guint i = 0; i < route->stretches->len; i++)
        add_feat(route, *stretch_at(route, i));
    fill_cased(route, route->color);
}

static void add_stops(const Route *route, double radius)
{
    for (uint32_t i = 0; i < route->lap->stop_count; i++) {
        LdgVector at = locate(route, route->lap->stops[i].place);
        cairo_new_sub_path(route->cr);
        if (ldg_area_holds(route->area, at))
            cairo_arc(route->cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
}

static void draw_what_plays(const Route *route)
{
    for (StretchKind kind = 0; kind < STRETCH_KIND_COUNT; kind++)
        draw_stretches(route, kind);
    draw_signs(route);
}

static void draw_stops(const Route *route)
{
    add_stops(route, 2.5 + route->width);
    fill_cased(route, route->color);
    add_stops(route, route->width);
    ldg_pen_set_color(route->cr, route->casing);
    cairo_fill(route->cr);
}

/* ---- Broken legs ---- */

/* A flight is the parabola that leaves at its launch speed and arrives on time. */
static void add_unplayed_step(const Route *route, const LdgStep *step)
{
    LdgVector start = locate(route, step->from), end = locate(route, step->to), from = start;
    bool flies = step->kind == LDG_STEP_JUMP || step->kind == LDG_STEP_DROP;
    double rise = flies ? ldg_in_pixels(step->launch.y) * route->view.scale * step->ticks /
                              LDG_TICKS_PER_SECOND
                        : end.y - start.y;
    for (int i = 1; i <= STALE_ARC_LINES; i++) {
        double t = (double)i / STALE_ARC_LINES;
        LdgVector to = {start.x + (end.x - start.x) * t,
                        start.y + rise * t + (end.y - start.y - rise) * t * t};
        ldg_pen_add_line(route->cr, route->area, from, to);
        from = to;
    }
}

/* As it plays up to the step that fails, and as it was written down from there. */
static void add_broken_leg(const Route *route, const LdgStop *stop, const LdgLegTrial *trial)
{
    const LdgStep *steps = route->lap->steps;
    Stretch played = {STRETCH_WALK, trial->first, trial->first};
    for (uint32_t i = stop->first_step; i < trial->step; i++)
        played.last += (uint32_t)steps[i].ticks;
    add_stretch(route, played);
    for (uint32_t i = trial->step; i < stop->first_step + stop->step_count; i++)
        if (steps[i].kind != LDG_STEP_WAIT)
            add_unplayed_step(route, &steps[i]);
}

/* A white cross on a red disc. */
static void draw_spot(const Route *route, const LdgLegTrial *trial)
{
    cairo_t *cr = route->cr;
    LdgVector at = locate(route, trial->spot);
    if (!trial->mishap || !ldg_area_holds(route->area, at))
        return;
    cairo_arc(cr, at.x, at.y, SPOT_RADIUS, 0, 2 * G_PI);
    ldg_pen_set_color(cr, SPOT);
    cairo_fill_preserve(cr);
    ldg_pen_stroke_cased(cr, 0xffffffff, 1.2, CASING, RIM);
    double arm = 0.38 * SPOT_RADIUS;
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, at.x - arm, at.y - arm * side);
        cairo_line_to(cr, at.x + arm, at.y + arm * side);
    }
    cairo_set_line_width(cr, 2.2);
    cairo_stroke(cr);
}

/* ---- Whole laps ---- */

static Route begin_route(cairo_t *cr, const LdgLap *lap, uint32_t character, LdgEmphasis emphasis,
                         LdgView view)
{
    Route route = {
        .cr = cr,
        .lap = lap,
        .stretches = g_array_new(FALSE, FALSE, sizeof(Stretch)),
        .view = view,
        .area = ldg_pen_area(cr, MARGIN),
        .color = ldg_route_color(character),
        .casing = CASING,
        .width = emphasis == LDG_EMPHASIS_STRONG ? 3 : 2,
        .lift = fmin(3.5, 5 * view.scale) * (character % 3),
    };
    if (emphasis == LDG_EMPHASIS_FAINT) {
        route.color = (route.color & 0xffffff00) | 0x80;
        route.casing = (CASING & 0xffffff00) | 0x38;
    }
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return route;
}

static void end_route(const Route *route)
{
    g_array_unref(route->stretches);
    cairo_restore(route->cr);
}

/* They are never faint: they have to be noticed while something else is selected. */
static void draw_broken_legs(const Route *route, const LdgRehearsal *rehearsal)
{
    Route broken = *route;
    broken.casing = CASING;
    for (uint32_t leg = 0; leg < route->lap->stop_count; leg++)
        if (rehearsal->legs[leg].mishap)
            add_broken_leg(&broken, &route->lap->stops[leg], &rehearsal->legs[leg]);
    stroke(&broken, STRETCH_JUMP, BROKEN);
}

void ldg_draw_rehearsal(cairo_t *cr, const LdgRehearsal *rehearsal, uint32_t character,
                        LdgEmphasis emphasis, LdgView view)
{
    Route route = begin_route(cr, rehearsal->lap, character, emphasis, view);
    route.frames = &g_array_index(rehearsal->frames, LdgFrame, 0);
    route.frame_count = rehearsal->frames->len;
    for (uint32_t leg = 0; leg < route.lap->stop_count; leg++)
        if (!rehearsal->legs[leg].mishap)
            list_leg(&route, leg, rehearsal->legs[leg].first);
    draw_what_plays(&route);
    draw_broken_legs(&route, rehearsal);
    draw_stops(&route);
    draw_spot(&route, &rehearsal->start);
    for (uint32_t leg = 0; leg < route.lap->stop_count; leg++)
        draw_spot(&route, &rehearsal->legs[leg]);
    end_route(&route);
}

static void draw_stale_route(cairo_t *cr, const LdgLevel *level, uint32_t index,
                             LdgEmphasis emphasis, LdgView view)
{
    const LdgCharacter *character = &ldg_level_contents(level)->characters[index];
    LdgMover mover;
    LdgError error;
    if (character->lap.stop_count == 0 || !ldg_mover_init(&mover, &character->movement, &error))
        return;
    g_autoptr(LdgRehearsal) rehearsal = ldg_rehearse(
        &character->lap, &mover, (LdgScene){ldg_level_world(level), NULL}, character->position);
    ldg_draw_rehearsal(cr, rehearsal, index, emphasis, view);
}

void ldg_draw_route(cairo_t *cr, const LdgLevel *level, uint32_t index, LdgEmphasis emphasis,
                    LdgView view)
{
    const LdgCharacter *character = &ldg_level_contents(level)->characters[index];
    if (character->track_ticks == 0) {
        draw_stale_route(cr, level, index, emphasis, view);
        return;
    }
    Route route = begin_route(cr, &character->lap, index, emphasis, view);
    route.frames = character->track;
    route.frame_count = character->track_ticks;
    for (uint32_t leg = 0, tick = 0; leg < route.lap->stop_count; leg++)
        tick = list_leg(&route, leg, tick);
    draw_what_plays(&route);
    draw_stops(&route);
    end_route(&route);
}
