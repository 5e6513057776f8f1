#include "lap_check.h"

#include "failure.h"
#include "fixed.h"

#include <stdio.h>

static bool refuse(LdgError *error, const char *list, uint32_t index, const char *cause)
{
    char place[32];
    snprintf(place, sizeof place, "%s[%lu]", list, (unsigned long)index);
    return ldg_fail(error, LDG_ERROR_VALUE, place, cause);
}

static bool in_world(LdgPoint point)
{
    return ldg_boxes_meet(LDG_WHOLE_WORLD, ldg_box_between(point, point));
}

static bool check_stops(const LdgLap *lap, LdgError *error)
{
    uint32_t steps = 0;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        const LdgStop *stop = &lap->stops[i];
        if (!in_world(stop->place) || stop->wait < 0 || stop->wait > LDG_MAX_LAP_TICKS ||
            (stop->facing != 1 && stop->facing != -1) || (unsigned)stop->gait > LDG_GAIT_RUN)
            return refuse(error, "stops", i, LDG_TEXT("the value is out of range"));
        if (stop->first_step != steps || stop->step_count == 0 ||
            stop->step_count > lap->step_count - steps)
            return refuse(error, "stops", i, LDG_TEXT("its leg has no steps, or the wrong ones"));
        steps += stop->step_count;
    }
    return (steps > 0 && steps == lap->step_count) ||
           ldg_fail(error, LDG_ERROR_VALUE, "stops",
                    LDG_TEXT("a lap needs a stop, and every step needs a leg"));
}

/* -1 if a run is out of range. */
static int64_t count_ticks(const LdgInputRun *runs, uint32_t count)
{
    int64_t ticks = 0;
    for (uint32_t i = 0; i < count; i++) {
        LdgInput input = runs[i].input;
        if (runs[i].ticks < 1 || input.jump < 0 || !in_world((LdgPoint){input.move, input.jump}) ||
            !in_world((LdgPoint){0, input.climb}) || input.buttons & ~(uint32_t)LDG_BUTTONS_ALL)
            return -1;
        ticks += runs[i].ticks;
    }
    return ticks;
}

static bool check_steps(const LdgLap *lap, LdgError *error)
{
    uint32_t runs = 0;
    int64_t ticks = 0;
    for (uint32_t i = 0; i < lap->step_count; i++) {
        const LdgStep *step = &lap->steps[i];
        if (step->first_run != runs || step->run_count == 0 ||
            step->run_count > lap->run_count - runs)
            return refuse(error, "steps", i, LDG_TEXT("it has no inputs, or the wrong ones"));
        int64_t played = count_ticks(lap->runs + runs, step->run_count);
        if (played < 0 || (unsigned)step->kind > LDG_STEP_RIDE || !in_world(step->from) ||
            !in_world(step->to) || !in_world(step->launch))
            return refuse(error, "steps", i, LDG_TEXT("the value is out of range"));
        if (played != step->ticks)
            return refuse(error, "steps", i, LDG_TEXT("its ticks are not those of its inputs"));
        runs += step->run_count;
        ticks += played;
        if (ticks > LDG_MAX_LAP_TICKS)
            return ldg_fail(error, LDG_ERROR_LIMIT, "steps",
                            LDG_TEXT("the lap is longer than the limit of two hours"));
    }
    return runs == lap->run_count ||
           ldg_fail(error, LDG_ERROR_VALUE, "steps", LDG_TEXT("some inputs belong to no step"));
}

bool ldg_lap_check(const LdgLap *lap, LdgError *error)
{
    return check_stops(lap, error) && check_steps(lap, error);
}
