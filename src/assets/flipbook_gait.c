#include "flipbook_gait.h"

#include "flipbook.h"
#include "flipbook_soles.h"
#include "footstep_marks.h"
#include "rig_check.h"

#include <math.h>

#define WORD(lower, capital)                                                                       \
    "((?<![a-zA-Z])(?i:" lower ")|" capital ")(?i:n?ing|ging|cycle)?(?![a-z])"
#define WALKS WORD("walk|move|moving|march|patrol|sneak", "Walk|Move|Moving|March|Patrol|Sneak")
#define RUNS WORD("run|sprint|jog|gallop", "Run|Sprint|Jog|Gallop")
#define NAMELESS "(^|/)row [0-9]+$"

/* How far the feet open and close, as parts of the height. */
#define CLEAR_SWING 0.2 /* less says nothing of a step's length */
#define FULL_SWING 0.4  /* less may hide one of two steps */

/* The lengths of a step, as parts of the height. At a kind's default speeds, an estimate takes 3 to
 * 6 steps in a second. */
typedef struct {
    double shuffle; /* feet that stayed planted for a shorter one would be a blur */
    double least, usual, most;
    double flight; /* how much longer a step is than the legs open */
} Gait;

static const Gait walking = {0.22, 0.4, 0.5, 0.7, 1}, running = {0.55, 0.9, 1.1, 1.7, 2};

/* The drawings that a clip repeats. */
typedef struct {
    const LdgKey *keys; /* the clip's, which may hold several cycles */
    guint key_count;
    LdgDrawing drawings[LDG_MAX_CYCLE];
    guint count;
} Cycle;

typedef struct {
    guint steps;  /* 1 or 2: a cycle may be one step, that serves for either leg */
    guint widest; /* the drawing whose feet are furthest apart */
    double swing; /* by how much they open and close; 0 if that is not clear */
} Legs;

static bool repeats_after(const Cycle *cycle, guint count)
{
    for (guint i = count; i < cycle->key_count; i++)
        if (cycle->keys[i].value != cycle->keys[i - count].value)
            return false;
    return cycle->key_count % count == 0;
}

/* False if the clip is not a few drawings in turn. */
static bool find_cycle(const LdgRigClip *clip, Cycle *cycle)
{
    cycle->keys = NULL;
    for (guint i = 0; i < clip->curves->len; i++) {
        const LdgRigCurve *curve = &g_array_index(clip->curves, LdgRigCurve, i);
        if (curve->node == LDG_FLIPBOOK_QUAD && curve->channel == LDG_CHANNEL_FRAME) {
            cycle->keys = &g_array_index(curve->keys, LdgKey, 0);
            cycle->key_count = curve->keys->len;
        }
    }
    if (!cycle->keys)
        return false;
    cycle->count = 1;
    while (cycle->count <= LDG_MAX_CYCLE && !repeats_after(cycle, cycle->count))
        cycle->count++;
    if (cycle->count < 2 || cycle->count > LDG_MAX_CYCLE || clip->duration <= 0)
        return false;
    for (guint i = 0; i < cycle->count; i++) {
        if (cycle->keys[i].value < 0)
            return false;
        double end = i + 1 < cycle->key_count ? cycle->keys[i + 1].time : clip->duration;
        cycle->drawings[i] =
            (LdgDrawing){(uint32_t)cycle->keys[i].value, end - cycle->keys[i].time};
    }
    return true;
}

/* How often the feet open wide after they have closed, going round from the widest. */
static guint count_openings(const double *spreads, guint count, Legs legs)
{
    guint openings = 0;
    bool is_closed = false;
    for (guint i = 1; i <= count; i++) {
        double closure = (spreads[legs.widest] - spreads[(legs.widest + i) % count]) / legs.swing;
        openings += is_closed && closure < 0.45;
        is_closed = closure > (is_closed ? 0.45 : 0.7);
    }
    return openings;
}

static Legs watch_legs(LdgInkMeter *meter, const Cycle *cycle, double height)
{
    double spreads[LDG_MAX_CYCLE] = {0}, least = G_MAXDOUBLE;
    Legs legs = {.steps = cycle->count == 2 ? 1 : 2};
    for (guint i = 0; i < cycle->count; i++) {
        spreads[i] = ldg_ink_measure(meter, cycle->drawings[i].frame).spread;
        legs.widest = spreads[i] > spreads[legs.widest] ? i : legs.widest;
        least = fmin(least, spreads[i]);
    }
    double swing = spreads[legs.widest] - least;
    legs.swing = swing >= CLEAR_SWING * height ? swing : 0;
    if (swing >= FULL_SWING * height && count_openings(spreads, cycle->count, legs) == 1)
        legs.steps = 1;
    return legs;
}

static double estimate_step(Legs legs, const Gait *gait, double height)
{
    return legs.swing > 0
               ? CLAMP(legs.swing * gait->flight, gait->least * height, gait->most * height)
               : gait->usual * height;
}

/* A foot lands where the feet are furthest apart, and the other half a cycle later. */
static bool lands_at(const Cycle *cycle, Legs legs, guint key)
{
    guint drawing = key % cycle->count;
    return drawing == legs.widest ||
           drawing == (legs.widest + cycle->count / legs.steps) % cycle->count;
}

static void add_footsteps(LdgRigClip *clip, const Cycle *cycle, Legs legs)
{
    for (guint i = 0; i < clip->events->len; i++)
        if (g_str_equal(g_array_index(clip->events, LdgRigEvent, i).name, LDG_FOOTSTEP))
            return;
    guint taken = 0;
    for (guint i = 0; i < cycle->key_count; i++)
        if (lands_at(cycle, legs, i))
            ldg_rig_clip_add_event(clip, cycle->keys[i].time, LDG_FOOTSTEP,
                                   taken++ % 2 ? "right" : "left", LDG_NO_INDEX);
}

static const Gait *find_gait(const char *name)
{
    if (g_regex_match_simple(RUNS, name, 0, 0))
        return &running;
    return g_regex_match_simple(WALKS, name, 0, 0) ? &walking : NULL;
}

/* A clip whose name says nothing is a walk only if its feet show it. */
static void guess_gait(const LdgRig *rig, LdgInkMeter *meter, LdgRigClip *clip, bool needs_stride)
{
    const Gait *gait = find_gait(clip->name);
    Cycle cycle;
    if (!(gait || rig->clips->len == 1 || g_regex_match_simple(NAMELESS, clip->name, 0, 0)) ||
        !find_cycle(clip, &cycle))
        return;
    double stride = ldg_follow_soles(meter, cycle.drawings, cycle.count, rig->height);
    bool is_followed = stride >= 2 * (gait ? gait : &walking)->shuffle * rig->height;
    if (!is_followed && !gait)
        return;
    Legs legs = watch_legs(meter, &cycle, rig->height);
    if (!is_followed)
        stride = legs.steps * estimate_step(legs, gait, rig->height);
    guint cycles = cycle.key_count / cycle.count;
    if (needs_stride)
        clip->stride = fmin(stride * cycles, LDG_MAX_RIG_LENGTH);
    add_footsteps(clip, &cycle, legs);
}

LdgFootstepMarks ldg_flipbook_find_footfalls(const LdgRig *rig, const LdgRigClip *clip)
{
    LdgFootstepMarks marks = {0};
    Cycle cycle;
    if (rig->height <= 0 || !find_cycle(clip, &cycle))
        return marks;
    g_autoptr(LdgInkMeter) meter = ldg_ink_meter_new(rig);
    Legs legs = watch_legs(meter, &cycle, rig->height);
    for (guint i = 0, taken = 0; i < cycle.key_count; i++)
        if (lands_at(&cycle, legs, i))
            ldg_marks_add(&marks, taken++ % 2 ? LDG_SIDE_RIGHT : LDG_SIDE_LEFT,
                          (LdgScale)ceil(
                              fmin(cycle.keys[i].time / clip->duration, 1) * LDG_SCALE_ONE - 1e-6));
    return marks;
}

static bool has_jointed_feet(const LdgRig *rig)
{
    for (guint i = 0; i < rig->nodes->len; i++)
        if (ldg_rig_node(rig, i)->foot != LDG_FOOT_NONE)
            return true;
    return false;
}

void ldg_flipbook_guess_gaits(LdgRig *rig)
{
    g_autoptr(LdgInkMeter) meter = ldg_ink_meter_new(rig);
    bool is_jointed = has_jointed_feet(rig);
    for (guint i = 0; rig->height > 0 && i < rig->clips->len; i++) {
        LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        guess_gait(rig, meter, clip, clip->stride == 0 && !is_jointed);
    }
}
