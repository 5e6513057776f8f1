/* Refusing a rig that is too large, in no more time than it takes to count its keys. */
#include "baker.h"

#include "messages.h"

/* Nodes that are placed while strides and aims are measured: a few seconds' work. */
#define MOST_MEASURING (1 << 28)

static bool check_count(uint64_t count, uint64_t limit, const char *what, GError **error)
{
    if (count <= limit)
        return true;
    g_autofree char *has = g_strdup_printf("%" G_GUINT64_FORMAT, count);
    /* Translators: "too many nodes: 5000, and the limit is 4096". */
    g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, _("%s: %s, and the limit is %u"), what, has,
                (unsigned)limit);
    return false;
}

static bool check_tables(const uint64_t *counts, GError **error)
{
    static const char *const complaints[LDG_RIG_TABLE_COUNT] = {
        [LDG_RIG_NODES] = N_("too many nodes"),
        [LDG_RIG_LIMBS] = N_("too many handles"),
        [LDG_RIG_FRAMES] = N_("too many frames"),
        [LDG_RIG_VERTICES] = N_("too many vertices"),
        [LDG_RIG_CORNERS] = N_("too many corners of triangles"),
        [LDG_RIG_WEIGHTS] = N_("too many weights"),
        [LDG_RIG_CLIPS] = N_("too many clips"),
        [LDG_RIG_TRACKS] = N_("too many curves"),
        [LDG_RIG_SAMPLES] = N_("the curves are too long to bake, in samples"),
        [LDG_RIG_KEYS] = N_("the curves are too long to bake, in keys"),
        [LDG_RIG_EVENTS] = N_("too many events"),
        [LDG_RIG_AIMS] = N_("too many aims"),
        [LDG_RIG_AIM_CLIPS] = N_("too many clips in aims"),
    };
    for (int table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        if (complaints[table] &&
            !check_count(counts[table], ldg_rig_row_limit(table), _(complaints[table]), error))
            return false;
    return true;
}

static bool count_frames(const LdgRig *rig, uint64_t *counts, GError **error)
{
    for (guint i = 0; i < rig->frames->len; i++) {
        const LdgRigFrame *frame = &g_array_index(rig->frames, LdgRigFrame, i);
        counts[LDG_RIG_VERTICES] += frame->vertices ? frame->vertices->len : 4;
        counts[LDG_RIG_CORNERS] += frame->triangles ? frame->triangles->len : 6;
        counts[LDG_RIG_WEIGHTS] += frame->weights ? frame->weights->len : 0;
        for (guint v = 0; frame->vertices && v < frame->vertices->len; v++)
            if (!check_count(g_array_index(frame->vertices, LdgRigVertex, v).weight_count,
                             LDG_MAX_BAKED_WEIGHTS, _("too many weights on one vertex"), error))
                return false;
    }
    return true;
}

static bool count_clips(const LdgRig *rig, uint64_t *counts, GError **error)
{
    const int longest = LDG_MAX_BAKED_DURATION / LDG_SECOND;
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        if (!(clip->duration >= 0 && clip->duration <= longest)) {
            g_set_error(error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                        _("the clip \"%s\" lasts %g seconds, and the limit is %d"), clip->name,
                        clip->duration, longest);
            return false;
        }
        ldg_bake_count_clip(clip, counts);
    }
    return true;
}

static bool check_measuring(const LdgRig *rig, const uint64_t *counts, bool has_feet,
                            GError **error)
{
    uint64_t pose = counts[LDG_RIG_NODES] * (2 + counts[LDG_RIG_LIMBS] / 4), ambient = 0;
    uint64_t poses = counts[LDG_RIG_AIM_CLIPS], reads = 0, most_curves = 0;
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        uint64_t steps = has_feet ? ldg_bake_stride_steps(clip) : 0;
        poses += steps;
        reads += steps * clip->curves->len;
        ambient += clip->ambient ? clip->curves->len : 0;
        most_curves = MAX(most_curves, clip->curves->len);
    }
    reads += counts[LDG_RIG_AIM_CLIPS] * most_curves;
    uint64_t deforms = MIN(counts[LDG_RIG_TRACKS], counts[LDG_RIG_VERTICES]) / LDG_CHANNEL_COUNT;
    if (poses * (pose + ambient + deforms + rig->clips->len / 8) + reads <= MOST_MEASURING)
        return true;
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                        _("too many clips for a rig with so many nodes and handles"));
    return false;
}

bool ldg_bake_check_limits(const LdgRig *rig, GError **error)
{
    uint64_t counts[LDG_RIG_TABLE_COUNT] = {
        [LDG_RIG_NODES] = rig->nodes->len,
        [LDG_RIG_FRAMES] = rig->frames->len,
        [LDG_RIG_CLIPS] = rig->clips->len,
        [LDG_RIG_AIMS] = rig->aims->len,
    };
    bool has_feet = false;
    for (guint i = 0; i < rig->nodes->len; i++) {
        const LdgRigNode *node = &g_array_index(rig->nodes, LdgRigNode, i);
        counts[LDG_RIG_LIMBS] += node->type == LDG_NODE_HANDLE;
        has_feet |= node->foot != LDG_FOOT_NONE;
    }
    for (guint i = 0; i < rig->aims->len; i++)
        counts[LDG_RIG_AIM_CLIPS] += g_array_index(rig->aims, LdgRigAim, i).clips->len;
    return check_count(rig->pictures->len, LDG_MAX_BAKED_FRAMES, _("too many pictures"), error) &&
           count_frames(rig, counts, error) && count_clips(rig, counts, error) &&
           check_tables(counts, error) && check_measuring(rig, counts, has_feet, error);
}
