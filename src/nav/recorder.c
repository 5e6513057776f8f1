#include "recorder.h"

#include "gait.h"
#include "messages.h"
#include "rides.h"
#include "step_kinds.h"

/* Of ticks. For a ride that is due later, it looks for one that goes sooner. */
#define LONG_WAIT (8 * LDG_TICKS_PER_SECOND)
#define TIME_TO_GET_READY (3 * LDG_TICKS_PER_SECOND)

void ldg_recorder_init(LdgRecorder *recorder, const LdgGraph *graph, LdgPlace start)
{
    *recorder = (LdgRecorder){.graph = graph,
                              .place = start,
                              .gait = LDG_STEP_WALK,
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

/* A walk, a run or a climb goes on with the one before, unless a leg began in between. */
static void begin_step(LdgRecorder *recorder, LdgStepKind kind)
{
    bool goes_on = kind == LDG_STEP_WALK || kind == LDG_STEP_RUN || kind == LDG_STEP_CLIMB ||
                   kind == LDG_STEP_RIDE;
    if (goes_on && recorder->steps->len > recorder->first_step && last_step(recorder)->kind == kind)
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

void ldg_recorder_pause(LdgRecorder *recorder, int32_t ticks)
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
    ldg_recorder_pause(recorder, ticks);
    begin_leg(recorder);
}

static int way_to(const LdgRecorder *recorder, LdgPoint point)
{
    return ldg_sign((int64_t)point.x - recorder->place.point.x);
}

static void face(LdgRecorder *recorder, int way)
{
    if (way * recorder->way < 0 &&
        !ldg_ground_is_pole(&recorder->graph->ground, recorder->place.surface))
        ldg_recorder_pause(recorder, LDG_TURN_TICKS);
    if (way)
        recorder->way = way;
}

/* ---- Walking ---- */

static LdgFixed pace_of(const LdgRecorder *recorder)
{
    const LdgMover *mover = &recorder->graph->ground.mover;
    return recorder->gait == LDG_STEP_RUN ? mover->run_stride : mover->walk_stride;
}

static bool glide_towards(LdgRecorder *recorder, LdgChain chain, LdgFixed goal)
{
    LdgProbe *probe = &recorder->pilot.probe;
    LdgBody body = ldg_body_standing(recorder->place.point);
    LdgGlide glide;
    if (!ldg_choose_glide(probe, chain, &body, (LdgGlide){goal, pace_of(recorder)}, &glide))
        return false;
    while (body.position.x != glide.x || !ldg_body_is_still(probe->mover, &body)) {
        LdgInput input = ldg_glide_input(probe->mover, &body, glide);
        ldg_mover_advance(probe, &body, input);
        add_run(recorder, (LdgInputRun){1, input}, body.position);
    }
    return true;
}

/* A pole is clear from end to end, and the whole lap is replayed later. */
static void climb_to(LdgRecorder *recorder, LdgPoint goal)
{
    LdgFixed dy = goal.y - recorder->place.point.y,
             stride = recorder->graph->ground.mover.climb_stride;
    if (dy != 0)
        begin_step(recorder, LDG_STEP_CLIMB);
    if (dy / stride != 0)
        add_run(recorder, (LdgInputRun){ldg_abs(dy / stride), {.climb = ldg_sign(dy) * stride}},
                goal);
    if (dy % stride != 0)
        add_run(recorder, (LdgInputRun){1, {.climb = dy % stride}}, goal);
}

static bool go_along(LdgRecorder *recorder, LdgPoint goal)
{
    const LdgGround *ground = &recorder->graph->ground;
    if (ldg_ground_is_pole(ground, recorder->place.surface))
        climb_to(recorder, goal);
    if (goal.x == recorder->place.point.x)
        return true;
    face(recorder, way_to(recorder, goal));
    begin_step(recorder, recorder->gait);
    g_autoptr(GArray) spans = ldg_ground_list_span_rows(ground, recorder->place.surface);
    LdgChain chain = {&g_array_index(spans, LdgSpanRow, 0), spans->len};
    while (recorder->place.point.x != goal.x && recorder->ticks <= LDG_MAX_LAP_TICKS)
        if (!glide_towards(recorder, chain, goal.x))
            return false;
    return true;
}

/* ---- Links ---- */

static int64_t ticks_until_due(const LdgRecorder *recorder, const LdgLink *ride)
{
    int64_t ahead = ride->phase - (recorder->first_tick + recorder->ticks);
    return ahead >= 0 ? ahead : (ahead % ride->period + ride->period) % ride->period;
}

/* Of a tick on the ground. Standing on a deck is riding, even while that rests. */
static LdgStepKind kind_on_foot(const LdgMover *mover, LdgInput input, const LdgBody *before,
                                LdgStepKind so_far)
{
    if (input.move == 0)
        return mover->ground_rate > 0 && before->speed_x != 0 && so_far != LDG_STEP_JUMP &&
                       so_far != LDG_STEP_DROP
                   ? so_far
                   : LDG_STEP_RIDE;
    bool goes_on_running =
        so_far == LDG_STEP_RUN ||
        (mover->ground_rate > 0 && so_far != LDG_STEP_RIDE && so_far != LDG_STEP_WALK);
    return goes_on_running || ldg_abs(input.move) > mover->walk_stride ? LDG_STEP_RUN
                                                                       : LDG_STEP_WALK;
}

static void take_ride(LdgRecorder *recorder, const LdgLink *ride, const LdgInputRun *runs)
{
    const LdgGround *ground = &recorder->graph->ground;
    int64_t wait = ticks_until_due(recorder, ride);
    if (wait > 0)
        ldg_recorder_pause(recorder, (int32_t)wait);
    g_auto(LdgRunner) runner;
    ldg_runner_init(&runner, &ground->mover, ground->scene, recorder->first_tick + recorder->ticks);
    LdgBody body = ldg_ground_body_at(ground, ride->from);
    LdgStepKind kind = LDG_STEP_WAIT;
    for (uint32_t i = 0; i < ride->run_count; i++) {
        LdgInput input = runs[i].input;
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            LdgBody before = body;
            ldg_runner_step(&runner, &body, input);
            LdgStepKind on_foot = kind_on_foot(&ground->mover, input, &before, kind);
            if (on_foot == LDG_STEP_RIDE && ldg_ground_locate(ground, body.position))
                on_foot = kind == LDG_STEP_WALK ? kind : LDG_STEP_RUN;
            LdgStepKind next = ldg_kind_of_tick(kind, on_foot, before.mode, &body);
            if (next != kind || body.events & LDG_EVENTS_JUMPS)
                begin_step(recorder, kind = next);
            if (body.events & LDG_EVENTS_JUMPS)
                last_step(recorder)->launch =
                    ldg_launch_velocity(&ground->mover, body.speed_x / LDG_SPEED_UNIT, input.jump);
            add_run(recorder, (LdgInputRun){1, input}, body.position);
            recorder->way = input.move ? ldg_sign(input.move) : recorder->way;
        }
    }
    recorder->place = ride->to;
    recorder->rhythm = ldg_join_rhythms(recorder->rhythm, (LdgRhythm){ride->period, ride->is_late});
}

void ldg_recorder_take(LdgRecorder *recorder, const LdgLink *link, const LdgInputRun *runs)
{
    if (link->period > 0) {
        take_ride(recorder, link, runs);
        return;
    }
    const LdgMover *mover = &recorder->graph->ground.mover;
    LdgBody body = ldg_ground_body_at(&recorder->graph->ground, link->from);
    LdgStepKind kind = link->kind == LDG_STEP_WALK ? recorder->gait : link->kind;
    if (link->run_count > 0)
        face(recorder,
             link->run_up ? ldg_sign(runs->input.move) : way_to(recorder, link->to.point));
    for (uint32_t i = 0; i < link->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            LdgBody before = body;
            ldg_mover_advance(&recorder->pilot.probe, &body, runs[i].input);
            LdgStepKind next = ldg_kind_of_tick(kind, mover->ground_rate ? LDG_STEP_RUN : kind,
                                                before.mode, &body);
            if ((i == 0 && tick == 0) || next != kind || body.events & LDG_EVENTS_JUMPS)
                begin_step(recorder, kind = next);
            if (body.events & LDG_EVENTS_JUMPS)
                last_step(recorder)->launch = ldg_launch_velocity(
                    mover, body.position.x - before.position.x, runs[i].input.jump);
            add_run(recorder, (LdgInputRun){1, runs[i].input}, body.position);
        }
    }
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
    if (link->kind != LDG_STEP_JUMP || link->period > 0 || is_on_its_way || off == 0 ||
        link->run_up > 0 || ldg_mover_accelerates(&pilot->ground->mover) ||
        ldg_abs(off) > 2 * pilot->ground->mover.movement.width ||
        !ldg_pilot_fly(pilot, recorder->place, (LdgInput){0}, runs, link->run_count, &near) ||
        near.to.surface != link->to.surface)
        return false;
    runs = &g_array_index(pilot->runs, LdgInputRun, 0);
    if (ldg_pilot_margin(pilot, &near, runs) < link->margin)
        return false;
    ldg_recorder_take(recorder, &near, runs);
    return true;
}

/* Where things of different periods have to meet just so, another way of meeting comes sooner. It
 * may have gone a few steps even if it finds none. */
static bool ride_sooner(LdgRecorder *recorder, const LdgLink *ride)
{
    int64_t wait = ticks_until_due(recorder, ride), now = recorder->first_tick + recorder->ticks,
            work = 0;
    if (wait < LONG_WAIT)
        return false;
    const LdgGraph *graph = recorder->graph;
    LdgRideRequest request = {&graph->ground, ride->from.surface,
                              graph->searched[ride->from.surface], LDG_EMPTY_BOX,
                              now + TIME_TO_GET_READY};
    LdgLinkList rides;
    ldg_link_list_init(&rides);
    ldg_find_rides(&request, &rides, &work, &(bool){false});
    bool is_taken = false;
    for (guint i = 0; i < rides.links->len && !is_taken; i++) {
        const LdgLink *sooner = &g_array_index(rides.links, LdgLink, i);
        is_taken = sooner->to.surface == ride->to.surface && sooner->is_late == ride->is_late &&
                   (sooner->kind != LDG_STEP_JUMP || ride->kind == LDG_STEP_JUMP) &&
                   sooner->period <= ride->period &&
                   sooner->phase + sooner->ticks < now + wait + ride->ticks &&
                   go_along(recorder, sooner->from.point) &&
                   recorder->first_tick + recorder->ticks <= sooner->phase;
        if (is_taken)
            take_ride(recorder, sooner, &g_array_index(rides.runs, LdgInputRun, sooner->first_run));
    }
    ldg_link_list_clear(&rides);
    return is_taken;
}

static bool take_links(LdgRecorder *recorder, const LdgRoads *roads, const GArray *links)
{
    /* Only the graph's own links are known to keep to the fence. */
    bool may_improvise = !roads->beat || !ldg_wish_has_fence(roads->beat->wish);
    for (guint i = 0; i < links->len && recorder->ticks <= LDG_MAX_LAP_TICKS; i++) {
        const LdgLink *link = ldg_graph_link(recorder->graph, g_array_index(links, uint32_t, i));
        const LdgInputRun *runs = ldg_graph_runs(recorder->graph, link);
        if (may_improvise && jump_from_here(recorder, link, runs))
            continue;
        if (!go_along(recorder, link->from.point))
            return false;
        if (link->period > 0 && may_improvise && ride_sooner(recorder, link))
            continue;
        if (!go_along(recorder, link->from.point))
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
    bool arrived = links && take_links(recorder, roads, links) && go_along(recorder, to.point);
    if (recorder->ticks > LDG_MAX_LAP_TICKS)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the route would take longer than the limit of two hours"));
    else if (!arrived)
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("the route that was found does not play, at %d, %d"),
                    recorder->place.point.x / LDG_PIXEL, recorder->place.point.y / LDG_PIXEL);
    return arrived && recorder->ticks <= LDG_MAX_LAP_TICKS;
}

void ldg_recorder_copy_way(LdgRecorder *recorder, const LdgLap *lap, uint32_t leg, LdgPlace to)
{
    const LdgStep *steps = lap->steps + lap->stops[leg].first_step;
    uint32_t count = lap->stops[leg].step_count;
    for (uint32_t i = 0; i < count - (steps[count - 1].kind == LDG_STEP_WAIT); i++) {
        LdgStep step = steps[i];
        const LdgInputRun *runs = lap->runs + step.first_run;
        step.first_run = recorder->runs->len;
        g_array_append_vals(recorder->runs, runs, step.run_count);
        g_array_append_val(recorder->steps, step);
        recorder->ticks += step.ticks;
    }
    recorder->place = to;
}
