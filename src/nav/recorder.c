#include "recorder.h"

#include "messages.h"

void ldg_recorder_init(LdgRecorder *recorder, const LdgGraph *graph, LdgPlace start)
{
    *recorder = (LdgRecorder){.graph = graph,
                              .place = start,
                              .steps = g_array_new(FALSE, FALSE, sizeof(LdgStep)),
                              .runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun))};
    ldg_pilot_init(&recorder->pilot, &graph->ground);
}

void ldg_recorder_clear(LdgRecorder *recorder)
{
    ldg_pilot_clear(&recorder->pilot);
    g_clear_pointer(&recorder->steps, g_array_unref);
    g_clear_pointer(&recorder->runs, g_array_unref);
}

static LdgStep *last_step(LdgRecorder *recorder)
{
    return &g_array_index(recorder->steps, LdgStep, recorder->steps->len - 1);
}

/* A walk goes on with the one before, unless a leg began in between. */
static void begin_step(LdgRecorder *recorder, LdgStepKind kind)
{
    if (kind == LDG_STEP_WALK && recorder->steps->len > recorder->first_step &&
        last_step(recorder)->kind == kind)
        return;
    LdgPoint here = recorder->place.point;
    LdgStep step = {.kind = kind, .from = here, .to = here, .first_run = recorder->runs->len};
    g_array_append_val(recorder->steps, step);
}

static void add_run(LdgRecorder *recorder, LdgInputRun run, LdgPoint to)
{
    LdgStep *step = last_step(recorder);
    ldg_runs_append(recorder->runs, step->first_run, run.input);
    g_array_index(recorder->runs, LdgInputRun, recorder->runs->len - 1).ticks += run.ticks - 1;
    step->run_count = recorder->runs->len - step->first_run;
    step->ticks += run.ticks;
    step->to = recorder->place.point = to;
    recorder->ticks += run.ticks;
}

static void stand_still(LdgRecorder *recorder, int32_t ticks)
{
    begin_step(recorder, LDG_STEP_WAIT);
    add_run(recorder, (LdgInputRun){ticks, {0}}, recorder->place.point);
}

static void begin_leg(LdgRecorder *recorder)
{
    recorder->way = 0;
    recorder->first_step = recorder->steps->len;
}

void ldg_recorder_wait(LdgRecorder *recorder, int32_t ticks)
{
    stand_still(recorder, ticks);
    begin_leg(recorder);
}

static int way_to(const LdgRecorder *recorder, LdgPoint point)
{
    return ldg_sign((int64_t)point.x - recorder->place.point.x);
}

static void face(LdgRecorder *recorder, int way)
{
    if (way * recorder->way < 0)
        stand_still(recorder, LDG_TURN_TICKS);
    if (way)
        recorder->way = way;
}

/* ---- Walking ---- */

static bool try_stride(LdgRecorder *recorder, LdgFixed x)
{
    LdgBody body = ldg_body_standing(recorder->place.point);
    LdgInput input = {.move = x - body.position.x};
    ldg_mover_advance(&recorder->pilot.probe, &body, input);
    const LdgSpan *span = ldg_ground_span_at(&recorder->graph->ground, recorder->place.surface, x);
    if (body.mode != LDG_MODE_GROUND || body.events || body.position.x != x ||
        !ldg_span_holds(span, body.position))
        return false;
    add_run(recorder, (LdgInputRun){1, input}, body.position);
    return true;
}

/* A full stride mostly works across a seam too. Where not, the walker does what made the chain: it
 * goes to the very end of its span, and from there to the next in one tick, hurrying if it must. */
static bool stride_towards(LdgRecorder *recorder, LdgFixed goal)
{
    const LdgGround *ground = &recorder->graph->ground;
    LdgFixed x = recorder->place.point.x, stride = ground->mover.walk_stride;
    LdgFixed full = ldg_clamp(goal, x - stride, x + stride);
    if (try_stride(recorder, full))
        return true;
    int way = goal > x ? 1 : -1;
    const LdgSpan *span = ldg_ground_span_at(ground, recorder->place.surface, x);
    LdgFixed end = ldg_box_end(span->bounds, way);
    if (x == end)
        return try_stride(recorder, ldg_box_end(span[way].bounds, -way));
    /* The foot of a platform can catch a long stride and let a short one by. */
    for (stride = ldg_min(ldg_abs(end - x), ldg_abs(full - x)); stride > 0; stride /= 2)
        if (try_stride(recorder, x + way * stride))
            return true;
    return false;
}

static bool walk_to(LdgRecorder *recorder, LdgPoint goal)
{
    if (goal.x == recorder->place.point.x)
        return true;
    face(recorder, way_to(recorder, goal));
    begin_step(recorder, LDG_STEP_WALK);
    while (recorder->place.point.x != goal.x && recorder->ticks <= LDG_MAX_LAP_TICKS)
        if (!stride_towards(recorder, goal.x))
            return false;
    return true;
}

/* ---- Links ---- */

static LdgPoint launch_velocity(const LdgMover *mover, LdgInput input)
{
    LdgBody body = ldg_body_standing((LdgPoint){0, 0});
    ldg_body_launch(mover, &body, input.jump);
    return (LdgPoint){input.move * LDG_TICKS_PER_SECOND,
                      (LdgFixed)((int64_t)body.speed_y * LDG_TICKS_PER_SECOND / LDG_SPEED_UNIT)};
}

void ldg_recorder_take(LdgRecorder *recorder, const LdgLink *link, const LdgInputRun *runs)
{
    face(recorder, way_to(recorder, link->to.point));
    begin_step(recorder, link->kind);
    if (link->kind == LDG_STEP_JUMP)
        last_step(recorder)->launch = launch_velocity(&recorder->graph->ground.mover, runs->input);
    for (uint32_t i = 0; i < link->run_count; i++)
        add_run(recorder, runs[i], link->to.point);
    recorder->place = link->to;
}

/* Spares the shuffle to a take-off that is a step or two away, if the jump is as good from here. */
static bool jump_from_here(LdgRecorder *recorder, const LdgLink *link, const LdgInputRun *runs)
{
    LdgPilot *pilot = &recorder->pilot;
    LdgFixed off = link->from.point.x - recorder->place.point.x;
    int way = ldg_sign(off);
    bool is_on_its_way =
        way * recorder->way >= 0 && way == ldg_sign(link->to.point.x - link->from.point.x);
    LdgLink near;
    if (link->kind != LDG_STEP_JUMP || is_on_its_way || off == 0 ||
        ldg_abs(off) > 2 * pilot->ground->mover.movement.width ||
        !ldg_pilot_fly(pilot, recorder->place, runs->input, runs, link->run_count, &near) ||
        near.to.surface != link->to.surface)
        return false;
    runs = &g_array_index(pilot->runs, LdgInputRun, 0);
    if (ldg_pilot_margin(pilot, &near, runs) < link->margin)
        return false;
    ldg_recorder_take(recorder, &near, runs);
    return true;
}

static bool take_links(LdgRecorder *recorder, const GArray *links)
{
    for (guint i = 0; i < links->len && recorder->ticks <= LDG_MAX_LAP_TICKS; i++) {
        const LdgLink *link = ldg_graph_link(recorder->graph, g_array_index(links, uint32_t, i));
        const LdgInputRun *runs = ldg_graph_runs(recorder->graph, link);
        if (jump_from_here(recorder, link, runs))
            continue;
        if (!walk_to(recorder, link->from.point))
            return false;
        ldg_recorder_take(recorder, link, runs);
    }
    return true;
}

bool ldg_recorder_travel(LdgRecorder *recorder, const LdgRoads *roads, LdgPlace to, GError **error)
{
    uint32_t goal = ldg_roads_node(roads, to);
    g_autofree LdgArrival *arrivals =
        ldg_roads_explore(roads, ldg_roads_node(roads, recorder->place), LDG_NO_WAY, goal);
    g_autoptr(GArray) links = ldg_arrival_links(arrivals, goal);
    bool arrived = links && take_links(recorder, links) && walk_to(recorder, to.point);
    if (recorder->ticks > LDG_MAX_LAP_TICKS)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the route would take longer than the limit of two hours"));
    else if (!arrived)
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("the route that was found does not play, at %d, %d"),
                    recorder->place.point.x / LDG_PIXEL, recorder->place.point.y / LDG_PIXEL);
    return arrived && recorder->ticks <= LDG_MAX_LAP_TICKS;
}

void ldg_recorder_copy_leg(LdgRecorder *recorder, const LdgLap *lap, uint32_t leg, LdgPlace to)
{
    for (uint32_t i = 0; i < lap->stops[leg].step_count; i++) {
        LdgStep step = lap->steps[lap->stops[leg].first_step + i];
        const LdgInputRun *runs = lap->runs + step.first_run;
        step.first_run = recorder->runs->len;
        g_array_append_vals(recorder->runs, runs, step.run_count);
        g_array_append_val(recorder->steps, step);
        recorder->ticks += step.ticks;
    }
    recorder->place = to;
    begin_leg(recorder);
}
