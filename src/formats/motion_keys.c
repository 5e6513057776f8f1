#include "motion_keys.h"

#include "sequence.h"

#include <math.h>

uint32_t ldg_motion_ticks(const LdgSequence *sequence)
{
    int32_t period = ldg_sequence_period(sequence);
    return (uint32_t)ldg_max(
        period ? period : sequence->ticks - ldg_seconds_to_ticks(sequence->offset) + 1, 1);
}

static int compare_ticks(const void *a, const void *b)
{
    return ldg_sign((int64_t) * (const uint32_t *)a - *(const uint32_t *)b);
}

/* The game's ticks at and beside the one at which it is so far into its period. */
static void add_corner(GArray *ticks, const LdgSequence *sequence, int64_t phase)
{
    int64_t period = ldg_sequence_period(sequence);
    for (int64_t near = phase - 1; near <= phase + 1; near++) {
        int64_t tick = near - ldg_seconds_to_ticks(sequence->offset);
        tick = period ? (tick % period + period) % period : tick;
        if (tick >= 0 && tick < ldg_motion_ticks(sequence))
            g_array_append_vals(ticks, &(uint32_t){(uint32_t)tick}, 1);
    }
}

/* In order, each once. Between two of them no step starts or ends, and nothing leaps. */
static GArray *list_corners(const LdgSequence *sequence)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(list, (uint32_t[]){0, ldg_motion_ticks(sequence)}, 2);
    for (uint32_t i = 0; i < 2 * sequence->step_count; i++) {
        const LdgSequenceStep *step = &sequence->steps[i / 2];
        int32_t time = step->start + (i % 2 ? step->ticks : 0);
        add_corner(list, sequence, time);
        if (sequence->play == LDG_PLAY_BACK_AND_FORTH)
            add_corner(list, sequence, -time);
    }
    g_array_sort(list, compare_ticks);
    uint32_t *ticks = (uint32_t *)list->data, count = 1;
    for (guint i = 1; i < list->len; i++)
        if (ticks[i] != ticks[count - 1])
            ticks[count++] = ticks[i];
    return g_array_set_size(list, count);
}

typedef struct {
    const LdgSequence *sequence;
    double radius; /* from its pivot to its furthest part */
    LdgFixed tolerance;
    GArray *keys;
} Sampler;

static LdgMotionKey key_at(const Sampler *sampler, uint32_t tick)
{
    return (LdgMotionKey){tick, ldg_sequence_progress(sampler->sequence, tick)};
}

static double stray(int32_t from, int32_t to, int32_t value, double part)
{
    return fabs(from + ((double)to - from) * part - value);
}

static bool lies_between(const Sampler *sampler, LdgMotionKey from, LdgMotionKey to,
                         LdgMotionKey key)
{
    const LdgTransform *a = &from.progress, *b = &to.progress, *c = &key.progress;
    double part = (double)(key.tick - from.tick) / (to.tick - from.tick);
    double scale = fmax(stray(a->scale_x, b->scale_x, c->scale_x, part),
                        stray(a->scale_y, b->scale_y, c->scale_y, part));
    double turn = stray(a->rotation, b->rotation, c->rotation, part);
    /* One unit of each is lost to rounding. */
    double share =
        fmax(scale - 1, 0) / LDG_SCALE_ONE + fmax(turn - 1, 0) * G_PI / (180 * LDG_DEGREE);
    return hypot(stray(a->position.x, b->position.x, c->position.x, part),
                 stray(a->position.y, b->position.y, c->position.y, part)) +
               share * sampler->radius <=
           sampler->tolerance;
}

/* Adds those after `from`. An easing in and out meets the straight way in its middle, so the
 * quarters are looked at too. */
static void add_keys(Sampler *sampler, LdgMotionKey from, LdgMotionKey to)
{
    uint32_t ticks = to.tick - from.tick;
    bool is_straight = true;
    for (uint32_t quarter = 1; is_straight && ticks > 1 && quarter < 4; quarter++)
        is_straight =
            lies_between(sampler, from, to, key_at(sampler, from.tick + (ticks * quarter + 2) / 4));
    if (!is_straight) {
        LdgMotionKey middle = key_at(sampler, from.tick + ticks / 2);
        add_keys(sampler, from, middle);
        add_keys(sampler, middle, to);
        return;
    }
    g_array_append_val(sampler->keys, to);
}

/* Leaves out those that lie exactly on the way between their neighbours. */
static void drop_idle_keys(Sampler *sampler)
{
    LdgMotionKey *keys = (LdgMotionKey *)sampler->keys->data;
    guint count = 1;
    sampler->tolerance = 0;
    for (guint i = 1; i < sampler->keys->len; i++)
        if (i + 1 == sampler->keys->len ||
            !lies_between(sampler, keys[count - 1], keys[i + 1], keys[i]))
            keys[count++] = keys[i];
    g_array_set_size(sampler->keys, count);
}

GArray *ldg_motion_keys(const LdgSequence *sequence, LdgFixed tolerance)
{
    LdgBox box = ldg_box_union(sequence->bounds, ldg_box_between(sequence->pivot, sequence->pivot));
    Sampler sampler = {sequence, hypot((double)box.right - box.left, (double)box.bottom - box.top),
                       tolerance, g_array_new(FALSE, FALSE, sizeof(LdgMotionKey))};
    g_autoptr(GArray) corners = list_corners(sequence);
    LdgMotionKey last = key_at(&sampler, 0);
    g_array_append_val(sampler.keys, last);
    for (guint i = 1; i < corners->len; i++) {
        LdgMotionKey next = key_at(&sampler, g_array_index(corners, uint32_t, i));
        add_keys(&sampler, last, next);
        last = next;
    }
    drop_idle_keys(&sampler);
    return sampler.keys;
}

GArray *ldg_motion_endings(const LdgSequence *sequence)
{
    GArray *endings = g_array_new(FALSE, FALSE, sizeof(LdgStepEnding));
    g_autoptr(GArray) corners = list_corners(sequence);
    for (guint i = 0; i + 1 < corners->len; i++) {
        LdgStepEnding ending = {g_array_index(corners, uint32_t, i), NULL};
        for (uint32_t cursor = 0;
             (ending.step = ldg_sequence_next_ending(sequence, ending.tick, &cursor));)
            g_array_append_val(endings, ending);
    }
    return endings;
}
