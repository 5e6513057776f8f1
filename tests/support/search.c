#include "search.h"

#include "way.h"

Search *search_new(const Stage *stage, LdgPoint position)
{
    Search *search = g_new(Search, 1);
    search->graph = ldg_graph_build(&stage->mover, stage->scene, NULL, NULL);
    search->reach = ldg_reach_new(search->graph, position, NULL);
    search->wish = ldg_wish_at(position);
    search->wish.seed = 1;
    return search;
}

void search_free(Search *search)
{
    g_clear_pointer(&search->reach, ldg_reach_free);
    ldg_graph_free(search->graph);
    g_free(search);
}

LdgLap *search_plan(const Search *search)
{
    GError *error = NULL;
    LdgLap *lap = ldg_plan_lap(search->reach, &search->wish, NULL, &error);
    g_assert_no_error(error);
    return lap;
}

uint32_t count_steps(const LdgLap *lap, LdgStepKind kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lap->step_count; i++)
        count += lap->steps[i].kind == kind;
    return count;
}

LdgBody play_runs(const Stage *stage, LdgBody body, const LdgInputRun *runs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            body = ldg_mover_step(&stage->mover, stage->scene, body, runs[i].input);
            g_assert_cmphex(body.events & LDG_EVENTS_HARMFUL, ==, 0);
        }
    }
    return body;
}

Stage *new_home(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 0, 40);
    return stage;
}

LdgAccess access_to(Stage *stage, LdgPoint point)
{
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-100, 0));
    g_assert_true(search->reach->complete);
    LdgAccess access = ldg_point_access(search->reach, point);
    g_autoptr(GArray) track = ldg_play_way(search->reach, point, NULL);
    bool gets_there = false;
    for (guint i = 0; track && i < track->len; i++) {
        LdgPoint feet = g_array_index(track, LdgFrame, i).position;
        gets_there |= ldg_box_contains(ldg_covering_places(&stage->movement, point),
                                       ldg_box_between(feet, feet));
    }
    g_assert_cmpint(gets_there, ==, access != LDG_OUT_OF_REACH);
    return access;
}
