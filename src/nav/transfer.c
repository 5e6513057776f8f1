#include "transfer.h"

#include "arc.h"
#include "flight.h"

#define MOST_TICKS (20 * LDG_TICKS_PER_SECOND)
#define MOST_IDLE_TICKS 8

/* Between a body and the end of a deck, so that what the deck passes does not brush it off. */
#define ELBOW_ROOM (8 * LDG_PIXEL)

/* By which a low jump clears its goal. */
#define CLEARANCE (16 * LDG_PIXEL)

void ldg_ferry_init(LdgFerry *ferry, const LdgWorks *works)
{
    *ferry = (LdgFerry){.works = works,
                        .watched = LDG_EMPTY_BOX,
                        .visited = LDG_EMPTY_BOX,
                        .inputs = g_array_new(FALSE, FALSE, sizeof(LdgInput)),
                        .run = g_array_new(FALSE, FALSE, sizeof(LdgTrip))};
    ldg_runner_init(&ferry->runner, &works->ground->mover, works->ground->scene, 0);
}

void ldg_ferry_clear(LdgFerry *ferry)
{
    ldg_runner_clear(&ferry->runner);
    g_array_unref(ferry->inputs);
    g_array_unref(ferry->run);
}

bool ldg_ferry_step(LdgFerry *ferry, LdgTrip *trip, LdgInput input)
{
    LdgBody *body = &trip->body;
    ferry->runner.tick = trip->tick++;
    ferry->runner.rhythm = trip->rhythm;
    ldg_runner_step(&ferry->runner, body, input);
    trip->rhythm = ferry->runner.rhythm;
    if (input.jump > 0)
        trip->kind = LDG_STEP_JUMP;
    else if (body->mode == LDG_MODE_AIR && trip->kind == LDG_STEP_WALK)
        trip->kind = LDG_STEP_DROP;
    LdgBox feet = ldg_box_between(body->position, body->position);
    trip->has_touched |= ldg_boxes_meet(ferry->watched, feet);
    ferry->visited = ldg_box_union(ferry->visited, feet);
    ferry->work++;
    return !(body->events & LDG_EVENTS_HARMFUL) && feet.bottom <= ferry->works->bounds.bottom;
}

/* ---- Steering ---- */

typedef struct {
    LdgFerry *ferry;
    const LdgMover *mover;
    LdgTransfer transfer;
    LdgFixed pace; /* on the ground, before any flight */
    bool jumps_again;
} Steering;

static bool play(const Steering *steering, LdgTrip *trip, LdgInput input)
{
    g_array_append_val(steering->ferry->inputs, input);
    return ldg_ferry_step(steering->ferry, trip, input);
}

static bool is_touching(const Steering *steering, const LdgTrip *trip)
{
    return steering->transfer.touches && !trip->has_touched;
}

/* Until a body in flight comes down to that height. */
static int32_t ticks_to_land(const LdgMover *mover, const LdgBody *body, LdgFixed y)
{
    int64_t speed = body->speed_y, gravity = speed < 0 ? mover->gravity : mover->fall_gravity;
    int64_t from_peak = speed * speed / (2 * gravity) / LDG_SPEED_UNIT;
    int64_t ticks = ldg_fall_ticks(mover, from_peak + y - body->position.y) - speed / gravity;
    return ldg_clamp(ticks, 0, MOST_TICKS);
}

/* Where its feet are to go: well onto the berth, or into what is watched. */
typedef struct {
    LdgFixed left, right, y;
    LdgFixed beside; /* so far outside that, the body is clear of the berth */
} Goal;

static Goal find_goal(const Steering *steering, const LdgTrip *trip)
{
    const LdgWorks *works = steering->ferry->works;
    const LdgBody *body = &trip->body;
    uint32_t berth = steering->transfer.to;
    LdgBox watched = steering->ferry->watched;
    LdgLedge ledge = {watched.left, watched.right, watched.bottom};
    if (!is_touching(steering, trip))
        ledge = ldg_berth_ledge(works, berth, trip->tick, body->position);
    bool is_deck = !is_touching(steering, trip) && ldg_berth_deck(works, berth);
    for (int i = 0; i < 2 && is_deck && body->mode == LDG_MODE_AIR; i++)
        ledge = ldg_berth_ledge(works, berth,
                                trip->tick + ticks_to_land(steering->mover, body, ledge.y),
                                body->position);
    LdgFixed half = is_deck ? steering->mover->movement.width / 2 : 0;
    LdgFixed inset =
        ldg_min(half + (is_deck ? ELBOW_ROOM : LDG_AMPLE_MARGIN), (ledge.right - ledge.left) / 2);
    return (Goal){ledge.left + inset, ledge.right - inset, ledge.y, inset + half + LDG_PIXEL};
}

static bool makes_for_pole(const Steering *steering, const LdgTrip *trip)
{
    return !is_touching(steering, trip) &&
           ldg_berth_is_pole(steering->ferry->works, steering->transfer.to);
}

/* Takes hold of a pole that it is at, and goes to its line. Gives whether it is on that. */
static bool steer_onto_pole(const Steering *steering, const LdgTrip *trip, LdgInput *input)
{
    const LdgMover *mover = steering->mover;
    Goal goal = find_goal(steering, trip);
    LdgPoint off = {goal.left - trip->body.position.x, goal.y - trip->body.position.y};
    LdgFixed sideways = ldg_min(mover->climb_stride, mover->run_stride);
    if (trip->body.mode == LDG_MODE_CLIMB)
        *input =
            off.x
                ? (LdgInput){.move = ldg_clamp(off.x, -sideways, sideways)}
                : (LdgInput){.climb = ldg_clamp(off.y, -mover->climb_stride, mover->climb_stride)};
    else if (ldg_abs(off.x) <= mover->movement.width / 2 &&
             ldg_abs(off.y) <= mover->movement.step_height)
        input->climb = -mover->climb_stride;
    return trip->body.mode == LDG_MODE_CLIMB && off.x == 0 && off.y == 0;
}

static LdgInput steer_in_air(const Steering *steering, const LdgTrip *trip)
{
    const LdgMovement *movement = &steering->mover->movement;
    const LdgBody *body = &trip->body;
    Goal goal = find_goal(steering, trip);
    LdgFixed x = body->position.x, aim = ldg_clamp(x, goal.left, goal.right);
    /* While it rises to the goal it keeps beside it, and not under it. */
    if (body->position.y > goal.y && body->speed_y < 0 && !is_touching(steering, trip))
        aim = aim > x ? ldg_max(aim - goal.beside, x) : ldg_min(aim + goal.beside, x);
    LdgMover aloft = *steering->mover;
    aloft.ground_rate = aloft.air_rate;
    LdgInput input = ldg_glide_input(&aloft, body, (LdgGlide){aim, aloft.run_stride});
    bool falls_short = body->position.y > goal.y || (body->position.y > goal.y - CLEARANCE &&
                                                     ldg_abs(aim - x) > movement->width);
    if (body->speed_y >= 0 && falls_short && steering->jumps_again &&
        body->air_jumps < movement->air_jumps)
        input.jump = movement->jump_height;
    else if (body->speed_y >= 0 && movement->ledge_grab && body->position.y > goal.y)
        input.buttons = LDG_BUTTON_GRAB;
    return input;
}

static bool is_there(const Steering *steering, const LdgTrip *trip)
{
    return !is_touching(steering, trip) &&
           ldg_find_berth(steering->ferry->works, &trip->body, trip->tick) == steering->transfer.to;
}

/* Makes for the goal from wherever it is, with at most one more flight, and comes to rest. */
static bool finish(const Steering *steering, LdgTrip *trip)
{
    const LdgBody *body = &trip->body;
    int32_t idle = 0, landings = 0;
    for (int32_t tick = 0; tick < MOST_TICKS && idle < MOST_IDLE_TICKS && landings < 3; tick++) {
        LdgInput input = {0};
        if (body->mode == LDG_MODE_AIR) {
            input = steer_in_air(steering, trip);
        } else if (body->mode == LDG_MODE_GROUND) {
            Goal goal = find_goal(steering, trip);
            LdgFixed aim = ldg_clamp(body->position.x, goal.left, goal.right);
            bool is_near = ldg_abs(aim - body->position.x) <= LDG_PIXEL;
            if (is_near && body->speed_x == 0 && is_there(steering, trip))
                return true;
            if (!is_near)
                input = ldg_glide_input(steering->mover, body, (LdgGlide){aim, steering->pace});
            idle += body->speed_x == 0;
        }
        if (!makes_for_pole(steering, trip))
            idle += body->mode == LDG_MODE_CLIMB;
        else if (steer_onto_pole(steering, trip, &input))
            return true;
        if (!play(steering, trip, input))
            return false;
        landings += (body->events & LDG_EVENT_LAND) != 0;
    }
    return false;
}

/* ---- Running and jumping ---- */

/* Runs for as long as it is on the ground and unharmed, and keeps each trip on the way. Gives
 * whether it may go on from `end`. */
static bool run(const Steering *steering, const LdgTrip *start, LdgTrip *end)
{
    LdgFerry *ferry = steering->ferry;
    LdgInput input = {.move = steering->transfer.way * steering->mover->run_stride};
    g_array_set_size(ferry->run, 0);
    if (start->body.mode == LDG_MODE_CLIMB) {
        g_array_append_vals(ferry->run, start, 1);
        return false;
    }
    for (*end = *start; end->body.mode == LDG_MODE_GROUND && ferry->run->len < MOST_TICKS;) {
        if (ferry->run->len > 0 && (is_there(steering, end) || end->body.events & LDG_EVENT_WALL))
            break;
        g_array_append_val(ferry->run, *end);
        Goal goal = find_goal(steering, end);
        LdgFixed beyond =
            input.move > 0 ? end->body.position.x - goal.right : goal.left - end->body.position.x;
        if (beyond > ldg_most_way(steering->mover, 0) + goal.right - goal.left ||
            !ldg_ferry_step(ferry, end, input))
            return false;
    }
    return true;
}

/* Leaves the inputs of the run's first `ticks` in the ferry. */
static void keep_run(const Steering *steering, uint32_t ticks)
{
    GArray *inputs = g_array_set_size(steering->ferry->inputs, ticks);
    for (uint32_t i = 0; i < ticks; i++)
        g_array_index(inputs, LdgInput, i) =
            (LdgInput){.move = steering->transfer.way * steering->mover->run_stride};
}

/* Whether the inputs from `first` on also get there from so far along what it takes off from. */
static bool tolerates(const Steering *steering, LdgTrip trip, uint32_t first, LdgFixed off)
{
    LdgFerry *ferry = steering->ferry;
    LdgProbe probe;
    ferry->runner.tick = trip.tick;
    ldg_probe_init(&probe, steering->mover, ldg_runner_scene(&ferry->runner, trip.body.position),
                   0);
    LdgPoint at = trip.body.position;
    LdgFixed slope = ldg_mover_climb(steering->mover, ldg_abs(off)) + LDG_BRINK;
    LdgContact ground;
    if (trip.body.mode == LDG_MODE_CLIMB)
        trip.body.position.y += off;
    else if (ldg_probe_ground(&probe, at.x + off, at.y - slope, at.y + slope, NULL, NULL, &ground))
        ldg_body_stand_on(&trip.body, &ground);
    else
        return false;
    for (guint i = first; i < ferry->inputs->len; i++) {
        if (!ldg_ferry_step(ferry, &trip, g_array_index(ferry->inputs, LdgInput, i)))
            return false;
        if (is_there(steering, &trip))
            return true;
    }
    return false;
}

static LdgFixed measure_margin(const Steering *steering, const LdgTrip *takeoff, uint32_t first)
{
    LdgFixed least = steering->mover->movement.min_margin;
    for (LdgFixed off = ldg_max(LDG_AMPLE_MARGIN, least); off >= ldg_max(least, LDG_PIXEL);
         off /= 2)
        if (tolerates(steering, *takeoff, first, -off) && tolerates(steering, *takeoff, first, off))
            return ldg_min(off, LDG_AMPLE_MARGIN);
    return least > 0 ? -1 : 0;
}

/* With nothing in the way. Towards a surface it may also land short, and go on on foot. */
static bool may_get_there(const Steering *steering, const LdgTrip *aloft, LdgFixed height)
{
    const LdgMover *mover = steering->mover;
    LdgPoint feet = aloft->body.position;
    Goal goal = find_goal(steering, aloft);
    LdgFixed more = ldg_most_rise(mover) - mover->movement.jump_height;
    if (feet.y - goal.y > height + more)
        return false;
    int64_t way = (int64_t)(ticks_to_land(mover, &aloft->body, goal.y) + 2) * mover->run_stride;
    return steering->transfer.touches ||
           !ldg_berth_deck(steering->ferry->works, steering->transfer.to) ||
           (steering->jumps_again && more > mover->movement.step_height) ||
           ldg_abs(ldg_clamp(feet.x, goal.left, goal.right) - feet.x) - goal.beside <= way;
}

/* After that many ticks of the run. */
static bool jump(Steering *steering, uint32_t ticks, LdgTrip *trip)
{
    const LdgMovement *movement = &steering->mover->movement;
    const LdgTrip *takeoff = &g_array_index(steering->ferry->run, LdgTrip, ticks);
    LdgFixed rise = takeoff->body.position.y - find_goal(steering, takeoff).y;
    LdgFixed low = ldg_clamp((int64_t)ldg_max(rise, 0) + CLEARANCE, movement->min_jump_height,
                             movement->jump_height);
    LdgFixed heights[] = {low, (low + movement->jump_height) / 2, movement->jump_height};
    for (int i = low == movement->jump_height ? 2 : 0; i < 3; i++) {
        steering->jumps_again = i == 2;
        LdgTrip tried = *takeoff, aloft = *takeoff;
        ldg_body_launch(steering->mover, &aloft.body, heights[i]);
        if (!may_get_there(steering, &aloft, heights[i]))
            continue;
        keep_run(steering, ticks);
        LdgInput input = {.move = steer_in_air(steering, &aloft).move, .jump = heights[i]};
        if (!play(steering, &tried, input) || !finish(steering, &tried))
            continue;
        tried.margin = ldg_min(tried.margin, measure_margin(steering, takeoff, ticks));
        if (tried.margin >= 0) {
            *trip = tried;
            return true;
        }
    }
    return false;
}

/* The first tick of the run at which it is beside the goal, or else the last. */
static uint32_t find_approach(const Steering *steering)
{
    const GArray *trips = steering->ferry->run;
    uint32_t ticks = 0;
    for (; ticks + 1 < trips->len; ticks++) {
        const LdgTrip *trip = &g_array_index(trips, LdgTrip, ticks);
        Goal goal = find_goal(steering, trip);
        LdgFixed x = trip->body.position.x;
        if (ldg_abs(ldg_clamp(x, goal.left, goal.right) - x) <=
            2 * (steering->mover->movement.width + ELBOW_ROOM))
            break;
    }
    return ticks;
}

static bool try_jumps(Steering *steering, LdgTrip *trip)
{
    int32_t last = (int32_t)steering->ferry->run->len - 1;
    LdgFixed margin = ldg_max(LDG_AMPLE_MARGIN, steering->mover->movement.min_margin);
    int32_t safe = last - margin / steering->mover->run_stride - 1;
    int32_t takeoffs[] = {ldg_min((int32_t)find_approach(steering), safe), safe, last, last - 12,
                          0};
    for (size_t i = 0; last >= 0 && i < G_N_ELEMENTS(takeoffs); i++) {
        takeoffs[i] = ldg_max(takeoffs[i], 0);
        bool is_new = true;
        for (size_t j = 0; j < i; j++)
            is_new &= takeoffs[j] != takeoffs[i];
        if (is_new && jump(steering, (uint32_t)takeoffs[i], trip))
            return true;
    }
    return false;
}

/* With one input that sets it off, or none. */
static bool set_off(const Steering *steering, const LdgInput *input, LdgTrip *trip)
{
    LdgTrip tried = *trip;
    keep_run(steering, 0);
    if ((input && !play(steering, &tried, *input)) || !finish(steering, &tried))
        return false;
    *trip = tried;
    return true;
}

bool ldg_ferry_transfer(LdgFerry *ferry, LdgTransfer transfer, LdgTrip *trip)
{
    const LdgMover *mover = &ferry->works->ground->mover;
    Steering steering = {ferry, mover, transfer,
                         transfer.way ? mover->run_stride : mover->walk_stride, false};
    if (transfer.way == 0)
        return set_off(&steering, NULL, trip) ||
               (mover->movement.drop_through &&
                find_goal(&steering, trip).y > trip->body.position.y &&
                set_off(&steering, &(LdgInput){.buttons = LDG_BUTTON_DROP}, trip));
    LdgTrip end;
    if (run(&steering, trip, &end)) {
        keep_run(&steering, ferry->run->len);
        if (finish(&steering, &end)) {
            *trip = end;
            return true;
        }
    }
    return mover->movement.jump_height > 0 && try_jumps(&steering, trip);
}

/* ---- Gambling ---- */

#define GAMBLES 4         /* inputs */
#define LONGEST_GAMBLE 45 /* ticks */

static int32_t pick(GRand *random, int32_t least, int32_t most)
{
    return least + (int32_t)(g_rand_int(random) % (uint32_t)(most - least + 1));
}

uint32_t ldg_ferry_gamble(LdgFerry *ferry, GRand *random, const bool *is_done, LdgTrip *trip)
{
    const LdgMover *mover = &ferry->works->ground->mover;
    const LdgMovement *movement = &mover->movement;
    Steering steering = {.ferry = ferry, .mover = mover, .pace = mover->run_stride};
    LdgTrip tried = *trip;
    uint32_t own = ldg_find_berth(ferry->works, &tried.body, tried.tick), berth = own;
    keep_run(&steering, 0);
    for (int i = 0; i < GAMBLES && (berth == own || berth == LDG_NO_INDEX); i++) {
        LdgInput input = {.move = pick(random, -1, 1) * mover->run_stride};
        LdgFixed height =
            pick(random, 0, 1) *
            ldg_min(pick(random, 1, 8) * (movement->jump_height / 6), movement->jump_height);
        int32_t ticks = pick(random, 3, LONGEST_GAMBLE);
        bool can_jump = tried.body.mode != LDG_MODE_AIR ||
                        tried.body.air_jumps < movement->air_jumps || movement->wall_jump;
        for (int32_t tick = 0; tick < ticks && (berth == own || berth == LDG_NO_INDEX); tick++) {
            input.jump = tick == 0 && can_jump ? height : 0;
            if (!play(&steering, &tried, input))
                return LDG_NO_INDEX;
            berth = ldg_find_berth(ferry->works, &tried.body, tried.tick);
        }
    }
    steering.transfer.to = berth;
    if (berth == LDG_NO_INDEX || is_done[2 * (size_t)berth + tried.has_touched] ||
        !finish(&steering, &tried))
        return LDG_NO_INDEX;
    if (tried.kind != LDG_STEP_WALK)
        tried.margin = ldg_min(tried.margin, measure_margin(&steering, trip, 0));
    if (tried.margin < 0)
        return LDG_NO_INDEX;
    *trip = tried;
    return berth;
}
