#include "rig_curve.h"

#include <math.h>

#define BISECTIONS 40

typedef struct {
    const LdgKey *keys;
    int count;
    double period; /* 0 if it does not loop */
} Track;

static Track track_of(const LdgRigClip *clip, const LdgRigCurve *curve)
{
    return (Track){&g_array_index(curve->keys, LdgKey, 0), (int)curve->keys->len,
                   clip->loops ? clip->duration : 0};
}

/* In a loop, the numbers go on into the rounds before and after. */
static bool has_key(Track track, int index)
{
    return track.period > 0 || (index >= 0 && index < track.count);
}

static LdgKey key_at(Track track, int index)
{
    int own = (index % track.count + track.count) % track.count;
    int rounds = (index - own) / track.count;
    LdgKey key = track.keys[own];
    key.time += rounds * track.period;
    return key;
}

/* The way from a key to the next. */
typedef struct {
    double span, slope; /* a span of 0 is a jump */
    LdgEase ease;
} Stretch;

/* Before the first key and after the last, a curve holds. */
static Stretch stretch_from(Track track, int index)
{
    if (!has_key(track, index) || !has_key(track, index + 1))
        return (Stretch){.span = 0, .slope = 0, .ease = LDG_EASE_HOLD};
    LdgKey from = key_at(track, index), to = key_at(track, index + 1);
    double span = to.time - from.time;
    if (span < LDG_RIG_INSTANT)
        return (Stretch){.span = 0, .slope = 0, .ease = LDG_EASE_SMOOTH};
    return (Stretch){span, (to.value - from.value) / span, from.ease};
}

/* A loop's last key often repeats its first, and then the two count as one. */
static Stretch stretch_beside(Track track, int index, int side)
{
    int from = side < 0 ? index - 1 : index;
    Stretch stretch = stretch_from(track, from);
    bool repeats = stretch.span == 0 && stretch.ease != LDG_EASE_HOLD &&
                   key_at(track, from).value == key_at(track, from + 1).value;
    return repeats ? stretch_from(track, from + side) : stretch;
}

/* Fritsch and Carlson's limit, at which a smooth stretch still stays between its keys. */
static double limit_slope(double slope, Stretch stretch)
{
    return stretch.span > 0 ? copysign(fmin(fabs(slope), 3 * fabs(stretch.slope)), slope) : slope;
}

/* The speed of a linear stretch is kept even against the way that the curve goes next, so that a
 * foot follows through as it lifts. The limit keeps that to under a third of the way. */
static double find_slope(Stretch before, Stretch after)
{
    if (before.ease == LDG_EASE_HOLD || after.ease == LDG_EASE_HOLD)
        return 0;
    if (before.ease == LDG_EASE_LINEAR || after.span == 0)
        return limit_slope(before.slope, after);
    if (after.ease == LDG_EASE_LINEAR || before.span == 0)
        return limit_slope(after.slope, before);
    if (before.slope * after.slope <= 0)
        return 0;
    double mean =
        (before.slope * after.span + after.slope * before.span) / (before.span + after.span);
    return limit_slope(limit_slope(mean, before), after);
}

static LdgKey smooth_key(Track track, int index)
{
    Stretch before = stretch_beside(track, index, -1), after = stretch_beside(track, index, 1);
    double slope = find_slope(before, after);
    LdgKey key = key_at(track, index);
    key.in_time = -before.span / 3;
    key.in_value = key.in_time * slope;
    key.out_time = after.span / 3;
    key.out_value = key.out_time * slope;
    return key;
}

LdgKey ldg_rig_curve_smooth_key(const LdgRigClip *clip, const LdgRigCurve *curve, guint index)
{
    return smooth_key(track_of(clip, curve), (int)index);
}

static double cubic(double a, double b, double c, double d, double t)
{
    double s = 1 - t;
    return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

/* Handles that stay within the stretch's time cannot make it run backwards. */
static double follow_bezier(LdgKey from, LdgKey to, double time)
{
    double span = to.time - from.time, low = 0, high = 1;
    double leaves = CLAMP(from.out_time, 0, span), arrives = span + CLAMP(to.in_time, -span, 0);
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(cubic(0, leaves, arrives, span, middle) < time - from.time ? &low : &high) = middle;
    }
    double rise = to.value - from.value;
    return from.value + cubic(0, from.out_value, rise + to.in_value, rise, (low + high) / 2);
}

static double follow_smooth(LdgKey from, LdgKey to, double time)
{
    double rise = to.value - from.value, part = (time - from.time) / (to.time - from.time);
    return from.value + cubic(0, from.out_value, rise + to.in_value, rise, part);
}

/* The last key that is no later than `time`, or -1. */
static int find_key(Track track, double time)
{
    int low = 0, high = track.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (track.keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

static double value_after_key(Track track, int index, double time)
{
    if (!has_key(track, index))
        return track.keys[0].value;
    LdgKey from = key_at(track, index), to = key_at(track, index + 1);
    if (!has_key(track, index + 1) || from.ease == LDG_EASE_HOLD ||
        time <= from.time + LDG_RIG_INSTANT)
        return from.value;
    if (time >= to.time - LDG_RIG_INSTANT)
        return to.value;
    if (from.ease == LDG_EASE_BEZIER)
        return follow_bezier(from, to, time);
    if (from.ease == LDG_EASE_SMOOTH)
        return follow_smooth(smooth_key(track, index), smooth_key(track, index + 1), time);
    return from.value + (to.value - from.value) * (time - from.time) / (to.time - from.time);
}

double ldg_rig_curve_value(const LdgRigClip *clip, const LdgRigCurve *curve, double time)
{
    Track track = track_of(clip, curve);
    return value_after_key(track, find_key(track, time + LDG_RIG_INSTANT), time);
}

double ldg_rig_curve_value_before(const LdgRigClip *clip, const LdgRigCurve *curve, double time)
{
    Track track = track_of(clip, curve);
    if (time < LDG_RIG_INSTANT && track.period > 0)
        time = track.period;
    return value_after_key(track, find_key(track, time - LDG_RIG_INSTANT), time);
}
