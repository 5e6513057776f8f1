#include "leap.h"

#include "arc.h"
#include "flight.h"
#include "gait.h"

/* ---- In empty air ---- */

/* How far below its goal the feet may arrive, since it can catch the ledge or jump off its wall. */
static LdgFixed find_arms(const LdgLeap *leap)
{
    const LdgGround *ground = leap->ground;
    const LdgMovement *movement = &ground->mover.movement;
    int way = ldg_leap_way(leap);
    if (!ldg_shore_is_ground(ground, leap->target) ||
        ldg_ground_span_at(ground, leap->target.surface, leap->to.x)->one_way)
        return 0;
    LdgFixed grab = movement->ledge_grab ? movement->height : 0;
    LdgProbe probe;
    ldg_probe_init(&probe, &ground->mover, ground->scene, 0);
    for (int part = 16; movement->wall_jump && part > 0; part--) {
        LdgFixed depth = grab + movement->jump_height / 16 * part + movement->jump_height % 16;
        LdgPoint beside = {leap->to.x - way * 2 * LDG_BRINK, leap->to.y + depth};
        if (ldg_probe_touches_wall(&probe, beside, way))
            return depth;
    }
    return grab;
}

static int64_t find_runway(const LdgLeap *leap)
{
    if (!ldg_shore_is_ground(leap->ground, leap->source))
        return LDG_WORLD_EXTENT;
    return ABS((int64_t)leap->from.x - ldg_box_end(leap->source.bounds, -ldg_leap_way(leap)));
}

/* The highest that does not make the fall too long, or 0 for a drop. */
static LdgFixed best_height(const LdgMover *mover, LdgFixed rise)
{
    return rise >= mover->movement.jump_height ? mover->movement.jump_height
                                               : ldg_max(ldg_highest_jump(mover, rise), 0);
}

/* Where one of a flight's arcs should end. It stays up longest if they share the rise equally. */
static LdgFixed end_of_arc(const LdgMovement *movement, LdgFixed rise, int arc)
{
    return (LdgFixed)(-(int64_t)rise * (arc + 1) / (movement->air_jumps + 1));
}

static bool is_about_to_pass(const LdgMover *mover, LdgBody body, LdgFixed y)
{
    return body.speed_y >= 0 && body.position.y + ldg_body_fall(mover, &body) > y;
}

/* How far sideways it has come when it sinks past `rise`, or peaks below that. */
static int64_t measure_range(const LdgMover *mover, LdgFixed height, LdgFixed rise, int64_t runway)
{
    const LdgMovement *movement = &mover->movement;
    LdgFixed stride = ldg_takeoff_stride(mover, runway);
    LdgBody body = ldg_body_standing((LdgPoint){0, 0});
    ldg_body_launch(mover, &body, height);
    body.speed_x = stride * LDG_SPEED_UNIT;
    int64_t x = height > 0 ? 0 : stride; /* walking off takes a tick */
    for (int tick = 0, arc = 0; tick < LDG_MAX_FLIGHT_TICKS; tick++) {
        if (arc < movement->air_jumps &&
            is_about_to_pass(mover, body, end_of_arc(movement, rise, arc))) {
            ldg_body_launch(mover, &body, movement->jump_height);
            arc++;
        }
        LdgFixed dx = ldg_body_drive(&body, mover->run_stride, tick ? mover->air_rate : 1);
        LdgFixed dy = ldg_body_fall(mover, &body), room = -rise - body.position.y;
        if (dy > 0 && dy >= room && arc == movement->air_jumps)
            return x + (int64_t)dx * ldg_max(room, 0) / dy;
        x += dx;
        body.position.y += dy;
    }
    return x;
}

/* The least runway with which it gets that far, or 0 if none would do. */
static int64_t needed_runway(const LdgMover *mover, LdgFixed rise, int64_t runway, int64_t distance)
{
    int64_t enough = LDG_WORLD_EXTENT;
    LdgFixed height = best_height(mover, rise);
    if (mover->ground_rate == 0 || measure_range(mover, height, rise, enough) < distance)
        return 0;
    while (enough - runway > LDG_BRINK) {
        int64_t middle = (runway + enough) / 2;
        *(measure_range(mover, height, rise, middle) >= distance ? &enough : &runway) = middle;
    }
    return enough;
}

static LdgFixed excess(int64_t length)
{
    return ldg_clamp(length, 0, 2 * LDG_WORLD_EXTENT);
}

LdgShortfall ldg_leap_shortfall(const LdgLeap *leap)
{
    const LdgMover *mover = &leap->ground->mover;
    const LdgMovement *movement = &mover->movement;
    LdgFixed rise = leap->from.y - leap->to.y, arms = find_arms(leap);
    int64_t distance = ldg_abs(leap->to.x - leap->from.x), runway = find_runway(leap);
    LdgFixed highest = movement->jump_height * (1 + movement->air_jumps) + arms;
    if (distance <= mover->run_stride)
        highest = ldg_max(highest, ldg_mover_step_height(mover));
    LdgShortfall shortfall = {.high = excess((int64_t)rise - highest)};
    if (movement->max_fall != LDG_NO_LIMIT)
        shortfall.deep = excess(-(int64_t)rise - movement->max_fall);

    if (arms > 0 && movement->max_fall != LDG_NO_LIMIT)
        arms = ldg_clamp((int64_t)movement->max_fall + rise - movement->jump_height, 0, arms);
    int64_t range = measure_range(mover, best_height(mover, rise - arms), rise - arms, runway);
    LdgFixed limit = movement->max_jump_distance;
    shortfall.far = excess(distance - (limit > 0 ? MIN(range, limit) : range));
    if (shortfall.far > 0 && (limit == 0 || distance <= limit))
        shortfall.run_up = excess(needed_runway(mover, rise - arms, runway, distance) - runway);
    return shortfall;
}

/* ---- In the level ---- */

typedef enum {
    PACE_HASTY, /* as fast as it can */
    PACE_EVEN,  /* no faster than it must */
    PACE_LATE,  /* straight up, and then across */
    PACE_COUNT,
} Pace;

typedef struct {
    const LdgLeap *leap;
    const LdgMover *mover;
    LdgProbe probe;
    LdgBody body;
    LdgOutcome outcome;
    GArray *frames;
    LdgFixed aim, stride; /* the x that it makes for, and how fast */
} Try;

static void advance(Try *try, LdgInput input)
{
    ldg_mover_advance(&try->probe, &try->body, input);
    LdgFrame frame = ldg_frame_of(&try->body, ldg_leap_way(try->leap));
    g_array_append_val(try->frames, frame);
}

static void blame(Try *try, LdgCause cause, int64_t amount)
{
    try->outcome.cause = cause;
    try->outcome.amount = excess(amount);
    try->outcome.spot = try->body.position;
}

static bool is_on_target(const Try *try)
{
    const LdgLeap *leap = try->leap;
    LdgPoint feet = try->body.position;
    if (!ldg_shore_is_ground(leap->ground, leap->target))
        return ldg_boxes_meet(ldg_box_grow(leap->target.bounds, LDG_BRINK, 0),
                              ldg_box_between(feet, feet));
    const LdgSpan *span = ldg_ground_locate(leap->ground, feet);
    return try->body.mode == LDG_MODE_GROUND && span && span->surface == leap->target.surface;
}

static void take_note(Try *try, LdgFixed peak)
{
    LdgOutcome *outcome = &try->outcome;
    LdgPoint feet = try->body.position, to = try->leap->to;
    uint32_t events = try->body.events;
    int64_t distance = ldg_length((int64_t)feet.x - to.x, (int64_t)feet.y - to.y);
    if (events & LDG_EVENT_HAZARD) {
        blame(try, LDG_CAUSE_HAZARD, 0);
        return;
    }
    if (distance < outcome->distance && outcome->cause == LDG_CAUSE_NONE)
        outcome->spot = feet;
    outcome->distance = MIN(outcome->distance, distance);
    if (!outcome->arrives && is_on_target(try)) {
        outcome->arrives = true;
        blame(try, LDG_CAUSE_NONE, 0);
    }
    if (outcome->arrives && events & LDG_EVENT_TOO_DEEP && try->body.mode != LDG_MODE_AIR)
        blame(try, LDG_CAUSE_LONG_FALL, (int64_t)feet.y - peak - try->mover->movement.max_fall);
    else if (outcome->arrives || outcome->cause == LDG_CAUSE_CEILING)
        return;
    else if (events & LDG_EVENT_CEILING)
        blame(try, LDG_CAUSE_CEILING, 0);
    else if (events & LDG_EVENT_WALL && outcome->cause == LDG_CAUSE_NONE)
        blame(try, LDG_CAUSE_WALL, 0);
}

static LdgInput choose_input(const Try *try, Pace pace)
{
    const LdgLeap *leap = try->leap;
    const LdgMovement *movement = &try->mover->movement;
    const LdgBody *body = &try->body;
    LdgInput input = {
        .move = ldg_clamp((int64_t)try->aim - body->position.x, -try->stride, try->stride),
        .buttons = body->position.y > leap->to.y && movement->ledge_grab ? LDG_BUTTON_GRAB : 0};
    if (pace == PACE_LATE && body->speed_y < 0 && body->position.y > leap->to.y)
        input.move = 0;
    if (body->mode != LDG_MODE_AIR || try->outcome.arrives ||
        (body->position.x == try->aim && body->position.y <= leap->to.y))
        return input;
    LdgFixed end =
        end_of_arc(movement, leap->from.y - leap->to.y, MIN(body->air_jumps, movement->air_jumps));
    if (is_about_to_pass(try->mover, *body, leap->from.y + end))
        input.jump = movement->jump_height;
    return input;
}

static void take_off(Try *try, LdgFixed height, Pace pace)
{
    const LdgLeap *leap = try->leap;
    const LdgMover *mover = try->mover;
    int way = ldg_leap_way(leap);
    LdgFixed room = ldg_abs(ldg_box_end(leap->target.bounds, way) - leap->to.x);
    try->aim = leap->to.x + way * ldg_min(room / 2, mover->movement.width / 4);
    if (ldg_leap_rounds_an_end(leap) && ldg_leap_shortfall(leap).high > 0)
        try->aim += way * 2 * LDG_BRINK;
    try->stride = mover->run_stride;
    if (pace == PACE_EVEN) {
        int64_t range = measure_range(mover, height, leap->from.y - leap->to.y, LDG_WORLD_EXTENT);
        int64_t distance = (int64_t)ldg_abs(leap->to.x - leap->from.x) + LDG_PIXEL / 2;
        try->stride = ldg_clamp(distance * mover->run_stride / MAX(range, 1), 2 * LDG_BRINK,
                                mover->run_stride);
    }
    LdgPlace start = {leap->from, leap->source.surface};
    if (ldg_shore_is_ground(leap->ground, leap->source))
        start.point = ldg_exact_place(&try->probe, start.point);
    try->body = ldg_ground_body_at(leap->ground, start);
    LdgFrame frame = ldg_frame_of(&try->body, way);
    g_array_append_val(try->frames, frame);

    LdgInput input = choose_input(try, pace);
    LdgFixed fastest = ldg_takeoff_stride(mover, find_runway(leap));
    input.move = pace == PACE_LATE && height ? 0 : ldg_clamp(input.move, -fastest, fastest);
    input.jump = height;
    input.buttons = height ? 0 : LDG_BUTTON_DROP;
    try->body.speed_x = input.move * LDG_SPEED_UNIT; /* as after its run-up */
    advance(try, input);
}

static void brake(Try *try)
{
    int way = ldg_sign(try->body.speed_x);
    LdgBody free = try->body;
    int64_t end = free.position.x;
    while (try->mover->ground_rate > 0 && free.speed_x != 0)
        end += ldg_body_drive(&free, 0, try->mover->ground_rate);
    while (try->mover->ground_rate > 0 && try->body.speed_x != 0 &&
           try->body.mode == LDG_MODE_GROUND)
        advance(try, (LdgInput){0});
    if (!is_on_target(try))
        blame(try, LDG_CAUSE_NO_BRAKING, (end - ldg_box_end(try->leap->target.bounds, way)) * way);
}

/* One that has missed is followed only until that is plain to see. */
static bool goes_on(const Try *try)
{
    const LdgLeap *leap = try->leap;
    const LdgBody *body = &try->body;
    if (body->events & (LDG_EVENT_HAZARD | LDG_EVENT_WEDGED | LDG_EVENT_OUTSIDE) ||
        try->frames->len > LDG_MAX_FLIGHT_TICKS)
        return false;
    if (body->mode == LDG_MODE_GROUND)
        return !body->events && body->speed_x != 0 && try->frames->len < LDG_TICKS_PER_SECOND &&
               !try->outcome.arrives;
    if (try->outcome.arrives)
        return leap->target.surface == LDG_NO_INDEX &&
               body->position.y <= ldg_ground_floor(leap->ground);
    return body->position.y <= ldg_max(leap->from.y, leap->to.y) + try->mover->movement.height +
                                   ldg_height_in_hand(&try->mover->movement, body->air_jumps);
}

static LdgOutcome fly_once(const LdgLeap *leap, LdgFixed height, Pace pace, GArray *frames)
{
    Try try = {.leap = leap,
               .mover = &leap->ground->mover,
               .outcome = {.spot = leap->from, .distance = INT32_MAX},
               .frames = frames};
    ldg_probe_init(&try.probe, try.mover, leap->ground->scene, LDG_FORESIGHT);
    frames->len = 0;
    take_off(&try, height, pace);
    for (LdgFixed peak = leap->from.y;; advance(&try, choose_input(&try, pace))) {
        peak = ldg_min(peak, try.body.position.y);
        take_note(&try, peak);
        if (!goes_on(&try))
            break;
    }
    if (!try.outcome.arrives || try.outcome.cause != LDG_CAUSE_NONE)
        return try.outcome;
    if (ldg_shore_is_ground(leap->ground, leap->target))
        brake(&try);
    else if (leap->target.surface == LDG_NO_INDEX && try.body.mode != LDG_MODE_GROUND)
        try.outcome.cause = LDG_CAUSE_NO_FOOTING;
    return try.outcome;
}

/* Of two that come about as near, the earlier is the more natural. */
static bool is_better(LdgOutcome a, LdgOutcome b)
{
    if (a.arrives != b.arrives)
        return a.arrives;
    if (a.arrives)
        return a.cause == b.cause ? a.amount < b.amount : a.cause == LDG_CAUSE_NONE;
    return a.distance + LDG_PIXEL < b.distance && (a.cause || !b.cause);
}

LdgOutcome ldg_leap_fly(const LdgLeap *leap, GArray *arc)
{
    const LdgMover *mover = &leap->ground->mover;
    LdgFixed rise = leap->from.y - leap->to.y, highest = best_height(mover, rise);
    LdgFixed least = ldg_clamp((int64_t)rise + LDG_PIXEL, 0, highest);
    const LdgFixed heights[] = {highest, least + (highest - least) / 3, least};
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(LdgFrame));
    LdgOutcome best = {0};
    for (size_t i = 0; i < (least < highest ? G_N_ELEMENTS(heights) : 1); i++) {
        for (Pace pace = 0; pace < PACE_COUNT; pace++) {
            LdgOutcome outcome = fly_once(leap, heights[i], pace, frames);
            if ((i > 0 || pace > 0) && !is_better(outcome, best))
                continue;
            best = outcome;
            if (arc)
                g_array_append_vals(g_array_set_size(arc, 0), frames->data, frames->len);
        }
    }
    return best;
}
