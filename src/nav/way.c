#include "way.h"

#include "lap.h"
#include "messages.h"
#include "recorder.h"
#include "touch.h"

/* For a point over ground, the `flight` stays where it stands, and has no runs. */
static LdgVerdict find_arrival(const LdgReach *reach, LdgPoint point, LdgLink *flight, GArray *runs)
{
    LdgStand stand = ldg_reach_stand(reach, point);
    *flight = (LdgLink){.from = stand.place, .to = stand.place};
    if (stand.has_ground)
        return ldg_judge_surface(reach, stand.place.surface);
    bool is_unsure = !reach->complete;
    LdgAccess access =
        ldg_reach_touch_area(reach, ldg_box_between(point, point), flight, runs, &is_unsure);
    if (access == LDG_REACHABLE)
        return is_unsure ? LDG_VERDICT_MAY_RETURN : LDG_VERDICT_ONE_WAY;
    return access ? LDG_VERDICT_RETURNS : is_unsure ? LDG_VERDICT_UNSURE : LDG_VERDICT_OUT;
}

LdgVerdict ldg_judge_point(const LdgReach *reach, LdgPoint point, uint32_t *surface)
{
    LdgLink flight;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    LdgVerdict verdict = find_arrival(reach, point, &flight, runs);
    if (surface)
        *surface = flight.to.surface;
    return verdict;
}

LdgAccess ldg_point_access(const LdgReach *reach, LdgPoint point)
{
    return ldg_verdict_access(ldg_judge_point(reach, point, NULL));
}

GArray *ldg_play_way(const LdgReach *reach, LdgPoint point, GError **error)
{
    LdgLink flight;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    LdgVerdict verdict = find_arrival(reach, point, &flight, runs);
    if (!ldg_verdict_access(verdict)) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            verdict == LDG_VERDICT_OUT
                                ? _("it is out of reach")
                                : _("the search ran out of budget before it found a way"));
        return NULL;
    }

    LdgPlace ends[] = {reach->start, flight.from};
    g_autoptr(LdgRoads) roads = ldg_roads_new(reach->graph, reach->access, LDG_REACHABLE, ends, 2);
    g_auto(LdgRecorder) recorder;
    ldg_recorder_init(&recorder, reach->graph, reach->start);
    if (!ldg_recorder_travel(&recorder, roads, flight.from, error))
        return NULL;
    if (!ldg_reach_stand(reach, point).has_ground)
        ldg_recorder_take(&recorder, &flight, &g_array_index(runs, LdgInputRun, 0));

    const LdgGround *ground = &reach->graph->ground;
    LdgLap route = {.steps = (const LdgStep *)(void *)recorder.steps->data,
                    .runs = (const LdgInputRun *)(void *)recorder.runs->data,
                    .step_count = recorder.steps->len,
                    .run_count = recorder.runs->len};
    GArray *track = ldg_steps_replay(&route, &ground->mover, ground->scene, reach->start.point);
    if (!track)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("the way that was found does not replay"));
    return track;
}
