#include "why_not_drawing.h"

#include "arcs.h"
#include "handles.h"

#include <math.h>

#define MISS_COLOR 0xff6b5effU
#define MEASURE_COLOR 0xffd84affU
#define CASING 0x14101cd0U
#define MARK 5.0 /* half the size of a cross, and of a measure's ends */

static void add_line(cairo_t *cr, LdgVector from, LdgVector to)
{
    ldg_pen_add_line(cr, ldg_pen_area(cr, 2 * MARK), from, to);
}

static void draw_body(cairo_t *cr, LdgView view, const LdgMovement *movement, LdgPoint feet,
                      LdgOutlineStyle style)
{
    LdgBox box = ldg_body_bounds(movement, ldg_box_between(feet, feet));
    LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    ldg_draw_outline(cr, view, corners, G_N_ELEMENTS(corners), true, style);
}

static void draw_cross(cairo_t *cr, LdgVector at)
{
    for (int way = -1; way <= 1; way += 2)
        add_line(cr, (LdgVector){at.x - MARK, at.y - way * MARK},
                 (LdgVector){at.x + MARK, at.y + way * MARK});
    ldg_pen_stroke_cased(cr, MISS_COLOR, 2.5, CASING, 1);
}

/* For a level or an upright length. */
static void draw_measure(cairo_t *cr, LdgVector from, LdgVector to)
{
    bool is_upright = fabs(to.y - from.y) > fabs(to.x - from.x);
    double dx = is_upright ? MARK : 0, dy = MARK - dx;
    add_line(cr, from, to);
    add_line(cr, (LdgVector){from.x - dx, from.y - dy}, (LdgVector){from.x + dx, from.y + dy});
    add_line(cr, (LdgVector){to.x - dx, to.y - dy}, (LdgVector){to.x + dx, to.y + dy});
    ldg_pen_stroke_cased(cr, MEASURE_COLOR, 2, CASING, 1);
}

static void draw_miss(cairo_t *cr, LdgView view, const LdgMovement *movement, const LdgMiss *miss)
{
    const LdgGap *gap = &miss->gap;
    LdgVector spot = ldg_view_from_point(view, gap->spot);
    if (ldg_point_equal(gap->from, gap->to))
        return;
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(LdgFrame));
    g_array_append_vals(line, (LdgFrame[]){{.position = gap->from}, {.position = gap->to}}, 2);
    ldg_draw_arc(cr, miss->arc->len > 0 ? miss->arc : line, LDG_ARC_MISS, LDG_EMPHASIS_NORMAL,
                 view);

    draw_body(cr, view, movement, gap->spot, LDG_OUTLINE_REFUSED);
    ldg_draw_round_handle(cr, ldg_view_from_point(view, gap->from), LDG_HANDLE_PLAIN);
    for (guint i = 0; i < miss->rest->len; i++)
        draw_cross(cr, ldg_view_from_point(view, g_array_index(miss->rest, LdgGap, i).to));
    if (gap->cause == LDG_CAUSE_TOO_HIGH || gap->cause == LDG_CAUSE_TOO_FAR ||
        gap->cause == LDG_CAUSE_LONG_FALL)
        draw_measure(cr, spot, ldg_view_from_point(view, gap->to));
    else
        draw_cross(cr, spot);
}

void ldg_draw_explanation(cairo_t *cr, LdgView view, const LdgExplanation *explanation)
{
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (explanation->way)
        ldg_draw_arc(cr, explanation->way, LDG_ARC_PLAIN, LDG_EMPHASIS_STRONG, view);
    if (explanation->miss)
        draw_miss(cr, view, &explanation->survey->graph->ground.mover.movement, explanation->miss);
    cairo_restore(cr);
}

LdgArea ldg_explanation_area(LdgView view, const LdgExplanation *explanation)
{
    const LdgMiss *miss = explanation->miss;
    LdgBox box = ldg_box_between(explanation->point, explanation->point);
    if (miss) {
        box = ldg_box_union(box, ldg_box_between(miss->gap.from, miss->gap.to));
        box = ldg_box_union(box, ldg_body_bounds(&explanation->survey->graph->ground.mover.movement,
                                                 ldg_box_between(miss->gap.spot, miss->gap.spot)));
    }
    for (guint i = 0; miss && i < miss->arc->len; i++) {
        LdgPoint feet = g_array_index(miss->arc, LdgFrame, i).position;
        box = ldg_box_union(box, ldg_box_between(feet, feet));
    }
    LdgVector low = ldg_view_from_point(view, (LdgPoint){box.left, box.top});
    LdgVector high = ldg_view_from_point(view, (LdgPoint){box.right, box.bottom});
    return (LdgArea){low.x - 2 * MARK, low.y - 2 * MARK, high.x + 2 * MARK, high.y + 2 * MARK};
}
