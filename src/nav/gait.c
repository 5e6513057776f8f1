#include "gait.h"

#include "glide.h"

#include <string.h>

void ldg_runs_append(GArray *runs, guint first, LdgInput input)
{
    LdgInputRun *last = runs->len > first ? &g_array_index(runs, LdgInputRun, runs->len - 1) : NULL;
    LdgInputRun run = {1, input};
    if (last && memcmp(&last->input, &input, sizeof input) == 0)
        last->ticks++;
    else
        g_array_append_val(runs, run);
}

bool ldg_glide(LdgProbe *probe, LdgPoint *place, LdgFixed x, LdgFixed pace, GArray *runs)
{
    LdgBody body = ldg_body_standing(*place);
    for (int32_t tick = 0; body.position.x != x || body.speed_x != 0; tick++) {
        LdgInput input = ldg_glide_input(probe->mover, &body, (LdgGlide){x, pace});
        ldg_mover_advance(probe, &body, input);
        if (body.mode != LDG_MODE_GROUND || body.events || tick > LDG_MAX_LAP_TICKS)
            return false;
        if (runs)
            ldg_runs_append(runs, 0, input);
    }
    *place = body.position;
    return true;
}

int32_t ldg_run_up(const LdgMover *mover, LdgFixed move, int64_t *distance)
{
    int64_t rate = mover->ground_rate, speed = (int64_t)ldg_abs(move) * LDG_SPEED_UNIT;
    int64_t ticks = rate && speed ? (speed - 1) / rate : 0;
    *distance = ldg_sign(move) * (rate * ticks * (ticks + 1) / 2 / LDG_SPEED_UNIT);
    return (int32_t)ticks;
}

LdgFixed ldg_takeoff_stride(const LdgMover *mover, int64_t runway)
{
    if (mover->ground_rate == 0)
        return mover->run_stride;
    int64_t square = 2 * MAX(runway, 0) * mover->ground_rate / LDG_SPEED_UNIT;
    return ldg_clamp(ldg_square_root((uint64_t)square) + mover->ground_rate / LDG_SPEED_UNIT + 1, 0,
                     mover->run_stride);
}
