#include "rig_check.h"

#include "messages.h"
#include "wording.h"

#include <math.h>

#define MOST_NAMED_IN_CYCLE 8

/* `sort` is as our text form spells it, such as "nodes". */
static bool blame(GError **error, const char *sort, const char *name)
{
    g_autofree char *shown = ldg_excerpt(name ? name : "");
    g_prefix_error(error, "%s.%s: ", sort, shown);
    return false;
}

/* False for what is not a number. */
static bool is_length(double value)
{
    return fabs(value) <= LDG_MAX_RIG_LENGTH;
}

static bool is_time(double value)
{
    return fabs(value) <= LDG_MAX_RIG_SECONDS;
}

static bool refuse_range(GError **error)
{
    return ldg_refuse(error, _("it has a number that is out of range"));
}

static bool check_count(size_t count, size_t limit, const char *what, GError **error)
{
    return count <= limit ||
           /* Translators: such as "it has 5000 nodes; the limit is 4096". */
           ldg_refuse(error, _("it has %zu %s; the limit is %zu"), count, what, limit);
}

static bool check_value(const LdgRig *rig, LdgChannel channel, double value, GError **error)
{
    if (!(fabs(value) * ldg_channel_unit(channel) <= LDG_MAX_BAKED_VALUE))
        return refuse_range(error);
    if (channel == LDG_CHANNEL_FRAME && (value < -1 || value >= rig->frames->len))
        return ldg_refuse(error, _("it shows a frame that does not exist"));
    return true;
}

/* Every sort that has names begins with its name. */
static bool check_names(const GArray *list, const char *sort, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t size = g_array_get_element_size((GArray *)list);
    for (guint i = 0; i < list->len; i++) {
        char *name = *(char **)(void *)(list->data + i * size);
        if (!name || !g_hash_table_add(seen, name)) {
            ldg_refuse(error, _("it needs a name of its own"));
            return blame(error, sort, name);
        }
    }
    return true;
}

/* ---- Nodes ---- */

static bool check_limb(const LdgRig *rig, const LdgRigNode *handle, GError **error)
{
    if (handle->limb >= rig->nodes->len || ldg_rig_node(rig, handle->limb)->type != LDG_NODE_JOINT)
        return ldg_refuse(error, _("its limb has to be a joint"));
    if (handle->chain != 1 && handle->chain != 2)
        return ldg_refuse(error, _("its chain has to be 1 or 2"));
    if (handle->chain == 2 && ldg_rig_node(rig, handle->limb)->parent == LDG_NO_INDEX)
        return ldg_refuse(error, _("its limb has no parent to turn; give it a chain of 1"));
    return true;
}

static bool refuse_cycle(const LdgRig *rig, uint32_t start, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t at = start;
    for (int count = 0; count == 0 || at != start; count++, at = ldg_rig_node(rig, at)->parent) {
        g_autofree char *name = ldg_excerpt(ldg_rig_node(rig, at)->name);
        if (count <= MOST_NAMED_IN_CYCLE)
            g_string_append_printf(names, "%s → ", count < MOST_NAMED_IN_CYCLE ? name : "…");
    }
    g_autofree char *first = ldg_excerpt(ldg_rig_node(rig, start)->name);
    ldg_refuse(error, _("its parents form a cycle: %s%s"), names->str, first);
    return blame(error, "nodes", ldg_rig_node(rig, start)->name);
}

/* Each climb marks the nodes that it passes, and ends at one that has a mark. */
static bool check_for_cycles(const LdgRig *rig, GError **error)
{
    g_autofree uint32_t *marks = g_new0(uint32_t, rig->nodes->len);
    for (uint32_t i = 0; i < rig->nodes->len; i++) {
        uint32_t at = i;
        for (; at != LDG_NO_INDEX && !marks[at]; at = ldg_rig_node(rig, at)->parent)
            marks[at] = i + 1;
        if (at != LDG_NO_INDEX && marks[at] == i + 1)
            return refuse_cycle(rig, at, error);
    }
    return true;
}

static bool check_links(const LdgRig *rig, const LdgRigNode *node, GError **error)
{
    if (node->parent != LDG_NO_INDEX && node->parent >= rig->nodes->len)
        return ldg_refuse(error, _("its parent does not exist"));
    return node->type != LDG_NODE_HANDLE || check_limb(rig, node, error);
}

bool ldg_rig_check_nodes(const LdgRig *rig, GError **error)
{
    if (!check_count(rig->nodes->len, LDG_MAX_BAKED_NODES, _("nodes"), error) ||
        !check_names(rig->nodes, "nodes", error))
        return false;
    size_t handles = 0;
    for (guint i = 0; i < rig->nodes->len; i++) {
        if (!check_links(rig, ldg_rig_node(rig, i), error))
            return blame(error, "nodes", ldg_rig_node(rig, i)->name);
        handles += ldg_rig_node(rig, i)->type == LDG_NODE_HANDLE;
    }
    return check_count(handles, LDG_MAX_BAKED_LIMBS, _("handles"), error) &&
           check_for_cycles(rig, error);
}

static bool check_rest(const LdgRig *rig, const LdgRigNode *node, GError **error)
{
    for (int channel = 0; channel < LDG_CHANNEL_COUNT; channel++)
        if (!check_value(rig, (LdgChannel)channel, node->rest[channel], error))
            return false;
    return is_length(node->length) || refuse_range(error);
}

/* ---- Frames ---- */

static bool check_weights(const LdgRig *rig, const GArray *weights, GError **error)
{
    for (guint i = 0; weights && i < weights->len; i++) {
        const LdgRigWeight *weight = &g_array_index(weights, LdgRigWeight, i);
        if (weight->node >= rig->nodes->len)
            return ldg_refuse(error, _("it refers to a node that does not exist"));
        if (!is_length(weight->x) || !is_length(weight->y) || !is_length(weight->weight))
            return refuse_range(error);
    }
    return true;
}

static bool check_mesh(const LdgRig *rig, const LdgRigFrame *frame, GError **error)
{
    size_t weights = 0;
    for (guint i = 0; i < frame->vertices->len; i++) {
        const LdgRigVertex *vertex = &g_array_index(frame->vertices, LdgRigVertex, i);
        if (!is_length(vertex->x) || !is_length(vertex->y) || !is_length(vertex->u) ||
            !is_length(vertex->v))
            return refuse_range(error);
        if (!check_count(vertex->weight_count, LDG_MAX_BAKED_WEIGHTS, _("weights on one vertex"),
                         error))
            return false;
        weights += vertex->weight_count;
    }
    if (weights != (frame->weights ? frame->weights->len : 0))
        return ldg_refuse(error, _("its weights do not match its vertices"));
    bool is_sound = frame->triangles && frame->triangles->len % 3 == 0;
    for (guint i = 0; is_sound && i < frame->triangles->len; i++)
        is_sound = g_array_index(frame->triangles, uint32_t, i) < frame->vertices->len;
    if (!is_sound)
        return ldg_refuse(error, _("its triangles do not match its vertices"));
    return check_weights(rig, frame->weights, error);
}

static bool check_frame(const LdgRig *rig, const LdgRigFrame *frame, GError **error)
{
    const double lengths[] = {frame->x,          frame->y,          frame->width,   frame->height,
                              frame->left,       frame->top,        frame->pivot_x, frame->pivot_y,
                              frame->full_width, frame->full_height};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (!is_length(lengths[i]))
            return refuse_range(error);
    if (frame->picture != LDG_NO_INDEX && frame->picture >= rig->pictures->len)
        return ldg_refuse(error, _("its picture does not exist"));
    return !frame->vertices || check_mesh(rig, frame, error);
}

static bool check_frames(const LdgRig *rig, GError **error)
{
    size_t vertices = 0;
    for (guint i = 0; i < rig->frames->len; i++) {
        const LdgRigFrame *frame = &g_array_index(rig->frames, LdgRigFrame, i);
        if (!check_frame(rig, frame, error))
            return blame(error, "frames", frame->name);
        vertices += frame->vertices ? frame->vertices->len : 0;
    }
    return check_count(rig->frames->len, LDG_MAX_BAKED_FRAMES, _("frames"), error) &&
           check_count(vertices, LDG_MAX_BAKED_VERTICES, _("vertices"), error);
}

/* ---- Clips and aims ---- */

static bool has_target(const LdgRig *rig, const LdgRigCurve *curve)
{
    if (curve->frame == LDG_NO_INDEX)
        return curve->node < rig->nodes->len && curve->channel < LDG_CHANNEL_COUNT;
    if (curve->frame >= rig->frames->len || curve->channel > LDG_CHANNEL_Y)
        return false;
    const GArray *vertices = g_array_index(rig->frames, LdgRigFrame, curve->frame).vertices;
    return vertices && curve->vertex < vertices->len;
}

static bool check_curve(const LdgRig *rig, const LdgRigCurve *curve, GError **error)
{
    if (!has_target(rig, curve) || curve->keys->len == 0)
        return ldg_refuse(error, _("it has a curve that moves nothing"));
    for (guint i = 0; i < curve->keys->len; i++) {
        const LdgKey *key = &g_array_index(curve->keys, LdgKey, i);
        if (!check_value(rig, curve->channel, key->value, error))
            return false;
        if (!isfinite(key->time + key->in_time + key->out_time + key->in_value + key->out_value))
            return refuse_range(error);
        if (i > 0 && key->time < key[-1].time - LDG_RIG_INSTANT)
            return ldg_refuse(error, _("it has keys that are not in order of time"));
    }
    return true;
}

static bool check_clip(const LdgRig *rig, const LdgRigClip *clip, GError **error)
{
    if (clip->duration > LDG_MAX_RIG_SECONDS)
        return ldg_refuse(error, _("it lasts %g seconds; the limit is %g"), clip->duration,
                          LDG_MAX_RIG_SECONDS);
    if (!(clip->duration >= 0 && clip->rate > 0 && clip->rate <= LDG_MAX_RIG_RATE) ||
        !is_length(clip->stride))
        return refuse_range(error);
    for (guint i = 0; i < clip->curves->len; i++)
        if (!check_curve(rig, &g_array_index(clip->curves, LdgRigCurve, i), error))
            return false;
    for (guint i = 0; i < clip->events->len; i++) {
        const LdgRigEvent *event = &g_array_index(clip->events, LdgRigEvent, i);
        if (event->node != LDG_NO_INDEX && event->node >= rig->nodes->len)
            return ldg_refuse(error, _("it refers to a node that does not exist"));
        if (!is_time(event->time))
            return refuse_range(error);
    }
    return true;
}

static bool check_clips(const LdgRig *rig, GError **error)
{
    size_t keys = 0;
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        if (!check_clip(rig, clip, error))
            return blame(error, "clips", clip->name);
        for (guint k = 0; k < clip->curves->len; k++)
            keys += g_array_index(clip->curves, LdgRigCurve, k).keys->len;
    }
    return check_count(rig->clips->len, LDG_MAX_BAKED_CLIPS, _("clips"), error) &&
           check_count(keys, LDG_MAX_RIG_KEYS, _("keys"), error) &&
           check_names(rig->clips, "clips", error);
}

static bool check_aim(const LdgRig *rig, const LdgRigAim *aim, GError **error)
{
    if (aim->node >= rig->nodes->len)
        return ldg_refuse(error, _("it refers to a node that does not exist"));
    if (!(aim->least >= -180 && aim->most <= 180 && aim->most - aim->least >= 1))
        return ldg_refuse(error, _("\"most\" has to be at least a degree above \"least\", and both "
                                   "from -180 to 180"));
    if (aim->clips->len < 2)
        return ldg_refuse(error, _("it needs two clips or more"));
    for (guint i = 0; i < aim->clips->len; i++)
        if (g_array_index(aim->clips, uint32_t, i) >= rig->clips->len)
            return ldg_refuse(error, _("it refers to a clip that does not exist"));
    return true;
}

bool ldg_rig_check(const LdgRig *rig, GError **error)
{
    if (!is_length(rig->origin_x) || !is_length(rig->origin_y) || !is_length(rig->height))
        return refuse_range(error);
    if (!ldg_rig_check_nodes(rig, error) || !check_frames(rig, error) || !check_clips(rig, error))
        return false;
    for (guint i = 0; i < rig->nodes->len; i++)
        if (!check_rest(rig, ldg_rig_node(rig, i), error))
            return blame(error, "nodes", ldg_rig_node(rig, i)->name);
    for (guint i = 0; i < rig->aims->len; i++) {
        const LdgRigAim *aim = &g_array_index(rig->aims, LdgRigAim, i);
        if (!check_aim(rig, aim, error))
            return blame(error, "aims", aim->name);
    }
    return check_names(rig->aims, "aims", error);
}
