/* A tick's set holds pairs of the place before it and the speed during it. The doubles here only
 * propose inputs, and use only operations whose every bit IEEE 754 fixes. */
#include "momentum.h"

#include <math.h>

#define CHORD_COUNT 8 /* that stand in for the parabola of a run-up or of braking */

/* In thousandths of a pixel, and those in a tick. Sets turn from +x towards +speed. */
typedef struct {
    double x, speed;
} Corner;

typedef struct {
    double least, most;
} Extent;

void ldg_momentum_init(LdgMomentum *momentum, const LdgMover *mover)
{
    *momentum = (LdgMomentum){.mover = mover,
                              .corners = g_array_new(FALSE, FALSE, sizeof(Corner)),
                              .firsts = g_array_new(FALSE, FALSE, sizeof(guint)),
                              .set = g_array_new(FALSE, FALSE, sizeof(Corner)),
                              .spare = g_array_new(FALSE, FALSE, sizeof(Corner))};
}

void ldg_momentum_clear(LdgMomentum *momentum)
{
    g_clear_pointer(&momentum->corners, g_array_unref);
    g_clear_pointer(&momentum->firsts, g_array_unref);
    g_clear_pointer(&momentum->set, g_array_unref);
    g_clear_pointer(&momentum->spare, g_array_unref);
}

static Corner *corners_of(const GArray *set)
{
    return (Corner *)(void *)set->data;
}

/* Room for the next set, which has at most two more corners. */
static Corner *begin_change(LdgMomentum *momentum)
{
    g_array_set_size(momentum->spare, momentum->set->len + 2);
    return corners_of(momentum->spare);
}

static void end_change(LdgMomentum *momentum, guint count)
{
    GArray *next = momentum->spare;
    momentum->spare = momentum->set;
    momentum->set = next;
    next->len = count;
}

/* Keeps where `side.x * x + side.speed * speed` is at most `limit`. */
static void clip(LdgMomentum *momentum, Corner side, double limit)
{
    const Corner *set = corners_of(momentum->set);
    guint count = momentum->set->len, kept = 0, outside = 0;
    for (guint i = 0; i < count; i++)
        outside += side.x * set[i].x + side.speed * set[i].speed > limit;
    if (outside == 0)
        return;
    Corner *out = begin_change(momentum);
    for (guint i = 0; i < count && kept <= count; i++) {
        Corner a = set[i], b = set[i + 1 < count ? i + 1 : 0];
        double at_a = side.x * a.x + side.speed * a.speed - limit;
        double at_b = side.x * b.x + side.speed * b.speed - limit;
        if (at_a <= 0)
            out[kept++] = a;
        if (at_a * at_b < 0) {
            double part = at_a / (at_a - at_b);
            out[kept++] = (Corner){a.x + (b.x - a.x) * part, a.speed + (b.speed - a.speed) * part};
        }
    }
    end_change(momentum, kept);
}

/* Half a unit more on each side, so that a single place has some width. */
static void clip_to(LdgMomentum *momentum, LdgRange range)
{
    clip(momentum, (Corner){1, 0}, (double)range.right - momentum->origin + 0.5);
    clip(momentum, (Corner){-1, 0}, (double)momentum->origin - range.left + 0.5);
}

static double per_tick(int32_t rate)
{
    return (double)rate / LDG_SPEED_UNIT;
}

/* Keeps the speeds that leave ground enough within `room`: ahead to brake on, or for a `sense` of
 * -1 behind to have run up on. */
static void clip_to_ground(LdgMomentum *momentum, LdgRange room, int sense)
{
    double rate = per_tick(momentum->mover->ground_rate);
    double top = MIN(momentum->mover->run_stride, sqrt(2 * rate * (double)ldg_range_width(room)));
    top = MAX(top, 1);
    for (int way = -1; rate > 0 && way <= 1; way += 2) {
        double end = ((double)ldg_range_end(room, way) - momentum->origin) * way + 0.5;
        for (int i = 0; i < CHORD_COUNT; i++) {
            double slow = top * i / CHORD_COUNT, fast = top * (i + 1) / CHORD_COUNT;
            double slope = (slow + fast) / (2 * rate) + (sense < 0 ? 0.5 : 0);
            clip(momentum, (Corner){way, way * sense * slope}, end + slow * fast / (2 * rate));
        }
    }
}

/* To every speed from which one tick's change leads into the set. */
static void widen(LdgMomentum *momentum, double by)
{
    const Corner *set = corners_of(momentum->set);
    guint count = momentum->set->len, left = 0, right = 0, kept = 0;
    for (guint i = 1; i < count; i++) {
        left = set[i].x < set[left].x ? i : left;
        right = set[i].x > set[right].x ? i : right;
    }
    Corner *out = begin_change(momentum);
    for (guint i = left; kept == 0 || i != (right + 1) % count; i = (i + 1) % count)
        out[kept++] = (Corner){set[i].x, set[i].speed - by};
    for (guint i = right, first = kept; kept == first || i != (left + 1) % count;
         i = (i + 1) % count)
        out[kept++] = (Corner){set[i].x, set[i].speed + by};
    end_change(momentum, kept);
    clip(momentum, (Corner){0, 1}, momentum->mover->run_stride);
    clip(momentum, (Corner){0, -1}, momentum->mover->run_stride);
}

bool ldg_momentum_plan(LdgMomentum *momentum, const LdgRange *corridor, int32_t now, int32_t last,
                       const LdgRange *room)
{
    const LdgMover *mover = momentum->mover;
    double top = mover->run_stride, width = (double)ldg_range_width(corridor[last]) + 0.5;
    const Corner landing[] = {{-0.5, -top}, {width, -top}, {width, top}, {-0.5, top}};
    momentum->origin = corridor[last].left;
    momentum->last = last;
    momentum->corners->len = momentum->firsts->len = momentum->set->len = 0;
    g_array_append_vals(momentum->set, landing, G_N_ELEMENTS(landing));
    if (room)
        clip_to_ground(momentum, *room, 1);

    g_array_append_val(momentum->firsts, momentum->corners->len);
    for (int32_t tick = last; momentum->set->len > 2; tick--) {
        Corner *set = corners_of(momentum->set);
        for (guint i = 0; i < momentum->set->len; i++)
            set[i].x -= set[i].speed;
        g_array_append_vals(momentum->corners, set, momentum->set->len);
        g_array_append_val(momentum->firsts, momentum->corners->len);
        momentum->work += 1 + momentum->set->len / 16;
        if (tick == now + 1)
            return true;
        widen(momentum, mover->air_rate ? per_tick(mover->air_rate) : 2 * top);
        clip_to(momentum, corridor[tick - 1]);
    }
    return false;
}

static Extent find_places(const Corner *set, guint count)
{
    Extent places = {HUGE_VAL, -HUGE_VAL};
    for (guint i = 0; i < count; i++)
        places = (Extent){MIN(places.least, set[i].x), MAX(places.most, set[i].x)};
    return places;
}

/* At `x`, or as near to it as the set comes. */
static Extent find_speeds(const Corner *set, guint count, double x)
{
    Extent places = find_places(set, count), speeds = {HUGE_VAL, -HUGE_VAL};
    x = CLAMP(x, places.least, places.most);
    for (guint i = 0; i < count; i++) {
        Corner a = set[i], b = set[i + 1 < count ? i + 1 : 0];
        if (x < MIN(a.x, b.x) || x > MAX(a.x, b.x))
            continue;
        double speed =
            a.x == b.x ? a.speed : a.speed + (b.speed - a.speed) * (x - a.x) / (b.x - a.x);
        speeds = (Extent){MIN(speeds.least, speed), MAX(speeds.most, speed)};
    }
    return speeds;
}

static LdgFixed nearest_within(Extent extent, double value, double most_spare)
{
    double spare = MIN((extent.most - extent.least) / 4, most_spare);
    return (LdgFixed)lround(CLAMP(value, extent.least + spare, extent.most - spare));
}

bool ldg_momentum_choose_takeoff(LdgMomentum *momentum, LdgRange from, const LdgRange *runway,
                                 LdgFixed *x, LdgFixed *move)
{
    clip_to(momentum, from);
    if (runway)
        clip_to_ground(momentum, *runway, -1);
    const Corner *set = corners_of(momentum->set);
    guint count = momentum->set->len;
    if (count < 3)
        return false;
    double stride = momentum->mover->run_stride;
    LdgFixed place = nearest_within(find_places(set, count), (double)*x - momentum->origin, stride);
    *x = ldg_clamp((int64_t)momentum->origin + place, from.left, from.right);
    *move = nearest_within(find_speeds(set, count, place), *move, stride / 16);
    return true;
}

LdgFixed ldg_momentum_steer(const LdgMomentum *momentum, int32_t tick, const LdgBody *body,
                            int32_t rate, LdgFixed move)
{
    const guint *first = &g_array_index(momentum->firsts, guint, (guint)(momentum->last - tick));
    double x = (double)body->position.x - momentum->origin + per_tick(body->carry_x);
    Extent speeds = find_speeds(corners_of(momentum->corners) + first[0], first[1] - first[0], x);
    if (move < speeds.least)
        move = (LdgFixed)ceil(speeds.least);
    else if (move > speeds.most)
        move = (LdgFixed)floor(speeds.most);

    /* All that ask for more than a tick can give are alike, and one of them makes the fewest runs.
     */
    int64_t change = (int64_t)move * LDG_SPEED_UNIT - body->speed_x;
    return rate > 0 && ABS(change) > rate ? ldg_sign(change) * momentum->mover->run_stride : move;
}
