#include "step_chart.h"

#include "fixed.h"
#include "messages.h"
#include "step_words.h"

#include <math.h>

#define GUTTER 64.0 /* for the names of the lanes */
#define MARGIN 16.0
#define RULER 19.0
#define LANE 18.0
#define NARROWEST_BAR 10.0
#define NARROWEST_NUMBERED 20.0
#define NARROWEST_NAMED 48.0
#define END_REACH 6.0
#define TIME_SPACING 56.0 /* at least */
#define SHORTEST_SPAN (2 * LDG_TICKS_PER_SECOND)
#define BAR_INK 0x1d1626ff

/* ---- Time ---- */

static int32_t count_ticks(const LdgItemSequence *motion, LdgBeat steps)
{
    int32_t end = 0;
    for (uint32_t i = steps.first; i < steps.end; i++)
        end = MAX(end, motion->steps[i].start + motion->steps[i].ticks);
    return end;
}

static int32_t one_way(const LdgItemSequence *motion)
{
    return count_ticks(motion, (LdgBeat){0, motion->step_count});
}

int32_t ldg_chart_period(const LdgItemSequence *motion)
{
    return one_way(motion) * (motion->play == LDG_PLAY_BACK_AND_FORTH ? 2 : 1);
}

int32_t ldg_chart_choose_span(const LdgItemSequence *motion)
{
    int32_t period = ldg_chart_period(motion);
    return MAX(period + period / 8, SHORTEST_SPAN);
}

static double measure_room(LdgStepChart chart)
{
    return fmax(chart.width - GUTTER - MARGIN, 1);
}

double ldg_chart_x(LdgStepChart chart, double ticks)
{
    return GUTTER + measure_room(chart) * ticks / chart.span;
}

double ldg_chart_ticks(LdgStepChart chart, double x)
{
    return (x - GUTTER) / measure_room(chart) * chart.span;
}

int32_t ldg_chart_phase(const LdgItemSequence *motion, int64_t tick)
{
    int32_t period = ldg_chart_period(motion);
    tick += ldg_seconds_to_ticks(motion->offset);
    if (motion->play == LDG_PLAY_ONCE || period == 0)
        return ldg_clamp(tick, 0, period);
    return (int32_t)((tick % period + period) % period);
}

int64_t ldg_chart_find_tick(const LdgItemSequence *motion, int64_t tick, int32_t phase)
{
    int32_t period = ldg_chart_period(motion);
    if (motion->play == LDG_PLAY_ONCE || period == 0)
        return MAX(MAX(phase, 0) - ldg_seconds_to_ticks(motion->offset), 0);
    tick += CLAMP(phase, 0, period - 1) - ldg_chart_phase(motion, tick);
    return tick < 0 ? tick + period : tick;
}

/* ---- Places ---- */

static LdgArea place_bar(LdgStepChart chart, LdgAction lane, int32_t start, int32_t ticks)
{
    double left = ldg_chart_x(chart, start), right = ldg_chart_x(chart, start + ticks);
    double lack = fmax(NARROWEST_BAR - (right - left), 0) / 2, top = RULER + LANE * (int)lane;
    return (LdgArea){round(left - lack), top + 1, round(right + lack), top + LANE - 1};
}

LdgArea ldg_chart_bar(LdgStepChart chart, uint32_t step)
{
    const LdgSequenceStep *own = &chart.motion->steps[step];
    return place_bar(chart, own->action, own->start, own->ticks);
}

LdgChartHit ldg_chart_pick(LdgStepChart chart, LdgVector point)
{
    double lane = floor((point.y - RULER) / LANE);
    LdgChartHit hit = {LDG_NO_INDEX, false, lane >= 0 && lane < LDG_ACTION_COUNT ? (int)lane : -1};
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < chart.motion->step_count; i++) {
        LdgAction action = chart.motion->steps[i].action;
        LdgArea bar = ldg_chart_bar(chart, i);
        bool is_end = action != LDG_ACTION_EVENT && point.x <= bar.right + END_REACH / 2 &&
                      point.x >= bar.right - fmin(END_REACH, (bar.right - bar.left) / 3);
        double off = is_end ? 0 : 1 + fabs(point.x - (bar.left + bar.right) / 2);
        if ((int)action == hit.lane && (is_end || (point.x >= bar.left && point.x <= bar.right)) &&
            off < least) {
            least = off;
            hit.step = i;
            hit.is_end = is_end;
        }
    }
    return hit;
}

static LdgArea place_beat(LdgStepChart chart, LdgBeat beat)
{
    return (LdgArea){ldg_chart_x(chart, chart.motion->steps[beat.first].start), RULER,
                     ldg_chart_x(chart, count_ticks(chart.motion, beat)),
                     RULER + LDG_ACTION_COUNT * LANE};
}

/* The middle half of a beat takes a step in, if that does something else than its own do. */
LdgChartDrop ldg_chart_find_drop(LdgStepChart chart, uint32_t step, double x)
{
    const LdgItemSequence *motion = chart.motion;
    LdgBeat beat = ldg_sequence_find_beat(motion, 0);
    while (beat.end < motion->step_count && x > place_beat(chart, beat).right)
        beat = ldg_sequence_find_beat(motion, beat.end);
    LdgArea area = place_beat(chart, beat);
    double off = x - (area.left + area.right) / 2;
    uint32_t rival =
        step == LDG_NO_INDEX ? 0 : ldg_beat_find_step(motion, beat, motion->steps[step].action);
    if ((rival == LDG_NO_INDEX || rival == step) && fabs(off) < (area.right - area.left) / 4)
        return (LdgChartDrop){LDG_PLACING_WITH, beat.first};
    return (LdgChartDrop){off <= 0 ? LDG_PLACING_BEFORE : LDG_PLACING_AFTER, beat.first};
}

/* ---- Drawing ---- */

static LdgColor faded(LdgColor color, unsigned opacity)
{
    return (color & 0xffffff00) | opacity;
}

static void fill_area(cairo_t *cr, LdgArea area, LdgColor color)
{
    cairo_rectangle(cr, area.left, area.top, area.right - area.left, area.bottom - area.top);
    ldg_pen_set_color(cr, color);
    cairo_fill(cr);
}

/* From the left of an area, and cut short at its right. */
static void show_text(cairo_t *cr, PangoLayout *layout, const char *text, LdgArea area,
                      LdgColor color)
{
    int height;
    if (area.right - area.left < NARROWEST_BAR / 2)
        return;
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, pango_units_from_double(fmin(area.right - area.left, 1e4)));
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_move_to(cr, round(area.left), round((area.top + area.bottom - height) / 2));
    ldg_pen_set_color(cr, color);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_times(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look)
{
    int64_t tenths = 1;
    for (int n = 0; ldg_chart_x(chart, (double)tenths * LDG_TICKS_PER_SECOND / 10) - GUTTER <
                    fmin(TIME_SPACING, measure_room(chart));
         n++)
        tenths = n % 3 == 1 ? tenths * 5 / 2 : tenths * 2;
    for (int64_t at = 0; at * LDG_TICKS_PER_SECOND / 10 <= chart.span; at += tenths) {
        double x = round(ldg_chart_x(chart, (double)at * LDG_TICKS_PER_SECOND / 10));
        fill_area(cr, (LdgArea){x, 5, x + 1, RULER + LDG_ACTION_COUNT * LANE},
                  faded(look->ink, 0x20));
        g_autofree char *time = g_strdup_printf(_("%.10g s"), (double)at / 10);
        if (x + TIME_SPACING / 2 <= chart.width)
            show_text(cr, look->layout, time, (LdgArea){x + 4, 2, x + TIME_SPACING, RULER},
                      faded(look->ink, 0xa0));
    }
}

static void draw_lanes(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look)
{
    for (LdgAction lane = 0; lane < LDG_ACTION_COUNT; lane++) {
        LdgArea area = place_bar(chart, lane, 0, chart.span);
        fill_area(cr, area, faded(look->ink, 0x0c));
        show_text(cr, look->layout, ldg_action_get_label(lane),
                  (LdgArea){10, area.top, GUTTER - NARROWEST_BAR / 2, area.bottom},
                  faded(look->ink, 0xa0));
    }
}

static void add_shape(cairo_t *cr, LdgAction action, LdgArea bar)
{
    LdgVector middle = {(bar.left + bar.right) / 2, (bar.top + bar.bottom) / 2};
    const double radius = 3, reach = 7;
    if (action == LDG_ACTION_EVENT) {
        cairo_move_to(cr, middle.x - reach, middle.y);
        cairo_line_to(cr, middle.x, middle.y - reach);
        cairo_line_to(cr, middle.x + reach, middle.y);
        cairo_line_to(cr, middle.x, middle.y + reach);
    } else {
        cairo_new_sub_path(cr);
        cairo_arc(cr, bar.right - 0.5 - radius, bar.top + 0.5 + radius, radius, -G_PI_2, 0);
        cairo_arc(cr, bar.right - 0.5 - radius, bar.bottom - 0.5 - radius, radius, 0, G_PI_2);
        cairo_arc(cr, bar.left + 0.5 + radius, bar.bottom - 0.5 - radius, radius, G_PI_2, G_PI);
        cairo_arc(cr, bar.left + 0.5 + radius, bar.top + 0.5 + radius, radius, G_PI, -G_PI_2);
    }
    cairo_close_path(cr);
}

/* An event's name runs on to the next event. */
static double find_end_of_name(LdgStepChart chart, uint32_t step)
{
    for (uint32_t i = step + 1; i < chart.motion->step_count; i++)
        if (chart.motion->steps[i].action == LDG_ACTION_EVENT)
            return ldg_chart_bar(chart, i).left - 4;
    return chart.width;
}

static void draw_bar(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look, uint32_t index,
                     LdgArea bar)
{
    const LdgSequenceStep *step = &chart.motion->steps[index];
    add_shape(cr, step->action, bar);
    ldg_pen_set_color(cr, ldg_action_get_color(step->action));
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, index == look->current ? look->ink : faded(BAR_INK, 0x70));
    cairo_set_line_width(cr, index == look->current ? 2 : 1);
    cairo_stroke(cr);

    g_autofree char *goal = ldg_describe_step_goal(step);
    g_autofree char *text = g_strdup_printf("%u · %s", index + 1, goal);
    if (step->action == LDG_ACTION_EVENT) {
        show_text(cr, look->layout, text,
                  (LdgArea){bar.right + 6, bar.top, find_end_of_name(chart, index), bar.bottom},
                  look->ink);
        return;
    }
    double width = bar.right - bar.left;
    g_autofree char *number = g_strdup_printf("%u", index + 1);
    if (width >= NARROWEST_NUMBERED)
        show_text(cr, look->layout, width >= NARROWEST_NAMED ? text : number,
                  (LdgArea){bar.left + 4, bar.top, bar.right - (width >= NARROWEST_NAMED ? 7 : 0),
                            bar.bottom},
                  BAR_INK);
    fill_area(cr, (LdgArea){bar.right - 5, bar.top + 4, bar.right - 4, bar.bottom - 4},
              faded(BAR_INK, 0x90));
}

/* The way back, which cannot be edited. */
static void draw_echoes(cairo_t *cr, LdgStepChart chart)
{
    int32_t period = ldg_chart_period(chart.motion);
    for (uint32_t i = 0; i < chart.motion->step_count; i++) {
        const LdgSequenceStep *step = &chart.motion->steps[i];
        add_shape(cr, step->action,
                  place_bar(chart, step->action, period - step->start - step->ticks, step->ticks));
        ldg_pen_set_color(cr, faded(ldg_action_get_color(step->action), 0x48));
        cairo_fill(cr);
    }
}

void ldg_draw_step_chart(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look)
{
    draw_lanes(cr, chart, look);
    draw_times(cr, chart, look);
    if (chart.motion->play == LDG_PLAY_BACK_AND_FORTH)
        draw_echoes(cr, chart);
    for (uint32_t i = 0; i < chart.motion->step_count; i++)
        if (i != look->current)
            draw_bar(cr, chart, look, i, ldg_chart_bar(chart, i));
    if (look->current != LDG_NO_INDEX)
        draw_bar(cr, chart, look, look->current, ldg_chart_bar(chart, look->current));
}

void ldg_draw_chart_drop(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look, double carried,
                         LdgChartDrop drop)
{
    LdgArea bar = ldg_chart_bar(chart, look->current);
    cairo_push_group(cr);
    draw_bar(cr, chart, look, look->current,
             (LdgArea){bar.left + carried, bar.top, bar.right + carried, bar.bottom});
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, 0.7);

    LdgArea beat = place_beat(chart, ldg_sequence_find_beat(chart.motion, drop.other));
    double x = round(drop.placing == LDG_PLACING_BEFORE ? beat.left : beat.right);
    if (drop.placing == LDG_PLACING_WITH)
        fill_area(cr, beat, faded(look->accent, 0x50));
    else
        fill_area(cr, (LdgArea){x - 2, beat.top - 3, x + 2, beat.bottom + 2}, look->accent);
}
