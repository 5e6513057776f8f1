#include "link_track.h"

#include "runner.h"

static void add_frame(GArray *track, const LdgBody *body, int8_t facing)
{
    LdgFrame frame = {body->position, (uint16_t)body->events, (uint8_t)body->mode, facing};
    g_array_append_val(track, frame);
}

GArray *ldg_link_track(const LdgGround *ground, const LdgLink *link, const LdgInputRun *runs)
{
    GArray *track = g_array_sized_new(FALSE, FALSE, sizeof(LdgFrame), (guint)link->ticks + 1);
    g_auto(LdgRunner) runner;
    ldg_runner_init(&runner, &ground->mover, ground->scene, link->phase);
    LdgBody body = ldg_ground_body_at(ground, link->from);
    int8_t facing = link->to.point.x < link->from.point.x ? -1 : 1;
    add_frame(track, &body, facing);
    for (uint32_t i = 0; i < link->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            ldg_runner_step(&runner, &body, runs[i].input);
            add_frame(track, &body, facing);
        }
    }
    return track;
}
