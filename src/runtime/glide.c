#include "glide.h"

#define TICK_WORK 256

bool ldg_try_tick(LdgProbe *probe, LdgBody *body, LdgInput input)
{
    ldg_mover_advance(probe, body, input);
    if (probe->work)
        *probe->work -= TICK_WORK;
    return !ldg_probe_is_spent(probe);
}

LdgPoint ldg_exact_place(LdgProbe *probe, LdgPoint point)
{
    LdgBox around = ldg_box_grow(ldg_box_between(point, point), 0, LDG_GROUND_TOLERANCE);
    LdgContact ground = {.place = point};
    ldg_probe_focus(probe, around);
    ldg_probe_ground(probe, point.x, around.top, around.bottom, NULL, NULL, &ground);
    return ground.place;
}

const LdgSpanRow *ldg_chain_span(LdgChain chain, LdgFixed x)
{
    const LdgSpanRow *span = chain.spans;
    for (uint32_t count = chain.count; count > 1; count -= count / 2)
        if (span[count / 2].bounds.left <= x)
            span += count / 2;
    return span;
}

LdgPoint ldg_span_row_place(const LdgSpanRow *span, LdgFixed x)
{
    x = ldg_clamp(x, span->bounds.left, span->bounds.right);
    return (LdgPoint){x, ldg_face_y((LdgFace){span->from, span->to}, x)};
}

bool ldg_chain_holds(LdgChain chain, LdgPoint feet)
{
    LdgPoint nearest = ldg_span_row_place(ldg_chain_span(chain, feet.x), feet.x);
    return nearest.x == feet.x && ldg_abs(nearest.y - feet.y) <= LDG_GROUND_TOLERANCE;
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

LdgInput ldg_glide_input(const LdgMover *mover, const LdgBody *body, LdgGlide glide)
{
    int64_t off = (int64_t)glide.x - body->position.x;
    if (mover->ground_rate == 0)
        return (LdgInput){.move = ldg_clamp(off, -glide.pace, glide.pace)};
    int way = ldg_sign(off ? off : body->speed_x);
    if (body->speed_x * way < 0)
        return (LdgInput){0};
    int64_t room = (off * LDG_SPEED_UNIT - body->carry_x) * way + LDG_SPEED_UNIT - 1;
    return (LdgInput){
        .move = way * choose_move(body->speed_x * way, mover->ground_rate, room, glide.pace)};
}

typedef struct {
    LdgProbe *probe;
    LdgChain chain;
    const LdgBody *body;
    LdgGlide glide; /* the latest that was tried */
} Trial;

static bool try_glide(Trial *trial, LdgFixed x, LdgFixed pace)
{
    const LdgMover *mover = trial->probe->mover;
    LdgBody body = *trial->body;
    trial->glide = (LdgGlide){x, pace};
    int32_t ticks = 0;
    do {
        if (!ldg_try_tick(trial->probe, &body, ldg_glide_input(mover, &body, trial->glide)) ||
            ticks++ > LDG_MAX_LAP_TICKS || body.mode != LDG_MODE_GROUND || body.events)
            return false;
    } while (mover->ground_rate > 0 && (body.position.x != x || body.speed_x != 0));
    return body.position.x == x && ldg_chain_holds(trial->chain, body.position);
}

/* Going straight on mostly works across a seam too. Where not, the walker does what made the chain:
 * it goes to the very end of its span, and from there to the next, hurrying if it must. */
static bool try_glides(Trial *trial, LdgFixed goal, LdgFixed pace)
{
    const LdgMover *mover = trial->probe->mover;
    bool strides = mover->ground_rate == 0;
    LdgFixed x = trial->body->position.x;
    if (strides)
        goal = ldg_clamp(goal, x - pace, x + pace);
    if (try_glide(trial, goal, pace))
        return true;
    if (!ldg_body_is_still(mover, trial->body))
        return false;

    int way = goal > x ? 1 : -1;
    const LdgSpanRow *span = ldg_chain_span(trial->chain, x);
    LdgFixed end = ldg_clamp(goal, span->bounds.left, span->bounds.right);
    if (x == end)
        return (uint32_t)(span - trial->chain.spans + way) < trial->chain.count &&
               try_glide(trial, way > 0 ? span[1].bounds.left : span[-1].bounds.right,
                         strides ? mover->run_stride : mover->walk_stride);
    /* The foot of a platform can catch a long stride and let a short one by. */
    for (pace = strides ? ldg_min(ldg_abs(end - x), pace) : pace; pace > 0; pace /= 2)
        if (try_glide(trial, strides ? x + way * pace : end, pace))
            return true;
    return false;
}

bool ldg_choose_glide(LdgProbe *probe, LdgChain chain, const LdgBody *body, LdgGlide goal,
                      LdgGlide *glide)
{
    Trial trial = {probe, chain, body, goal};
    bool is_found = try_glides(&trial, goal.x, goal.pace);
    if (is_found)
        *glide = trial.glide;
    return is_found;
}
