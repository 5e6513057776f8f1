#include "rig.h"

static GArray *new_list(guint size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, TRUE, size);
    g_array_set_clear_func(list, clear);
    return list;
}

static void *add(GArray *list)
{
    g_array_set_size(list, list->len + 1);
    return list->data + (size_t)(list->len - 1) * g_array_get_element_size(list);
}

static void clear_picture(void *data)
{
    g_free(((LdgRigPicture *)data)->path);
}

static void clear_frame(void *data)
{
    LdgRigFrame *frame = data;
    g_free(frame->name);
    g_clear_pointer(&frame->vertices, g_array_unref);
    g_clear_pointer(&frame->triangles, g_array_unref);
    g_clear_pointer(&frame->weights, g_array_unref);
}

static void clear_node(void *data)
{
    g_free(((LdgRigNode *)data)->name);
}

static void clear_curve(void *data)
{
    g_array_unref(((LdgRigCurve *)data)->keys);
}

static void clear_event(void *data)
{
    LdgRigEvent *event = data;
    g_free(event->name);
    g_free(event->payload);
}

static void clear_clip(void *data)
{
    LdgRigClip *clip = data;
    g_free(clip->name);
    g_array_unref(clip->curves);
    g_array_unref(clip->events);
}

static void clear_aim(void *data)
{
    LdgRigAim *aim = data;
    g_free(aim->name);
    g_array_unref(aim->clips);
}

LdgRig *ldg_rig_new(void)
{
    LdgRig *rig = g_new0(LdgRig, 1);
    rig->pictures = new_list(sizeof(LdgRigPicture), clear_picture);
    rig->frames = new_list(sizeof(LdgRigFrame), clear_frame);
    rig->nodes = new_list(sizeof(LdgRigNode), clear_node);
    rig->clips = new_list(sizeof(LdgRigClip), clear_clip);
    rig->aims = new_list(sizeof(LdgRigAim), clear_aim);
    return rig;
}

void ldg_rig_free(LdgRig *rig)
{
    g_free(rig->name);
    g_array_unref(rig->pictures);
    g_array_unref(rig->frames);
    g_array_unref(rig->nodes);
    g_array_unref(rig->clips);
    g_array_unref(rig->aims);
    g_free(rig);
}

LdgRigNode *ldg_rig_add_node(LdgRig *rig, const char *name, LdgNodeType type, uint32_t parent)
{
    LdgRigNode *node = add(rig->nodes);
    *node = (LdgRigNode){
        .name = g_strdup(name),
        .type = type,
        .parent = parent,
        .rest = {[LDG_CHANNEL_SCALE_X] = 1,
                 [LDG_CHANNEL_SCALE_Y] = 1,
                 [LDG_CHANNEL_RED] = 1,
                 [LDG_CHANNEL_GREEN] = 1,
                 [LDG_CHANNEL_BLUE] = 1,
                 [LDG_CHANNEL_ALPHA] = 1,
                 [LDG_CHANNEL_WEIGHT] = 1,
                 [LDG_CHANNEL_BEND] = 1,
                 [LDG_CHANNEL_FRAME] = -1},
        .limb = LDG_NO_INDEX,
        .chain = 2,
    };
    return node;
}

LdgRigFrame *ldg_rig_add_frame(LdgRig *rig, const char *name)
{
    LdgRigFrame *frame = add(rig->frames);
    *frame = (LdgRigFrame){.name = g_strdup(name), .picture = LDG_NO_INDEX};
    return frame;
}

LdgRigClip *ldg_rig_add_clip(LdgRig *rig, const char *name)
{
    LdgRigClip *clip = add(rig->clips);
    *clip = (LdgRigClip){
        .name = g_strdup(name),
        .rate = LDG_TICKS_PER_SECOND,
        .loops = true,
        .curves = new_list(sizeof(LdgRigCurve), clear_curve),
        .events = new_list(sizeof(LdgRigEvent), clear_event),
    };
    return clip;
}

LdgRigAim *ldg_rig_add_aim(LdgRig *rig, const char *name)
{
    LdgRigAim *aim = add(rig->aims);
    *aim = (LdgRigAim){.name = g_strdup(name), .clips = new_list(sizeof(uint32_t), NULL)};
    return aim;
}

LdgRigCurve *ldg_rig_clip_add_curve(LdgRigClip *clip, uint32_t node, LdgChannel channel)
{
    LdgRigCurve *curve = add(clip->curves);
    *curve = (LdgRigCurve){
        .node = node,
        .channel = channel,
        .frame = LDG_NO_INDEX,
        .keys = new_list(sizeof(LdgKey), NULL),
    };
    return curve;
}

void ldg_rig_clip_add_event(LdgRigClip *clip, double time, const char *name, const char *payload,
                            uint32_t node)
{
    *(LdgRigEvent *)add(clip->events) =
        (LdgRigEvent){time, g_strdup(name), g_strdup(payload), node};
}

uint32_t ldg_rig_add_picture(LdgRig *rig, const char *path, double width, double height)
{
    for (guint i = 0; i < rig->pictures->len; i++)
        if (g_str_equal(g_array_index(rig->pictures, LdgRigPicture, i).path, path))
            return i;
    *(LdgRigPicture *)add(rig->pictures) = (LdgRigPicture){g_strdup(path), width, height};
    return rig->pictures->len - 1;
}
