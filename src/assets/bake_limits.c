/* Refusing a rig that is too large, in no more time than it takes to count its keys. */
#include "baker.h"

#include "messages.h"

/* Nodes that are placed while strides and aims are measured: a few seconds' work. */
#define MOST_MEASURING (1 << 26)

/* So many curves that are read, or rows that are passed over, cost no more than one of those. */
#define LIGHT_WORK 8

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
    for (LdgRigTable table = 0; table < LDG_RIG_TABLE_COUNT; table++)
        if (complaints[table] &&
            !check_count(counts[table], ldg_rig_row_limit(table), _(complaints[table]), error))
            return false;
    return true;
}

/* Of the frame that a value of LDG_CHANNEL_FRAME shows. */
static guint count_corners(const LdgRig *rig, double value)
{
    if (!(value >= 0) || rig->frames->len == 0)
        return 0;
    const GArray *triangles =
        g_array_index(rig->frames, LdgRigFrame, (guint)MIN(value, rig->frames->len - 1)).triangles;
    return triangles ? triangles->len : 6;
}

static bool count_frames(const LdgRig *rig, uint64_t *counts, GError **error)
{
    for (guint i = 0; i < rig->frames->len; i++) {
        const LdgRigFrame *frame = &g_array_index(rig->frames, LdgRigFrame, i);
        counts[LDG_RIG_VERTICES] += frame->vertices ? frame->vertices->len : 4;
        counts[LDG_RIG_CORNERS] += count_corners(rig, i);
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

/* The most corners of the frames that a curve can come to. One that holds shows only its keys'. */
static guint find_most_corners(const LdgRig *rig, const LdgRigCurve *curve, guint of_all)
{
    guint most = 0;
    for (guint i = 0; i < curve->keys->len; i++) {
        const LdgKey *key = &g_array_index(curve->keys, LdgKey, i);
        most = MAX(most, key->ease == LDG_EASE_HOLD ? count_corners(rig, key->value) : of_all);
    }
    return most;
}

static bool check_corners_of_a_pose(const LdgRig *rig, GError **error)
{
    g_autofree guint *most = g_new0(guint, rig->nodes->len + 1);
    guint of_all = 0;
    for (guint frame = 0; frame < rig->frames->len; frame++)
        of_all = MAX(of_all, count_corners(rig, frame));
    for (guint i = 0; i < rig->clips->len; i++) {
        const GArray *curves = g_array_index(rig->clips, LdgRigClip, i).curves;
        for (guint c = 0; c < curves->len; c++) {
            const LdgRigCurve *curve = &g_array_index(curves, LdgRigCurve, c);
            guint corners =
                curve->channel == LDG_CHANNEL_FRAME ? find_most_corners(rig, curve, of_all) : 0;
            if (corners > 0)
                most[curve->node] = MAX(most[curve->node], corners);
        }
    }
    uint64_t total = 0;
    for (guint i = 0; i < rig->nodes->len; i++) {
        double frame = ldg_rig_node(rig, i)->rest[LDG_CHANNEL_FRAME];
        total += MAX(most[i], count_corners(rig, frame));
    }
    return check_count(total, LDG_MAX_BAKED_VERTICES,
                       _("too many corners of triangles in one pose"), error);
}

bool ldg_bake_check_limits(const LdgRig *rig, GError **error)
{
    uint64_t counts[LDG_RIG_TABLE_COUNT] = {
        [LDG_RIG_NODES] = rig->nodes->len,
        [LDG_RIG_FRAMES] = rig->frames->len,
        [LDG_RIG_CLIPS] = rig->clips->len,
        [LDG_RIG_AIMS] = rig->aims->len,
    };
    for (guint i = 0; i < rig->nodes->len; i++)
        counts[LDG_RIG_LIMBS] += ldg_rig_node(rig, i)->type == LDG_NODE_HANDLE;
    for (guint i = 0; i < rig->aims->len; i++)
        counts[LDG_RIG_AIM_CLIPS] += g_array_index(rig->aims, LdgRigAim, i).clips->len;
    return check_count(rig->pictures->len, LDG_MAX_BAKED_FRAMES, _("too many pictures"), error) &&
           count_frames(rig, counts, error) && count_clips(rig, counts, error) &&
           check_tables(counts, error) && check_corners_of_a_pose(rig, error);
}

/* In nodes that are placed: all of them once, and those that a limb carries again. */
static uint64_t weigh_pose(const LdgBaker *baker, uint32_t feet)
{
    const LdgNodeRow *nodes = LDG_BAKED(baker, LDG_RIG_NODES, LdgNodeRow);
    uint64_t weight = ldg_baker_count(baker, LDG_RIG_NODES);
    for (uint32_t i = 0; i < ldg_baker_count(baker, LDG_RIG_LIMBS); i++) {
        uint32_t root = ldg_limb_root(nodes, &LDG_BAKED(baker, LDG_RIG_LIMBS, LdgLimbRow)[i]);
        weight += nodes[root].end - root + feet / LIGHT_WORK;
    }
    uint64_t curves = 0, most_curves = 0;
    for (guint i = 0; i < baker->rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(baker->rig->clips, LdgRigClip, i);
        weight += clip->ambient ? clip->curves->len / LIGHT_WORK : 0;
        curves += clip->curves->len;
        most_curves = MAX(most_curves, clip->curves->len);
    }
    uint64_t cleared_deforms = curves / LIGHT_WORK / LIGHT_WORK;
    return weight + (most_curves + cleared_deforms + baker->rig->clips->len) / LIGHT_WORK;
}

bool ldg_bake_check_measuring(const LdgBaker *baker, GError **error)
{
    const LdgRig *rig = baker->rig;
    uint32_t feet = 0;
    uint64_t poses = 0;
    for (guint i = 0; i < rig->nodes->len; i++)
        feet += ldg_rig_node(rig, i)->foot != LDG_FOOT_NONE;
    for (guint i = 0; feet > 0 && i < rig->clips->len; i++)
        poses += ldg_bake_stride_steps(&g_array_index(rig->clips, LdgRigClip, i));
    for (guint i = 0; i < rig->aims->len; i++)
        poses += g_array_index(rig->aims, LdgRigAim, i).clips->len;
    if (poses * weigh_pose(baker, feet) <= MOST_MEASURING)
        return true;
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                        _("too many clips for a rig with so many nodes and handles"));
    return false;
}
