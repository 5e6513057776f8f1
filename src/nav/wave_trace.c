#include "wave_private.h"

/* A landing being followed back, through each launch of its flight, into the wave's corridor. */
typedef struct {
    LdgWave *wave;
    const LdgMover *mover;
    LdgRange *corridor;
    LdgInput *cues;
    int32_t ticks;
    bool is_careful; /* it keeps away from the sides, and gets to walls early */
} Trace;

static const LdgWaveRun *parent_of(const LdgWave *wave, const LdgWaveRun *run)
{
    uint32_t parent = run->launch.parent;
    return parent == LDG_NO_INDEX ? NULL : &g_array_index(wave->runs, LdgWaveRun, parent);
}

/* The largest part of one tick's ranges that lies within `wanted`. */
static LdgRange largest_within(const LdgWave *wave, const LdgWaveRun *run, int32_t tick,
                               LdgRange wanted)
{
    guint index = run->first + (guint)tick;
    const guint *first = &g_array_index(wave->firsts, guint, index);
    guint end = index + 1 < wave->firsts->len ? first[1] : wave->ranges->len;
    LdgRange best = ldg_range_overlap(g_array_index(wave->ranges, LdgRange, *first), wanted);
    for (guint i = *first + 1; i < end; i++) {
        LdgRange part = ldg_range_overlap(g_array_index(wave->ranges, LdgRange, i), wanted);
        if (ldg_range_width(part) > ldg_range_width(best))
            best = part;
    }
    return best;
}

/* Fills in a run's part of the corridor, before its tick `known`; `start` is its tick 0 in the
 * whole flight. For a `side`, it is at a wall at that tick, and presses on it. */
static void trace_run(const Trace *trace, const LdgWaveRun *run, int32_t start, int32_t known,
                      int side, int32_t lead)
{
    LdgRange *corridor = trace->corridor + start;
    LdgInput *cues = trace->cues + start;
    LdgFixed stride = trace->mover->run_stride;
    int32_t pressing = side ? known - (trace->is_careful ? lead : 0) : known + 1;
    for (int32_t tick = known; tick > 0; tick--) {
        if (tick >= pressing) {
            corridor[tick].left = corridor[tick].right = ldg_range_end(corridor[tick], side);
            cues[tick].move = side * stride;
        }
        corridor[tick - 1] =
            largest_within(trace->wave, run, tick - 1, ldg_range_widen(corridor[tick], stride));
    }
    cues[1].jump = run->launch.takeoff.input.jump;
    cues[1].buttons = run->launch.takeoff.input.buttons;
}

/* Gives the tick from which it is still to be traced. */
static int32_t trace_landing(const Trace *trace, const LdgLanding *landing)
{
    LdgRange *last = trace->corridor + trace->ticks;
    LdgInput *after = trace->cues + trace->ticks + 1;
    *last = landing->range;
    if (landing->mode == LDG_MODE_CLIMB)
        after->climb = -1;
    if (landing->mode == LDG_MODE_HANG)
        *after = (LdgInput){.move = landing->side * trace->mover->run_stride,
                            .buttons = LDG_BUTTON_GRAB};
    if (landing->mode == LDG_MODE_AIR)
        after->move = landing->side * trace->mover->run_stride;
    if (landing->mode != LDG_MODE_GROUND)
        return landing->tick;
    last[-1] = ldg_range_overlap(landing->before, landing->range);
    if (ldg_range_width(last[-1]) < 0) /* the last tick is cut short, so this is the nearest */
        last[-1].left = last[-1].right =
            ldg_clamp(landing->range.left, landing->before.left, landing->before.right);
    return landing->tick - 1;
}

/* Gives the flight's take-off. */
static const LdgTakeoff *trace_flight(Trace *trace, const LdgLanding *landing)
{
    LdgWave *wave = trace->wave;
    const LdgWaveRun *run = ldg_wave_latest(wave);
    int32_t start = 0;
    for (const LdgWaveRun *each = run; each->launch.parent != LDG_NO_INDEX;
         each = parent_of(wave, each))
        start += each->launch.tick;
    trace->ticks = start + landing->tick;
    g_array_set_size(wave->corridor, (guint)trace->ticks + 1);
    g_array_set_size(wave->cues, 0); /* so that all are cleared */
    g_array_set_size(wave->cues, (guint)trace->ticks + 2);
    trace->corridor = &g_array_index(wave->corridor, LdgRange, 0);
    trace->cues = &g_array_index(wave->cues, LdgInput, 0);

    trace_run(trace, run, start, trace_landing(trace, landing),
              landing->mode == LDG_MODE_HANG ? landing->side : 0, landing->lead);
    for (const LdgWaveRun *parent; (parent = parent_of(wave, run)); run = parent) {
        start -= run->launch.tick;
        trace_run(trace, parent, start, run->launch.tick, run->launch.off_wall, run->launch.lead);
    }
    return &run->launch.takeoff;
}

static LdgRange keep_clear(const Trace *trace, LdgRange range)
{
    const LdgMover *mover = trace->mover;
    int64_t width = MAX(ldg_range_width(range), 0);
    int64_t most = mover->movement.min_margin ? width * 9 / 20 : width / 3;
    if (!trace->is_careful)
        most = MIN(most, LDG_BRINK);
    return ldg_range_widen(range,
                           -(LdgFixed)MIN(ldg_wanted_margin(mover) + mover->run_stride, most));
}

/* To press on a wall, it aims beyond it. */
static LdgRange aim_into(LdgRange wall, LdgFixed move)
{
    LdgFixed near = wall.left - ldg_sign(move) * LDG_TOUCH / 2, far = wall.left + move;
    return (LdgRange){ldg_min(near, far), ldg_max(near, far)};
}

/* Keeps the corridor away from its sides, and gives the middle of its narrowest place. */
static LdgFixed narrow_corridor(const Trace *trace)
{
    LdgRange *corridor = trace->corridor;
    int32_t narrowest = trace->ticks;
    for (int32_t tick = trace->ticks; tick >= 0; tick--) {
        LdgFixed move = trace->cues[tick].move;
        corridor[tick] = move ? aim_into(corridor[tick], move) : keep_clear(trace, corridor[tick]);
        if (move ||
            (tick > 0 && ldg_range_width(corridor[tick]) < ldg_range_width(corridor[narrowest])))
            narrowest = tick;
    }
    return corridor[narrowest].left + (LdgFixed)(ldg_range_width(corridor[narrowest]) / 2);
}

static bool fly(LdgWave *wave, const LdgLanding *landing, bool is_careful, LdgPilot *pilot,
                LdgLink *link)
{
    const LdgGround *ground = wave->ground;
    Trace trace = {.wave = wave, .mover = &ground->mover, .is_careful = is_careful};
    const LdgTakeoff *takeoff = trace_flight(&trace, landing);
    LdgRange *corridor = trace.corridor;
    LdgFixed distance = ground->mover.movement.max_jump_distance;
    if (distance > 0)
        corridor[0] = ldg_range_overlap(corridor[0], ldg_range_widen(landing->range, distance));

    /* It takes off as near as it can to the narrowest place, or to its pole. */
    LdgFixed x = narrow_corridor(&trace);
    bool is_pole = ldg_ground_is_pole(ground, takeoff->surface);
    if (is_pole)
        x = ldg_ground_surface(ground, takeoff->surface)->bounds.left;
    x = ldg_clamp(x, corridor[0].left, corridor[0].right);
    if (distance > 0 && landing->side == 0)
        corridor[trace.ticks] = keep_clear(
            &trace, ldg_range_overlap(landing->range, ldg_range_widen((LdgRange){x, x}, distance)));

    LdgCourse course = {
        .surface = takeoff->surface,
        .from = is_pole ? (LdgPoint){x, takeoff->y} : ldg_ground_place(ground, takeoff->surface, x),
        .corridor = corridor,
        .cues = trace.cues,
        .ticks = trace.ticks,
        .target = landing->mode == LDG_MODE_GROUND ? landing->surface : LDG_NO_INDEX,
        .is_hopeful = !is_careful};
    return ldg_pilot_follow(pilot, &course, link);
}

bool ldg_wave_fly(LdgWave *wave, const LdgLanding *landing, LdgPilot *pilot, LdgLink *link)
{
    if (landing->mode == LDG_MODE_AIR)
        return fly(wave, landing, false, pilot, link);
    /* The wave knows little of momentum, so the room that it sees may not be there. */
    return fly(wave, landing, true, pilot, link) ||
           (ldg_mover_accelerates(&wave->ground->mover) && fly(wave, landing, false, pilot, link));
}
