#include "way.h"

#include "lap.h"
#include "messages.h"
#include "recorder.h"
#include "touch.h"

LdgAccess ldg_point_access(const LdgReach *reach, LdgPoint point)
{
    LdgStand stand = ldg_reach_stand(reach, point);
    if (stand.has_ground)
        return stand.access;
    LdgLink flight;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    return ldg_reach_touch(reach, point, &flight, runs);
}

GArray *ldg_play_way(const LdgReach *reach, LdgPoint point, GError **error)
{
    LdgStand stand = ldg_reach_stand(reach, point);
    LdgLink flight = {.from = stand.place};
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    if (!(stand.has_ground ? stand.access : ldg_reach_touch(reach, point, &flight, runs))) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            reach->complete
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
    if (!stand.has_ground)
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
