#include "curves.h"

#include <math.h>

#define ALIKE 1e-9

struct LdgDbCurves {
    LdgDbReader *reader;
    LdgRigClip *clip;
    GHashTable *keys; /* targets, to the keys of their curves */
};

static guint hash_target(const void *data)
{
    const LdgDbTarget *target = data;
    return (target->index * 1000003u + target->vertex) * LDG_CHANNEL_COUNT + target->channel;
}

static gboolean equal_targets(const void *one, const void *other)
{
    const LdgDbTarget *a = one, *b = other;
    return a->index == b->index && a->vertex == b->vertex && a->channel == b->channel;
}

GHashTable *ldg_db_new_target_table(void)
{
    return g_hash_table_new_full(hash_target, equal_targets, g_free, NULL);
}

LdgDbCurves *ldg_db_curves_begin(LdgDbReader *reader, LdgRigClip *clip)
{
    LdgDbCurves curves = {reader, clip, ldg_db_new_target_table()};
    return g_memdup2(&curves, sizeof curves);
}

LdgRigClip *ldg_db_curves_clip(const LdgDbCurves *curves)
{
    return curves->clip;
}

static double rest_value(const LdgDbReader *reader, LdgDbTarget target)
{
    bool is_deform = target.vertex != LDG_NO_INDEX;
    return is_deform ? 0 : ldg_db_node(reader, target.index)->rest[target.channel];
}

static LdgKey *from_end(const GArray *keys, guint back)
{
    return &g_array_index(keys, LdgKey, keys->len - 1 - back);
}

/* What was put later than `time` gives way to it. */
static void add_key(GArray *keys, double time, double value, LdgEase ease)
{
    while (keys->len && from_end(keys, 0)->time > time - LDG_RIG_INSTANT) {
        bool is_reached = keys->len > 1 && from_end(keys, 1)->ease == LDG_EASE_LINEAR;
        if (is_reached && fabs(from_end(keys, 0)->value - value) > ALIKE) {
            time = MAX(time, from_end(keys, 0)->time);
            from_end(keys, 0)->ease = LDG_EASE_HOLD;
            break;
        }
        g_array_set_size(keys, keys->len - 1);
    }
    if (keys->len && ease == LDG_EASE_HOLD && from_end(keys, 0)->ease == LDG_EASE_HOLD &&
        fabs(from_end(keys, 0)->value - value) <= ALIKE)
        return;
    LdgKey key = {.time = time, .value = value, .ease = ease};
    g_array_append_val(keys, key);
}

/* A new curve begins at rest. */
static GArray *find_keys(LdgDbCurves *curves, LdgDbTarget target)
{
    GArray *keys = g_hash_table_lookup(curves->keys, &target);
    if (keys)
        return keys;
    bool is_deform = target.vertex != LDG_NO_INDEX;
    LdgRigCurve *curve =
        ldg_rig_clip_add_curve(curves->clip, is_deform ? 0 : target.index, target.channel);
    if (is_deform) {
        curve->frame = target.index;
        curve->vertex = target.vertex;
    }
    g_hash_table_insert(curves->keys, g_memdup2(&target, sizeof target), curve->keys);
    add_key(curve->keys, 0, rest_value(curves->reader, target), LDG_EASE_HOLD);
    return curve->keys;
}

/* An easing may overshoot, but these may not. */
static double confine(LdgChannel channel, double value)
{
    return channel >= LDG_CHANNEL_RED && channel <= LDG_CHANNEL_WEIGHT ? CLAMP(value, 0, 1) : value;
}

/* A loop never shows what begins at its very end. */
static bool is_shown(const LdgRigClip *clip, double start)
{
    return !clip->loops || clip->duration == 0 || start < clip->duration - LDG_RIG_INSTANT;
}

void ldg_db_put(const LdgDbPlay *play, const LdgDbTiming *timing, LdgDbTarget target,
                const double *values, size_t stride, bool steps)
{
    if (!timing->spans->len || !ldg_db_spend(play->reader, play->animation, timing->spans->len))
        return;
    GArray *keys = find_keys(play->curves, target);
    for (guint i = 0; i < timing->spans->len; i++) {
        const LdgDbSpan *span = &g_array_index(timing->spans, LdgDbSpan, i);
        double own = values[span->key * stride];
        double rise = steps ? 0 : values[(span->key + 1) * stride] - own;
        double from = confine(target.channel, own + rise * span->from);
        double to = confine(target.channel, own + rise * span->to);
        bool moves = fabs(to - from) > ALIKE && span->end > span->start + LDG_RIG_INSTANT;
        if (!is_shown(play->curves->clip, span->start))
            break;
        add_key(keys, span->start, from, moves ? LDG_EASE_LINEAR : LDG_EASE_HOLD);
        if (moves)
            add_key(keys, span->end, to, LDG_EASE_HOLD);
    }
}

void ldg_db_put_rest(const LdgDbPlay *play, LdgDbTarget target)
{
    bool may_be_moved = g_hash_table_contains(play->curves->keys, &target) ||
                        g_hash_table_contains(play->reader->ambient, &target);
    if (ldg_db_spend(play->reader, play->animation, 1) && may_be_moved &&
        is_shown(play->curves->clip, play->start))
        add_key(find_keys(play->curves, target), play->start, rest_value(play->reader, target),
                LDG_EASE_HOLD);
}

void ldg_db_curves_finish(LdgDbCurves *curves)
{
    LdgDbReader *reader = curves->reader;
    GArray *list = curves->clip->curves;
    for (guint i = list->len; i-- > 0;) {
        const LdgRigCurve *curve = &g_array_index(list, LdgRigCurve, i);
        LdgDbTarget target = curve->frame == LDG_NO_INDEX
                                 ? ldg_db_target(curve->node, curve->channel)
                                 : (LdgDbTarget){curve->frame, curve->vertex, curve->channel};
        bool rests = curve->keys->len == 1 &&
                     fabs(from_end(curve->keys, 0)->value - rest_value(reader, target)) <= ALIKE;
        if (rests && !g_hash_table_contains(reader->ambient, &target))
            g_array_remove_index_fast(list, i);
        else if (curves->clip->ambient)
            g_hash_table_add(reader->ambient, g_memdup2(&target, sizeof target));
    }
    g_hash_table_unref(curves->keys);
    g_free(curves);
}
