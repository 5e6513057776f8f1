#include "gait.h"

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

/* A tick at `speed`, and those that it then takes to stop; in the units of a speed. */
static int64_t stopping_distance(int64_t speed, int32_t rate)
{
    int64_t ticks = speed / rate;
    return (ticks + 1) * speed - rate * ticks * (ticks + 1) / 2;
}

/* The most that it may ask for, and still stop within `room`. Asking for 0 always does. */
static LdgFixed choose_move(int32_t speed, int32_t rate, int64_t room, LdgFixed pace)
{
    LdgFixed least = 0, most = pace;
    for (LdgFixed move = pace; least < most; move = (least + most + 1) / 2) {
        int32_t next = ldg_clamp((int64_t)move * LDG_SPEED_UNIT, speed - rate, speed + rate);
        if (stopping_distance(next, rate) <= room)
            least = move;
        else
            most = move - 1;
    }
    return least * LDG_SPEED_UNIT <= speed - rate ? 0 : least;
}

bool ldg_glide(LdgProbe *probe, LdgPoint *place, LdgFixed x, LdgFixed pace, GArray *runs)
{
    LdgBody body = ldg_body_standing(*place);
    int way = x > place->x ? 1 : -1;
    for (int32_t tick = 0; body.position.x != x || body.speed_x != 0; tick++) {
        int64_t room = (((int64_t)x - body.position.x) * LDG_SPEED_UNIT - body.carry_x) * way;
        LdgInput input = {.move = way * choose_move(body.speed_x * way, probe->mover->ground_rate,
                                                    room + LDG_SPEED_UNIT - 1, pace)};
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
