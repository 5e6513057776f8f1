#include "patrol.h"

#include "lap_check.h"
#include "messages.h"
#include "recorder.h"
#include "tour.h"

/* Two stops and a few steps between them. */
#define SHORTEST_WALK (5 * LDG_TICKS_PER_SECOND)

/* A stop of a lap that is yet to be played. */
typedef struct {
    LdgPlace place;
    LdgId marker;
    int32_t wait;
    int facing;       /* 0 for the way that it comes */
    uint32_t old_leg; /* the old lap's leg to keep from here, or LDG_NO_INDEX */
} Plan;

static bool record_leg(LdgRecorder *recorder, const LdgRoads *roads, const Plan *from, Plan *to,
                       const LdgLap *old, GError **error)
{
    if (from->old_leg != LDG_NO_INDEX) {
        ldg_recorder_copy_leg(recorder, old, from->old_leg, to->place);
        return true;
    }
    if (!ldg_recorder_travel(recorder, roads, to->place, error))
        return false;
    if (!to->facing)
        to->facing = recorder->way ? recorder->way : 1;
    ldg_recorder_wait(recorder, to->wait);
    return true;
}

static LdgLap *record_lap(const LdgRoads *roads, GArray *plans, const LdgLap *old,
                          const LdgWish *wish, GError **error)
{
    Plan *plan = &g_array_index(plans, Plan, 0);
    g_autofree LdgStop *stops = g_new0(LdgStop, plans->len);
    g_auto(LdgRecorder) recorder;
    ldg_recorder_init(&recorder, roads->graph, plan[0].place);
    for (guint i = 0; i < plans->len; i++) {
        stops[i] = (LdgStop){.place = recorder.place.point,
                             .marker = plan[i].marker,
                             .wait = plan[i].wait,
                             .first_step = recorder.steps->len};
        if (!record_leg(&recorder, roads, &plan[i], &plan[(i + 1) % plans->len], old, error))
            return NULL;
        stops[i].step_count = recorder.steps->len - stops[i].first_step;
    }
    for (guint i = 0; i < plans->len; i++)
        stops[i].facing = plan[i].facing;

    const LdgGround *ground = &roads->graph->ground;
    LdgLap lap = {stops,
                  &g_array_index(recorder.steps, LdgStep, 0),
                  &g_array_index(recorder.runs, LdgInputRun, 0),
                  plans->len,
                  recorder.steps->len,
                  recorder.runs->len};
    LdgError flaw;
    if (!ldg_lap_check(&lap, &flaw)) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _(flaw.cause));
        return NULL;
    }
    g_autoptr(GArray) track = ldg_lap_replay(&lap, &ground->mover, ground->scene, wish->position);
    if (!track) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the lap that was found does not replay"));
        return NULL;
    }
    return ldg_lap_new(&lap);
}

/* ---- Planning ---- */

static bool find_via(const LdgReach *reach, const LdgVia *via, LdgPlace *place, GError **error)
{
    LdgStand stand = ldg_reach_stand(reach, via->position);
    *place = stand.place;
    if (stand.access == LDG_RETURNABLE)
        return true;
    const char *reason = _("it is out of reach");
    if (!stand.has_ground)
        reason = _("there is no ground to stand on there");
    else if (!reach->complete)
        reason = _("the search ran out of budget before it found a way there and back");
    else if (stand.access == LDG_REACHABLE)
        reason = _("it can be reached, but there is no way back from it");
    g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT, _("cannot go via \"%s\": %s"),
                via->label, reason);
    return false;
}

LdgLap *ldg_plan_lap(const LdgReach *reach, const LdgWish *wish, GError **error)
{
    if (wish->via_count > LDG_MAX_VIA) {
        g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                    _("it has %u via markers, and the limit is %d"), wish->via_count, LDG_MAX_VIA);
        return NULL;
    }
    uint32_t given_count = wish->via_count + 1;
    g_autofree LdgPlace *given = g_new(LdgPlace, given_count);
    given[0] = reach->start;
    for (uint32_t i = 0; i < wish->via_count; i++)
        if (!find_via(reach, &wish->via[i], &given[i + 1], error))
            return NULL;

    /* Short of the limit, since a lap may run a little over. */
    int32_t ticks =
        ldg_clamp(wish->ticks, wish->via_count ? 0 : SHORTEST_WALK, LDG_MAX_LAP_TICKS / 10 * 9);
    /* Guards with the same seed still have tastes of their own. */
    const guint32 seeds[] = {wish->seed, (guint32)given[0].point.x, (guint32)given[0].point.y};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
    g_auto(LdgSites) sites;
    ldg_sites_init(&sites, reach, given, given_count, ticks, random);
    g_autoptr(GArray) order = ldg_choose_tour(&sites, given_count, ticks, random);

    g_autoptr(GArray) plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    for (guint i = 0; i < order->len; i++) {
        uint32_t index = g_array_index(order, uint32_t, i);
        const LdgSite *site = ldg_site(&sites, index);
        bool is_via = index > 0 && index < given_count;
        /* It lingers where there is something to look at. */
        int32_t wait = LDG_STOP_TICKS * (site->outlook || is_via ? 5 : 2) / 5 +
                       (int32_t)(g_rand_int(random) % (LDG_STOP_TICKS * 2 / 5));
        Plan plan = {site->place, is_via ? wish->via[index - 1].id : 0, wait, site->outlook,
                     LDG_NO_INDEX};
        g_array_append_val(plans, plan);
    }
    return record_lap(sites.roads, plans, NULL, wish, error);
}

/* ---- Repairing ---- */

/* A walk hurries or hangs back for a tick at a seam, but never for long, unless it is braking. */
static bool keeps_pace(const LdgLap *lap, uint32_t leg, const LdgMover *mover)
{
    const LdgStep *steps = lap->steps + lap->stops[leg].first_step;
    for (uint32_t i = 0; i < lap->stops[leg].step_count; i++) {
        const LdgInputRun *runs = lap->runs + steps[i].first_run;
        for (uint32_t j = 0; steps[i].kind == LDG_STEP_WALK && j < steps[i].run_count; j++)
            if (runs[j].ticks > 3 && ldg_abs(runs[j].input.move) != mover->walk_stride &&
                (mover->ground_rate == 0 || ldg_abs(runs[j].input.move) > mover->walk_stride))
                return false;
    }
    return true;
}

static bool covers(const LdgMover *mover, LdgPoint feet, LdgPoint point)
{
    return ldg_boxes_meet(ldg_covering_places(&mover->movement, point),
                          ldg_box_between(feet, feet));
}

/* Whether its stops name the wish's markers in order; and given a mover, stand at them. */
static bool has_markers(const LdgLap *lap, const LdgWish *wish, const LdgMover *mover)
{
    const LdgVia *via = wish->via;
    uint32_t count = 0;
    for (uint32_t i = 0; i < lap->stop_count; i++) {
        const LdgStop *stop = &lap->stops[i];
        if (!stop->marker)
            continue;
        if (count == wish->via_count || via[count].id != stop->marker ||
            (mover && !covers(mover, stop->place, via[count].position)))
            return false;
        count++;
    }
    return count == wish->via_count;
}

bool ldg_lap_is_current(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                        const LdgWish *wish)
{
    for (uint32_t leg = 0; leg < lap->stop_count; leg++)
        if (!keeps_pace(lap, leg, mover))
            return false;
    g_autoptr(GArray) track = ldg_lap_replay(lap, mover, scene, wish->position);
    return track && has_markers(lap, wish, mover);
}

/* Where an old stop is now: as it was, or else near there or at its marker. */
static bool find_stop(const LdgReach *reach, const LdgStop *stop, const LdgVia *via,
                      LdgPlace *place)
{
    const LdgGround *ground = &reach->graph->ground;
    const LdgSpan *span = ldg_ground_locate(ground, stop->place);
    if (span && reach->access[span->surface] == LDG_RETURNABLE &&
        (!via || covers(&ground->mover, stop->place, via->position))) {
        *place = (LdgPlace){stop->place, span->surface};
        return true;
    }
    LdgPoint waist = {stop->place.x, stop->place.y - ground->mover.movement.height / 2};
    LdgStand stand = ldg_reach_stand(reach, via ? via->position : waist);
    *place = stand.place;
    return stand.access == LDG_RETURNABLE;
}

static bool find_old_stops(const LdgReach *reach, const LdgWish *wish, const LdgLap *old,
                           GArray *plans)
{
    const LdgVia *next_via = wish->via;
    for (uint32_t i = 0; i < old->stop_count; i++) {
        const LdgStop *stop = &old->stops[i];
        Plan plan = {reach->start, stop->marker, ldg_max(stop->wait, 1), stop->facing, i};
        const LdgVia *via = stop->marker ? next_via++ : NULL;
        if (i == 0 || find_stop(reach, stop, via, &plan.place))
            g_array_append_val(plans, plan);
        else if (via)
            return false;
    }
    return plans->len > 1;
}

static void forget_broken_legs(const LdgGround *ground, const LdgLap *old, GArray *plans)
{
    for (guint i = 0; i < plans->len; i++) {
        Plan *plan = &g_array_index(plans, Plan, i);
        LdgPoint to = g_array_index(plans, Plan, (i + 1) % plans->len).place.point;
        uint32_t leg = plan->old_leg;
        if (!ldg_point_equal(plan->place.point, old->stops[leg].place) ||
            !ldg_point_equal(to, old->stops[(leg + 1) % old->stop_count].place) ||
            !keeps_pace(old, leg, &ground->mover) ||
            !ldg_lap_leg_plays(old, leg, &ground->mover, ground->scene))
            plan->old_leg = LDG_NO_INDEX;
    }
}

LdgLap *ldg_repair_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old)
{
    const LdgGround *ground = &reach->graph->ground;
    LdgPoint start = reach->start.point, was = old->stops[0].place;
    LdgFixed height = ground->mover.movement.height;
    g_autoptr(GArray) plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    if (ldg_abs(start.x - was.x) > height || ldg_abs(start.y - was.y) > height ||
        !has_markers(old, wish, NULL) || !find_old_stops(reach, wish, old, plans))
        return NULL;
    forget_broken_legs(ground, old, plans);

    g_autofree LdgPlace *places = g_new(LdgPlace, plans->len);
    for (guint i = 0; i < plans->len; i++)
        places[i] = g_array_index(plans, Plan, i).place;
    g_autoptr(LdgRoads) roads =
        ldg_roads_new(reach->graph, reach->access, LDG_RETURNABLE, places, plans->len);
    g_autoptr(LdgLap) lap = record_lap(roads, plans, old, wish, NULL);
    bool lost_much =
        lap && plans->len < old->stop_count && ldg_lap_ticks(lap) < ldg_lap_ticks(old) * 2 / 3;
    return lost_much ? NULL : g_steal_pointer(&lap);
}
