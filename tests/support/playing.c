#include "playing.h"

Stage *new_floor(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -1000, 0, 1000, 40);
    return stage;
}

LdgBody put(const Stage *stage, LdgPoint position)
{
    LdgBody body;
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, position, &body), ==,
                    LDG_FOOTING_FOUND);
    return body;
}

LdgBody hold(const Stage *stage, LdgBody body, LdgInput input, int ticks)
{
    uint32_t events = 0;
    for (int i = 0; i < ticks; i++) {
        body = ldg_mover_step(&stage->mover, stage->scene, body, input);
        events |= body.events;
    }
    body.events = events;
    return body;
}

LdgBody fly(const Stage *stage, LdgBody body, LdgInput takeoff)
{
    body = hold(stage, body, takeoff, 1);
    LdgFixed peak = body.position.y;
    for (int tick = 0; body.mode == LDG_MODE_AIR && tick < 600; tick++) {
        uint32_t events = body.events;
        body = hold(stage, body, (LdgInput){.move = takeoff.move}, 1);
        body.events |= events;
        peak = MIN(peak, body.position.y);
    }
    body.peak = peak;
    return body;
}
