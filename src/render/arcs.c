/* Lengths are in the picture's units. */
#include "arcs.h"

#include "link_track.h"
#include "pen.h"

#include <math.h>

#define CASING 0x14101cd8
#define MARGIN 200.0 /* lines are cut this far outside the clip, so that dashes seldom shift */
#define SHORTEST_LINE 4.0
#define SHORTEST_MARKED 16.0 /* a shorter arc has no room for an arrowhead */
#define BADGE 6.0            /* its radius */

typedef struct {
    LdgColor color;
    double width;
    double dashes[2]; /* in widths; zeros for none */
} Look;

static const Look looks[] = {
    [LDG_ARC_PLAIN] = {0xf6f4ffff, 1.25, {0, 0}},
    [LDG_ARC_TIGHT] = {0xffb62eff, 1.5, {3, 3}},
    [LDG_ARC_BANNED] = {0xff6a62ff, 2.25, {0, 2.4}},
    [LDG_ARC_PREFERRED] = {0x8df58aff, 2.5, {0, 0}},
    [LDG_ARC_MISS] = {0xff6a62ff, 2.5, {2.4, 2.4}},
};

typedef struct {
    cairo_t *cr;
    const GArray *track;
    LdgView view;
    LdgArea area;
    LdgColor color, casing;
    double width;
} Arc;

static LdgVector point_at(const GArray *track, LdgView view, guint tick)
{
    return ldg_view_from_point(view, g_array_index(track, LdgFrame, tick).position);
}

static double between(LdgVector a, LdgVector b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* Gives its length. */
static double add_line(const Arc *arc)
{
    LdgVector from = point_at(arc->track, arc->view, 0);
    double length = 0;
    for (guint tick = 1; tick < arc->track->len; tick++) {
        LdgVector to = point_at(arc->track, arc->view, tick);
        bool bends = tick + 1 == arc->track->len ||
                     g_array_index(arc->track, LdgFrame, tick + 1).events & ~LDG_EVENT_WALL;
        if (bends || between(from, to) >= SHORTEST_LINE) {
            ldg_pen_add_line(arc->cr, arc->area, from, to);
            length += between(from, to);
            from = to;
        }
    }
    return length;
}

/* The point that far along the arc, and the way that it goes there. */
static LdgVector point_along(const Arc *arc, double distance, LdgVector *way)
{
    LdgVector from = point_at(arc->track, arc->view, 0);
    *way = (LdgVector){1, 0};
    for (guint tick = 1; tick < arc->track->len; tick++) {
        LdgVector to = point_at(arc->track, arc->view, tick);
        double step = between(from, to);
        if (step > 0)
            *way = (LdgVector){(to.x - from.x) / step, (to.y - from.y) / step};
        if (step >= distance)
            return (LdgVector){from.x + way->x * distance, from.y + way->y * distance};
        distance -= step;
        from = to;
    }
    return from;
}

static void fill_cased(const Arc *arc)
{
    ldg_pen_set_color(arc->cr, arc->casing);
    cairo_set_line_width(arc->cr, 2);
    cairo_stroke_preserve(arc->cr);
    ldg_pen_set_color(arc->cr, arc->color);
    cairo_fill(arc->cr);
}

static void draw_arrowhead(const Arc *arc, LdgVector at, LdgVector way)
{
    double x = way.x * (2 + arc->width), y = way.y * (2 + arc->width);
    cairo_move_to(arc->cr, at.x + 1.3 * x, at.y + 1.3 * y);
    cairo_line_to(arc->cr, at.x - x - 0.9 * y, at.y - y + 0.9 * x);
    cairo_line_to(arc->cr, at.x - 0.5 * x, at.y - 0.5 * y);
    cairo_line_to(arc->cr, at.x - x + 0.9 * y, at.y - y - 0.9 * x);
    cairo_close_path(arc->cr);
    fill_cased(arc);
}

static void draw_warning(const Arc *arc, LdgVector at)
{
    cairo_move_to(arc->cr, at.x, at.y - BADGE);
    cairo_rel_line_to(arc->cr, BADGE, 1.7 * BADGE);
    cairo_rel_line_to(arc->cr, -2 * BADGE, 0);
    cairo_close_path(arc->cr);
    fill_cased(arc);
    cairo_rectangle(arc->cr, at.x - 0.75, at.y - 2.5, 1.5, 3.5);
    cairo_rectangle(arc->cr, at.x - 0.75, at.y + 2, 1.5, 1.5);
    ldg_pen_set_color(arc->cr, arc->casing);
    cairo_fill(arc->cr);
}

static void draw_bar(const Arc *arc, LdgVector at)
{
    cairo_arc(arc->cr, at.x, at.y, BADGE, 0, 2 * G_PI);
    fill_cased(arc);
    cairo_rectangle(arc->cr, at.x - BADGE + 2, at.y - 1.25, 2 * BADGE - 4, 2.5);
    ldg_pen_set_color(arc->cr, arc->casing);
    cairo_fill(arc->cr);
}

static void draw_star(const Arc *arc, LdgVector at)
{
    for (int i = 0; i < 10; i++) {
        double radius = (i % 2 ? 0.6 : 1.4) * BADGE, angle = i * G_PI / 5;
        cairo_line_to(arc->cr, at.x + radius * sin(angle), at.y - radius * cos(angle));
    }
    cairo_close_path(arc->cr);
    fill_cased(arc);
}

static void draw_further_jumps(const Arc *arc)
{
    for (guint tick = 1; tick < arc->track->len; tick++) {
        LdgVector at = point_at(arc->track, arc->view, tick - 1);
        if (g_array_index(arc->track, LdgFrame, tick).events &
                (LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP) &&
            ldg_area_holds(arc->area, at)) {
            cairo_arc(arc->cr, at.x, at.y, 1.5 + arc->width, 0, 2 * G_PI);
            ldg_pen_set_color(arc->cr, arc->casing);
            cairo_fill_preserve(arc->cr);
            ldg_pen_stroke_cased(arc->cr, arc->color, 1.25, arc->casing, 0.8);
        }
    }
}

static void draw_badge(const Arc *arc, LdgArcStyle style, LdgVector at)
{
    if (style == LDG_ARC_TIGHT)
        draw_warning(arc, at);
    else if (style == LDG_ARC_BANNED)
        draw_bar(arc, at);
    else if (style == LDG_ARC_PREFERRED)
        draw_star(arc, at);
}

/* Off the middle, so that those of the way back along the same arc lie elsewhere. */
static void draw_marks(const Arc *arc, LdgArcStyle style, double length)
{
    LdgVector way, at = point_along(arc, 0.78 * length, &way);
    if (length >= SHORTEST_MARKED) {
        draw_further_jumps(arc);
        if (ldg_area_holds(arc->area, at))
            draw_arrowhead(arc, at, way);
    }
    at = point_along(arc, 0.42 * length, &way);
    if (ldg_area_holds(arc->area, at) && (style != LDG_ARC_TIGHT || length >= 2 * SHORTEST_MARKED))
        draw_badge(arc, style, at);
}

void ldg_draw_arc(cairo_t *cr, const GArray *track, LdgArcStyle style, LdgEmphasis emphasis,
                  LdgView view)
{
    if (track->len == 0)
        return;
    const Look *look = &looks[style];
    Arc arc = {cr, track, view, ldg_pen_area(cr, MARGIN), look->color, CASING, look->width};
    if (emphasis == LDG_EMPHASIS_STRONG)
        arc.width += 1.25;
    if (emphasis == LDG_EMPHASIS_FAINT) {
        arc.color = (arc.color & 0xffffff00) | 0x90;
        arc.casing = (arc.casing & 0xffffff00) | 0x48;
    }
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    double length = add_line(&arc);
    const double dashes[] = {look->dashes[0] * arc.width, look->dashes[1] * arc.width};
    cairo_set_dash(cr, dashes, dashes[1] > 0 ? 2 : 0, 0);
    ldg_pen_stroke_cased(cr, arc.color, arc.width, arc.casing, 0.9);
    cairo_set_dash(cr, NULL, 0, 0);
    draw_marks(&arc, style, length);
    cairo_restore(cr);
}

void ldg_draw_link(cairo_t *cr, const LdgGraph *graph, const LdgLink *link, LdgArcStyle style,
                   LdgEmphasis emphasis, LdgView view)
{
    g_autoptr(GArray) track = ldg_link_track(&graph->ground, link, ldg_graph_runs(graph, link));
    ldg_draw_arc(cr, track, style, emphasis, view);
}

LdgArcStyle ldg_link_style(const LdgLink *link)
{
    return ldg_link_is_tight(link) ? LDG_ARC_TIGHT : LDG_ARC_PLAIN;
}

double ldg_arc_distance(const GArray *track, LdgView view, LdgVector point)
{
    double nearest = HUGE_VAL;
    for (guint tick = 0; tick < track->len; tick++) {
        LdgVector a = point_at(track, view, tick ? tick - 1 : 0), b = point_at(track, view, tick);
        double x = b.x - a.x, y = b.y - a.y, square = x * x + y * y;
        double share = square > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / square : 0;
        share = CLAMP(share, 0, 1);
        nearest = fmin(nearest, between(point, (LdgVector){a.x + x * share, a.y + y * share}));
    }
    return nearest;
}
