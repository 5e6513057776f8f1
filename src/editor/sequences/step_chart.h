/* The picture of a sequence on the timeline, and what lies at a point of it. There is a lane for
 * each action, since two steps that do the same never overlap. */
#ifndef LDG_STEP_CHART_H
#define LDG_STEP_CHART_H

#include "pen.h"
#include "sequence_steps.h"

#define LDG_CHART_HEIGHT 112

typedef struct {
    const LdgItemSequence *motion; /* scheduled */
    int32_t span;                  /* ticks from one end to the other */
    double width;
} LdgStepChart;

/* Ticks until it is as it was, or until it has ended. */
int32_t ldg_chart_period(const LdgItemSequence *motion);

/* One with room for all of that, and for a last step to grow. */
int32_t ldg_chart_choose_span(const LdgItemSequence *motion);

double ldg_chart_x(LdgStepChart chart, double ticks);
double ldg_chart_ticks(LdgStepChart chart, double x);

/* Ticks into its period at a tick of the level. */
int32_t ldg_chart_phase(const LdgItemSequence *motion, int64_t tick);

/* A tick of the level near `tick`, and not before 0, that is so far into the period. */
int64_t ldg_chart_find_tick(const LdgItemSequence *motion, int64_t tick, int32_t phase);

LdgArea ldg_chart_bar(LdgStepChart chart, uint32_t step);

typedef struct {
    uint32_t step; /* or LDG_NO_INDEX */
    bool is_end;   /* of its bar, by which its time is changed */
    int lane;      /* an LdgAction, or -1 for outside the lanes */
} LdgChartHit;

LdgChartHit ldg_chart_pick(LdgStepChart chart, LdgVector point);

/* Where a step goes that is let go at some x. */
typedef struct {
    LdgPlacing placing;
    uint32_t other;
} LdgChartDrop;

/* `step` is the one that is carried, or LDG_NO_INDEX for a new one, which never joins a beat.
 * There has to be a step. */
LdgChartDrop ldg_chart_find_drop(LdgStepChart chart, uint32_t step, double x);

typedef struct {
    PangoLayout *layout; /* has the font */
    LdgColor ink;        /* of text */
    LdgColor accent;
    uint32_t current; /* or LDG_NO_INDEX */
} LdgChartLook;

void ldg_draw_step_chart(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look);

/* Over that: the current step's bar, `carried` to the side, and where it would go. */
void ldg_draw_chart_drop(cairo_t *cr, LdgStepChart chart, const LdgChartLook *look, double carried,
                         LdgChartDrop drop);

#endif
