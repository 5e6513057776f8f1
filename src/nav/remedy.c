#include "remedy.h"

#include "movement.h"

#include <math.h>

#define FIELD(name) offsetof(LdgMovement, name)
#define CAUSE(name) (1u << LDG_CAUSE_##name)
#define PX LDG_PIXEL

/* A limit that can be eased. The size of a change is `weight` times the logarithm of its ratio,
 * with `base` added to both sides so that 0 has one. So 10% more jump is 0.09, and a ledge grab is
 * 0.4. */
typedef struct {
    size_t offset;
    int32_t grain; /* its values are multiples of this; negative if less is easier */
    int32_t base;
    double weight;
    int stretch;     /* the greatest ratio that is tried */
    uint32_t causes; /* that it is apt for */
} Lever;

/* A change that answers the cause that was named is the less surprising, so it counts for less. */
#define APT_WEIGHT 0.6

#define SWITCH(size) 1, 1, (size) / G_LN2, 2

static const Lever levers[] = {
    {FIELD(jump_height), PX, 16 * PX, 1, 8, CAUSE(TOO_HIGH) | CAUSE(TOO_FAR) | CAUSE(HAZARD)},
    {FIELD(max_fall), PX, 16 * PX, 0.7, 100, CAUSE(LONG_FALL)},
    {FIELD(max_jump_distance), PX, 16 * PX, 0.7, 100, CAUSE(TOO_FAR)},
    {FIELD(run_speed), 5 * PX, 0, 1.2, 3, CAUSE(TOO_FAR) | CAUSE(HAZARD) | CAUSE(CEILING)},
    {FIELD(step_height), PX, 4 * PX, 1, 4, 0},
    {FIELD(max_slope), LDG_DEGREE, 4 * LDG_DEGREE, 1.2, 20, CAUSE(STEEP_SLOPE)},
    {FIELD(height), -PX, 0, 2, 2, CAUSE(LOW_OPENING)},
    {FIELD(width), -PX, 0, 2, 2, CAUSE(NARROW_OPENING)},
    {FIELD(min_margin), -PX / 2, 4 * PX, 0.1, 100, CAUSE(MARGIN)},
    {FIELD(min_jump_height), -PX, 16 * PX, 0.4, 1000, CAUSE(CEILING)},
    {FIELD(acceleration), 10 * PX, 0, 0.4, 20, CAUSE(NO_RUN_UP) | CAUSE(NO_BRAKING)},
    {FIELD(air_acceleration), 10 * PX, 0, 0.4, 20, CAUSE(NO_BRAKING)},
    {FIELD(fall_gravity), -10 * PX, 0, 1, 4, 0},
    {FIELD(drop_through), SWITCH(0.25), CAUSE(CANNOT_DROP)},
    {FIELD(climb_speed), SWITCH(0.25), CAUSE(CANNOT_CLIMB)},
    {FIELD(ledge_grab), SWITCH(0.4), 0},
    {FIELD(wall_jump), SWITCH(0.6), 0},
    {FIELD(air_jumps), SWITCH(0.7), 0},
};

/* A lever's values for one movement, from notch 1 on. */
typedef struct {
    const Lever *lever;
    const LdgMovementField *field;
    const LdgMovement *movement;
    int32_t now;
} Scale;

static bool is_switch(const Lever *lever)
{
    return lever->grain == 1;
}

static Scale make_scale(const Lever *lever, const LdgMovement *movement)
{
    const LdgMovementField *field = ldg_movement_fields;
    while (field->offset != lever->offset)
        field++;
    return (Scale){lever, field, movement, ldg_movement_get(movement, field)};
}

static int64_t value_at(const Scale *scale, int32_t notch)
{
    int32_t grain = scale->lever->grain;
    if (scale->lever->offset == FIELD(climb_speed))
        return scale->movement->walk_speed;
    if (grain < 0)
        return (ldg_div_ceil(scale->now, -grain) - notch) * -grain;
    return ((int64_t)scale->now / grain + notch) * grain;
}

static double ratio_at(const Scale *scale, int32_t notch)
{
    double now = (double)scale->now + scale->lever->base;
    double then = (double)value_at(scale, notch) + scale->lever->base;
    return is_switch(scale->lever) ? 2 : MAX(now, then) / MAX(MIN(now, then), 1);
}

static double size_at(const Scale *scale, int32_t notch)
{
    return scale->lever->weight * log(ratio_at(scale, notch));
}

/* For some fields, 0 is no limit at all. */
static bool can_be_eased(const Scale *scale, const LdgWorld *world)
{
    size_t offset = scale->lever->offset;
    if (offset == FIELD(climb_speed))
        return scale->now == 0 && world->has_ladders;
    if (offset == FIELD(max_jump_distance) || scale->lever->base == 0)
        return scale->now > 0;
    return scale->now != LDG_NO_LIMIT;
}

static bool is_allowed(const Scale *scale, int32_t notch, double limit)
{
    int64_t value = value_at(scale, notch);
    return value >= scale->field->least && value <= scale->field->most &&
           ratio_at(scale, notch) <= scale->lever->stretch && size_at(scale, notch) < limit;
}

/* The last notch whose size is below `limit`, or 0. */
static int32_t last_notch(const Scale *scale, double limit)
{
    int32_t allowed = 0, beyond = is_switch(scale->lever) ? 2 : 1 << 20;
    while (beyond - allowed > 1) {
        int32_t middle = (allowed + beyond) / 2;
        *(is_allowed(scale, middle, limit) ? &allowed : &beyond) = middle;
    }
    return allowed;
}

typedef struct {
    const LdgTrial *trial;
    int64_t *budget;
    LdgRemedy remedy;
    double size; /* of the remedy */
} Search;

static bool passes(Search *search, const Scale *scale, int32_t notch)
{
    LdgMovement movement = *scale->movement;
    ldg_movement_set(&movement, scale->field, (int32_t)value_at(scale, notch));
    LdgTrialResult result =
        *search->budget <= 0 || ldg_progress_cancelled(search->trial->progress, NULL)
            ? LDG_TRIAL_UNSURE
            : ldg_trial_run(search->trial, &movement, search->budget);
    search->remedy.is_sure &= result != LDG_TRIAL_UNSURE;
    return result == LDG_TRIAL_PASSES;
}

static bool is_apt(const Search *search, const Lever *lever)
{
    return lever->causes >> search->trial->miss->gap.cause & 1;
}

/* One trial rules out a lever that cannot beat the best so far. */
static void try_lever(Search *search, const Lever *lever, double limit, double ruled_out)
{
    const LdgGround *ground = &search->trial->reach->graph->ground;
    Scale scale = make_scale(lever, &ground->mover.movement);
    if (!can_be_eased(&scale, ground->scene.world))
        return;
    int32_t fails = last_notch(&scale, ruled_out);
    double weight = is_apt(search, lever) ? APT_WEIGHT : 1;
    int32_t works = last_notch(&scale, MIN(limit, search->size / weight));
    if (works <= fails || !passes(search, &scale, works))
        return;
    while (works - fails > 1) {
        int32_t middle = (works + fails) / 2;
        *(passes(search, &scale, middle) ? &works : &fails) = middle;
    }
    search->size = weight * size_at(&scale, works);
    search->remedy =
        (LdgRemedy){true, search->remedy.is_sure, (int)(scale.field - ldg_movement_fields),
                    scale.now, (int32_t)value_at(&scale, works)};
}

/* Sizes of change. Small ones come first: they are quicker to try, and a great one may overshoot.
 */
static const double bounds[] = {0, 0.25, 1, 4};

static void try_levers(Search *search, bool are_apt, int round)
{
    for (size_t i = 0; i < G_N_ELEMENTS(levers); i++)
        if (is_apt(search, &levers[i]) == are_apt)
            try_lever(search, &levers[i], bounds[round + 1], bounds[round]);
}

LdgRemedy ldg_find_remedy(const LdgTrial *trial, int64_t *budget)
{
    LdgCause cause = trial->miss->gap.cause;
    Search search = {trial, budget, {.is_sure = cause != LDG_CAUSE_BUDGET}, HUGE_VAL};
    if (!ldg_cause_may_be_mended(cause))
        return search.remedy;
    /* The likeliest first, in case the budget ends. */
    try_levers(&search, true, 0);
    try_levers(&search, true, 1);
    try_levers(&search, false, 0);
    try_levers(&search, false, 1);
    try_levers(&search, true, 2);
    try_levers(&search, false, 2);
    return search.remedy;
}
