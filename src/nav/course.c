/* The pilot's steering through a corridor. A course is flown in stretches, from wall to wall. */
#include "flight_private.h"

#include "gait.h"

/* Pulls a string taut through the corridor, from `x` at tick `now`, and gives its first straight
 * part. */
static LdgInputRun pull_string(const LdgRange *corridor, int32_t now, int32_t last, LdgFixed x,
                               LdgFixed stride)
{
    LdgInputRun slowest = {1, {.move = -stride}}, fastest = {1, {.move = stride}};
    for (int32_t ticks = 1; now + ticks <= last; ticks++) {
        int64_t low = ldg_div_ceil((int64_t)corridor[now + ticks].left - x, ticks);
        int64_t high = ldg_div_floor((int64_t)corridor[now + ticks].right - x, ticks);
        low = MIN(low, high); /* a narrow place may lie between two whole speeds */
        if (low > fastest.input.move)
            return fastest;
        if (high < slowest.input.move)
            return slowest;
        if (low >= slowest.input.move)
            slowest = (LdgInputRun){ticks, {.move = (LdgFixed)low}};
        if (high <= fastest.input.move)
            fastest = (LdgInputRun){ticks, {.move = (LdgFixed)high}};
    }
    return (LdgInputRun){last - now,
                         {.move = ldg_clamp(0, slowest.input.move, fastest.input.move)}};
}

typedef struct {
    LdgPilot *pilot;
    const LdgMover *mover;
    const LdgCourse *course;
    int32_t last;    /* tick of this stretch */
    bool is_planned; /* its momentum is */
    LdgInputRun run; /* what is left of the string's straight part */
} Helm;

/* A wall at the end of a surface does the braking. */
static LdgRange find_room(LdgPilot *pilot, uint32_t surface)
{
    LdgBox bounds = ldg_ground_surface(pilot->ground, surface)->bounds;
    LdgFixed ends[2];
    for (int way = -1; way <= 1; way += 2) {
        LdgPoint end = ldg_ground_place(pilot->ground, surface, ldg_box_end(bounds, way));
        pilot->visited = ldg_box_union(pilot->visited, ldg_box_between(end, end));
        ends[way > 0] =
            ldg_probe_touches_wall(&pilot->probe, end, way) ? way * LDG_WORLD_EXTENT : end.x;
    }
    return (LdgRange){ends[0], ends[1]};
}

static void begin_stretch(Helm *helm, int32_t now)
{
    const LdgCourse *course = helm->course;
    LdgPilot *pilot = helm->pilot;
    helm->last = now + 1;
    while (helm->last < course->ticks && course->cues[helm->last].move == 0)
        helm->last++;
    helm->run.ticks = 0;
    if (!ldg_mover_accelerates(helm->mover))
        return;
    bool lands = helm->last == course->ticks && course->target != LDG_NO_INDEX;
    LdgRange room = lands ? find_room(pilot, course->target) : (LdgRange){0};
    pilot->momentum.work = 0;
    helm->is_planned = ldg_momentum_plan(&pilot->momentum, course->corridor, now, helm->last,
                                         lands ? &room : NULL);
    pilot->work += pilot->momentum.work;
}

/* Where and how fast to leave. */
static bool choose_takeoff(Helm *helm, LdgPlace *from, LdgFixed *move)
{
    const LdgCourse *course = helm->course;
    const LdgGround *ground = helm->pilot->ground;
    LdgFixed x = from->point.x;
    helm->run = pull_string(course->corridor, 0, helm->last, x, helm->mover->run_stride);
    *move = helm->run.input.move;
    if (!ldg_mover_accelerates(helm->mover))
        return true;

    bool is_pole = ldg_ground_is_pole(ground, from->surface);
    LdgBox bounds = ldg_ground_surface(ground, from->surface)->bounds;
    LdgRange runway = {bounds.left, bounds.right};
    helm->run.ticks = 0;
    helm->is_planned =
        helm->is_planned && ldg_momentum_choose_takeoff(&helm->pilot->momentum, course->corridor[0],
                                                        is_pole ? NULL : &runway, &x, move);
    from->point =
        is_pole ? (LdgPoint){x, from->point.y} : ldg_ground_place(ground, from->surface, x);
    if (!helm->is_planned && !is_pole)
        *move = ldg_clamp(*move, -ldg_takeoff_stride(helm->mover, runway.right - x) * 7 / 8,
                          ldg_takeoff_stride(helm->mover, x - runway.left) * 7 / 8);
    return helm->is_planned || course->is_hopeful;
}

static LdgFixed steer(Helm *helm, int32_t tick, const LdgBody *body, bool is_off_wall)
{
    if (tick > helm->last)
        return helm->run.input.move;
    if (helm->run.ticks <= 0 || body->events & LDG_EVENT_WALL)
        helm->run = pull_string(helm->course->corridor, tick - 1, helm->last, body->position.x,
                                helm->mover->run_stride);
    LdgFixed move = helm->run.input.move;
    if (helm->is_planned)
        move = ldg_momentum_steer(&helm->pilot->momentum, tick, body,
                                  is_off_wall ? 0 : helm->mover->air_rate, move);
    helm->run.ticks = move == helm->run.input.move ? helm->run.ticks - 1 : 0;
    return move;
}

bool ldg_pilot_follow(LdgPilot *pilot, const LdgCourse *course, LdgLink *link)
{
    Helm helm = {.pilot = pilot, .mover = &pilot->ground->mover, .course = course};
    LdgPlace from = {course->from, course->surface};
    LdgInput input = course->cues[1];
    LdgFlight flight;
    begin_stretch(&helm, 0);
    if (!choose_takeoff(&helm, &from, &input.move) ||
        !ldg_flight_approach(&flight, pilot, from, input.move))
        return false;

    helm.run.ticks--;
    LdgFlightStatus status = ldg_flight_play(&flight, input);
    for (int32_t tick = 2; status == LDG_FLIGHT_GOES_ON; tick++) {
        input = course->cues[ldg_min(tick, course->ticks + 1)];
        bool is_off_wall = tick <= course->ticks && tick > helm.last && input.move == 0;
        if (is_off_wall)
            begin_stretch(&helm, tick - 1);
        if (input.move == 0)
            input.move = steer(&helm, tick, &flight.body, is_off_wall);
        status = ldg_flight_play(&flight, input);
    }
    return ldg_flight_finish(&flight, status, link);
}
