#include "flight.h"

/* A drop that has not left the ground by then is a walk. */
#define MAX_RUN_UP_TICKS 60

void ldg_pilot_init(LdgPilot *pilot, const LdgGround *ground)
{
    pilot->ground = ground;
    ldg_probe_init(&pilot->probe, &ground->mover, ground->scene, LDG_FORESIGHT);
    pilot->watched = LDG_EMPTY_BOX;
    pilot->touched = false;
    pilot->runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    pilot->work = 0;
}

void ldg_pilot_clear(LdgPilot *pilot)
{
    g_clear_pointer(&pilot->runs, g_array_unref);
}

void ldg_runs_append(GArray *runs, guint first, LdgInput input)
{
    LdgInputRun *last = runs->len > first ? &g_array_index(runs, LdgInputRun, runs->len - 1) : NULL;
    LdgInputRun run = {1, input};
    if (last && last->input.move == input.move && last->input.jump == input.jump &&
        last->input.buttons == input.buttons)
        last->ticks++;
    else
        g_array_append_val(runs, run);
}

typedef enum {
    FLYING,
    LANDED,
    FAILED,
} Status;

typedef struct {
    LdgPilot *pilot;
    GArray *runs; /* where its inputs go, or NULL */
    LdgBody body;
    LdgInput takeoff;
    LdgFixed floor; /* nothing lies below this */
    int32_t ticks;
    bool has_left;
} Flight;

static Flight begin(LdgPilot *pilot, LdgPoint from, LdgInput takeoff, GArray *runs)
{
    if (runs) {
        runs->len = 0;
        pilot->touched = false;
    }
    return (Flight){.pilot = pilot,
                    .runs = runs,
                    .body = ldg_body_standing(ldg_exact_place(&pilot->probe, from)),
                    .takeoff = takeoff,
                    .floor = ldg_box_tree_bounds(&pilot->ground->tree).bottom};
}

static Status play(Flight *flight, LdgFixed move)
{
    LdgPilot *pilot = flight->pilot;
    LdgBody *body = &flight->body;
    LdgInput input = flight->ticks++ == 0 ? flight->takeoff : (LdgInput){0};
    input.move = move;
    ldg_mover_advance(&pilot->probe, body, input);
    pilot->work++;
    if (flight->runs) {
        ldg_runs_append(flight->runs, 0, input);
        pilot->touched |=
            ldg_boxes_meet(pilot->watched, ldg_box_between(body->position, body->position));
    }
    if (body->events & LDG_EVENTS_HARMFUL || body->position.y > flight->floor ||
        flight->ticks > LDG_MAX_FLIGHT_TICKS)
        return FAILED;
    if (body->mode == LDG_MODE_GROUND && !flight->has_left)
        return body->events || move == 0 || flight->ticks > MAX_RUN_UP_TICKS ? FAILED : FLYING;
    flight->has_left = true;
    return body->mode == LDG_MODE_GROUND ? LANDED : FLYING;
}

/* A landing just under a platform takes one more tick, to step up. */
static const LdgSpan *come_to_rest(Flight *flight, Status status)
{
    const LdgGround *ground = flight->pilot->ground;
    if (status != LANDED)
        return NULL;
    const LdgSpan *span = ldg_ground_locate(ground, flight->body.position);
    if (!span && play(flight, 0) == LANDED)
        span = ldg_ground_locate(ground, flight->body.position);
    return span;
}

static bool finish(Flight *flight, Status status, LdgPlace from, LdgLink *link)
{
    const LdgSpan *span = come_to_rest(flight, status);
    if (span)
        *link = (LdgLink){.from = from,
                          .to = {flight->body.position, span->surface},
                          .kind = flight->takeoff.jump ? LDG_STEP_JUMP : LDG_STEP_DROP,
                          .ticks = flight->ticks,
                          .run_count = flight->runs->len};
    return span != NULL;
}

static Status play_runs(Flight *flight, const LdgInputRun *runs, uint32_t count)
{
    Status status = FLYING;
    for (uint32_t i = 0; i < count; i++)
        for (int32_t tick = 0; status == FLYING && (tick < runs[i].ticks || i + 1 == count); tick++)
            status = play(flight, runs[i].input.move);
    return status;
}

bool ldg_pilot_fly(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgInputRun *runs,
                   uint32_t run_count, LdgLink *link)
{
    Flight flight = begin(pilot, from.point, takeoff, pilot->runs);
    from.point = flight.body.position;
    return finish(&flight, play_runs(&flight, runs, run_count), from, link);
}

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

bool ldg_pilot_follow(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgRange *corridor,
                      int32_t ticks, LdgLink *link)
{
    Flight flight = begin(pilot, from.point, takeoff, pilot->runs);
    from.point = flight.body.position;
    LdgFixed stride = pilot->ground->mover.run_stride;
    LdgInputRun run = {0};
    Status status = FLYING;
    while (status == FLYING) {
        if (flight.ticks < ticks && (run.ticks <= 0 || flight.body.events & LDG_EVENT_WALL))
            run = pull_string(corridor, flight.ticks, ticks, flight.body.position.x, stride);
        run.ticks--;
        status = play(&flight, run.input.move);
    }
    return finish(&flight, status, from, link);
}

static bool arrives_from(LdgPilot *pilot, const LdgLink *link, const LdgInputRun *runs,
                         LdgFixed off)
{
    LdgBox bounds = ldg_ground_surface(pilot->ground, link->from.surface)->bounds;
    LdgFixed x = link->from.point.x + off;
    if (x < bounds.left || x > bounds.right)
        return link->kind == LDG_STEP_DROP; /* one cannot walk off an edge too late */
    LdgPoint from = ldg_ground_place(pilot->ground, link->from.surface, x);
    Flight flight = begin(pilot, from, runs->input, NULL);
    const LdgSpan *span = come_to_rest(&flight, play_runs(&flight, runs, link->run_count));
    return span && span->surface == link->to.surface;
}

LdgFixed ldg_pilot_margin(LdgPilot *pilot, const LdgLink *link, const LdgInputRun *runs)
{
    for (LdgFixed margin = LDG_AMPLE_MARGIN; margin >= LDG_PIXEL; margin /= 2)
        if (arrives_from(pilot, link, runs, -margin) && arrives_from(pilot, link, runs, margin))
            return margin;
    return 0;
}
