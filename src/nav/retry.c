#include "retry.h"

#include "flight_private.h"
#include "gait.h"
#include "wave_private.h"

#define MAX_ARCS 4

/* One arc of a flight. It makes a feint, and then steers at a place. */
typedef struct {
    LdgInput start; /* its `move` is the feint's */
    int32_t feint_ticks;
    int32_t ticks; /* after which the next arc begins */
    LdgFixed aim;
    LdgFixed speed; /* the most that it steers with */
} Arc;

typedef struct {
    LdgPlace from;
    Arc arcs[MAX_ARCS];
    int count;
    LdgFixed floor; /* below which the last arc has missed */
} Plan;

void ldg_doubt_landing(const LdgWave *wave, const LdgLanding *landing, GArray *doubts)
{
    LdgDoubt doubt = {ldg_wave_latest(wave)->launch, *landing};
    if (landing->mode == LDG_MODE_GROUND &&
        (wave->met_slant || ldg_mover_accelerates(&wave->ground->mover)))
        g_array_append_val(doubts, doubt);
}

/* The next of a fixed sequence, from `least` to `most`. */
static int32_t draw(uint64_t *dice, int32_t least, int32_t most)
{
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    uint64_t choices = (uint64_t)MAX((int64_t)most - least, 0) + 1;
    return (int32_t)(least + (int64_t)((*dice >> 32) * choices >> 32));
}

static bool one_in(uint64_t *dice, int32_t count)
{
    return draw(dice, 1, count) == 1;
}

/* Mostly flat out, as the hardest ways are. */
static LdgFixed draw_speed(uint64_t *dice, LdgFixed stride)
{
    return one_in(dice, 3) ? draw(dice, 1, stride) : stride;
}

static Arc draw_arc(uint64_t *dice, const LdgMover *mover, const LdgLaunch *launch, int32_t ticks,
                    LdgFixed aim)
{
    Arc arc = {.start = launch->takeoff.input, .aim = aim};
    int way = arc.start.move;
    if (way == 0)
        way = one_in(dice, 2) ? -1 : 1;
    arc.start.move = way * draw_speed(dice, mover->run_stride);
    if (arc.start.jump > 0 && one_in(dice, 2))
        arc.start.jump = draw(dice, arc.start.jump / 2 + 1, mover->movement.jump_height);
    arc.feint_ticks = draw(dice, 1, draw(dice, 1, ticks));
    arc.ticks = ldg_max(ticks + draw(dice, -2, 2), 1);
    arc.speed = draw_speed(dice, mover->run_stride);
    return arc;
}

/* A place of `range` from which a body could get to `aim` in time, or the nearest. */
static LdgFixed draw_start(uint64_t *dice, LdgRange range, LdgFixed aim, int64_t distance)
{
    return draw(dice, ldg_clamp(aim - distance, range.left, range.right),
                ldg_clamp(aim + distance, range.left, range.right));
}

static LdgPlace draw_takeoff(uint64_t *dice, const LdgGround *ground, const LdgTakeoff *takeoff,
                             LdgFixed x)
{
    if (ldg_ground_is_pole(ground, takeoff->surface))
        return (LdgPlace){{x, takeoff->y}, takeoff->surface};
    LdgFixed spread = takeoff->input.move ? 0 : 2 * ground->mover.run_stride;
    x += draw(dice, -spread, spread);
    return (LdgPlace){ldg_ground_place(ground, takeoff->surface, x), takeoff->surface};
}

static const LdgLaunch *launch_before(const LdgWave *wave, const LdgLaunch *launch)
{
    return &g_array_index(wave->runs, LdgWaveRun, launch->parent).launch;
}

/* From the landing back to the take-off. Fails for a flight of too many arcs. */
static bool draw_plan(uint64_t dice, const LdgWave *wave, const LdgDoubt *doubt, Plan *plan)
{
    const LdgGround *ground = wave->ground;
    const LdgMover *mover = &ground->mover;
    plan->count = 1;
    for (const LdgLaunch *each = &doubt->launch; each->parent != LDG_NO_INDEX;
         each = launch_before(wave, each))
        plan->count++;
    if (plan->count > MAX_ARCS)
        return false;

    LdgRange goal = ldg_range_widen(doubt->landing.range, mover->movement.width);
    LdgFixed aim = draw(&dice, goal.left, goal.right);
    int32_t ticks = doubt->landing.tick;
    plan->floor = ldg_ground_surface(ground, doubt->landing.surface)->bounds.bottom +
                  ldg_mover_step_height(mover);
    const LdgLaunch *launch = &doubt->launch;
    for (int i = plan->count - 1;; i--, launch = launch_before(wave, launch)) {
        plan->arcs[i] = draw_arc(&dice, mover, launch, ticks, aim);
        aim = draw_start(&dice, launch->takeoff.range, aim, (int64_t)ticks * mover->run_stride) +
              launch->off_wall * mover->run_stride;
        ticks = launch->tick;
        if (i == 0)
            break;
    }
    plan->from = draw_takeoff(&dice, ground, &launch->takeoff, aim);
    return true;
}

static LdgInput input_at(const Arc *arc, int32_t tick, const LdgBody *body)
{
    if (tick == 0)
        return arc->start;
    if (tick < arc->feint_ticks)
        return (LdgInput){.move = arc->start.move};
    return (LdgInput){.move =
                          ldg_clamp((int64_t)arc->aim - body->position.x, -arc->speed, arc->speed)};
}

static bool fly(const Plan *plan, LdgPilot *pilot, LdgLink *link)
{
    LdgFlight flight;
    if (!ldg_flight_approach(&flight, pilot, plan->from, plan->arcs[0].start.move))
        return false;
    const LdgBody *body = &flight.body;
    LdgFlightStatus status = LDG_FLIGHT_GOES_ON;
    for (int i = 0; i < plan->count; i++) {
        const Arc *arc = &plan->arcs[i];
        bool is_last = i + 1 == plan->count;
        for (int32_t tick = 0; status == LDG_FLIGHT_GOES_ON && (is_last || tick < arc->ticks);
             tick++) {
            if (is_last && tick > 0 && body->speed_y > 0 && body->position.y > plan->floor)
                return false;
            status = ldg_flight_play(&flight, input_at(arc, tick, body));
        }
    }
    return ldg_flight_finish(&flight, status, link);
}

bool ldg_retry(const LdgWave *wave, const LdgDoubt *doubt, uint32_t number, LdgPilot *pilot,
               LdgLink *link)
{
    Plan plan;
    return draw_plan(number * 0x9e3779b97f4a7c15u, wave, doubt, &plan) && fly(&plan, pilot, link);
}
