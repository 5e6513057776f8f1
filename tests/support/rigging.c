#include "rigging.h"

#include <math.h>

static uint32_t add_node(LdgRig *rig, const char *name, LdgNodeType type, uint32_t parent, double x,
                         double y)
{
    LdgRigNode *node = ldg_rig_add_node(rig, name, type, parent);
    node->rest[LDG_CHANNEL_X] = x;
    node->rest[LDG_CHANNEL_Y] = y;
    return rig->nodes->len - 1;
}

uint32_t add_joint(LdgRig *rig, const char *name, uint32_t parent, double x, double y,
                   double length)
{
    uint32_t node = add_node(rig, name, LDG_NODE_JOINT, parent, x, y);
    node_of(rig, node)->length = length;
    return node;
}

uint32_t add_handle(LdgRig *rig, const char *name, uint32_t parent, uint32_t limb, double x,
                    double y)
{
    uint32_t node = add_node(rig, name, LDG_NODE_HANDLE, parent, x, y);
    node_of(rig, node)->limb = limb;
    return node;
}

uint32_t add_quad(LdgRig *rig, const char *name, uint32_t parent, uint32_t frame)
{
    uint32_t node = add_node(rig, name, LDG_NODE_QUAD, parent, 0, 0);
    node_of(rig, node)->rest[LDG_CHANNEL_FRAME] = (int32_t)frame;
    return node;
}

uint32_t add_clip(LdgRig *rig, const char *name, double duration)
{
    ldg_rig_add_clip(rig, name)->duration = duration;
    return rig->clips->len - 1;
}

uint32_t add_rectangle(LdgRig *rig, double width, double height)
{
    LdgRigFrame *frame = ldg_rig_add_frame(rig, "rectangle");
    frame->width = frame->full_width = width;
    frame->height = frame->full_height = height;
    return rig->frames->len - 1;
}

uint32_t add_triangle(LdgRig *rig)
{
    LdgRigFrame *frame = ldg_rig_add_frame(rig, "triangle");
    frame->vertices = g_array_new(FALSE, FALSE, sizeof(LdgRigVertex));
    frame->triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    frame->weights = g_array_new(FALSE, FALSE, sizeof(LdgRigWeight));
    for (uint32_t i = 0; i < 3; i++) {
        LdgRigVertex vertex = {.x = i == 1 ? 10 : 0, .y = i == 2 ? 10 : 0, .color = 0xffffffff};
        g_array_append_val(frame->vertices, vertex);
        g_array_append_val(frame->triangles, i);
    }
    return rig->frames->len - 1;
}

void add_weight(LdgRig *rig, uint32_t vertex, LdgRigWeight weight)
{
    LdgRigFrame *frame = frame_of(rig, rig->frames->len - 1);
    g_array_index(frame->vertices, LdgRigVertex, vertex).weight_count++;
    g_array_append_val(frame->weights, weight);
}

LdgRigNode *node_of(LdgRig *rig, uint32_t node)
{
    return &g_array_index(rig->nodes, LdgRigNode, node);
}

LdgRigFrame *frame_of(LdgRig *rig, uint32_t frame)
{
    return &g_array_index(rig->frames, LdgRigFrame, frame);
}

LdgRigClip *clip_of(LdgRig *rig, uint32_t clip)
{
    return &g_array_index(rig->clips, LdgRigClip, clip);
}

LdgRigCurve *add_keys(LdgRig *rig, uint32_t node, LdgChannel channel, LdgEase ease,
                      const double *numbers, size_t count)
{
    LdgRigCurve *curve = ldg_rig_clip_add_curve(clip_of(rig, rig->clips->len - 1), node, channel);
    for (size_t i = 0; i + 1 < count; i += 2) {
        LdgKey key = {.time = numbers[i], .value = numbers[i + 1], .ease = ease};
        g_array_append_val(curve->keys, key);
    }
    return curve;
}

void add_event(LdgRig *rig, double time, const char *name, const char *payload)
{
    LdgRigEvent event = {time, g_strdup(name), g_strdup(payload), NONE};
    g_array_append_val(clip_of(rig, rig->clips->len - 1)->events, event);
}

void add_aim(LdgRig *rig, uint32_t node, double least, double most, uint32_t count)
{
    LdgRigAim *aim = ldg_rig_add_aim(rig, "aim");
    aim->node = node;
    aim->least = least;
    aim->most = most;
    for (uint32_t clip = rig->clips->len - count; clip < rig->clips->len; clip++)
        g_array_append_val(aim->clips, clip);
}

/* The numbers of the soldier's first nodes. */
enum {
    HIPS,
    SPINE,
    CHEST,
    NECK,
    HEAD,
    GUN,
    MUZZLE,
    PACK
};

static void add_limb(LdgRig *rig, const char *name, uint32_t parent, uint32_t holder, double x)
{
    g_autofree char *upper = g_strconcat(name, "_upper", NULL);
    g_autofree char *lower = g_strconcat(name, "_lower", NULL);
    g_autofree char *end = g_strconcat(name, "_end", NULL);
    uint32_t joint = add_joint(rig, lower, add_joint(rig, upper, parent, 0, 0, 11), 11, 0, 11);
    add_joint(rig, end, joint, 11, 0, 3);
    add_handle(rig, name, holder, joint, x, 0);
}

static void add_gait(LdgRig *rig, const char *name, double duration, double reach)
{
    add_clip(rig, name, duration);
    add_event(rig, 0, "footstep", "left");
    add_event(rig, duration / 2, "footstep", "right");
    double quarter = duration / 4;
    ADD_CURVE(rig, HIPS, Y, SMOOTH, 0, -18, quarter, -19, 2 * quarter, -18, 3 * quarter, -19);
    for (uint32_t i = 0; i < rig->nodes->len; i++) {
        const LdgRigNode *node = node_of(rig, i);
        double side = node->foot == LDG_FOOT_LEFT ? 1 : -1;
        if (node->type == LDG_NODE_JOINT && i != MUZZLE)
            ADD_CURVE(rig, i, ROTATION, SMOOTH, 0, -reach / 4, 2 * quarter, reach / 4);
        if (node->foot != LDG_FOOT_NONE) {
            ADD_CURVE(rig, i, X, SMOOTH, 0, side * reach, 2 * quarter, -side * reach);
            ADD_CURVE(rig, i, Y, SMOOTH, 0, 0, quarter, side > 0 ? 0 : -4, 2 * quarter, 0,
                      3 * quarter, side > 0 ? -4 : 0);
        }
    }
}

LdgRig *new_soldier(void)
{
    LdgRig *rig = ldg_rig_new();
    rig->height = 48;
    add_joint(rig, "hips", NONE, 0, -19, 0);
    add_joint(rig, "spine", HIPS, 0, -5, 0);
    add_joint(rig, "chest", SPINE, 0, -10, 0);
    add_joint(rig, "neck", CHEST, 0, -4, 0);
    add_joint(rig, "head", NECK, 0, -4, 0);
    add_joint(rig, "gun", CHEST, 0, 0, 20);
    add_joint(rig, "muzzle", GUN, 20, -2, 0);
    add_joint(rig, "pack", SPINE, -5, 0, 0);
    add_limb(rig, "left_hand", CHEST, GUN, 14);
    add_limb(rig, "right_hand", CHEST, GUN, 6);
    add_limb(rig, "left_foot", HIPS, NONE, 3);
    node_of(rig, rig->nodes->len - 1)->foot = LDG_FOOT_LEFT;
    add_limb(rig, "right_foot", HIPS, NONE, -3);
    node_of(rig, rig->nodes->len - 1)->foot = LDG_FOOT_RIGHT;
    for (uint32_t i = 0, count = rig->nodes->len; i < count; i++) {
        g_autofree char *name = g_strconcat(node_of(rig, i)->name, "_skin", NULL);
        if (node_of(rig, i)->type == LDG_NODE_JOINT)
            add_quad(rig, name, i, add_rectangle(rig, fmax(node_of(rig, i)->length, 4), 4));
    }
    add_gait(rig, "walk", 0.8, 7);
    add_gait(rig, "run", 0.6, 10);
    add_clip(rig, "recoil", 0.2);
    ADD_CURVE(rig, GUN, X, LINEAR, 0, 0, 0.03, -3);
    add_clip(rig, "aim_up", 0);
    ADD_CONSTANT(rig, GUN, ROTATION, -100);
    ADD_CONSTANT(rig, HEAD, ROTATION, -30);
    add_clip(rig, "aim_down", 0);
    ADD_CONSTANT(rig, GUN, ROTATION, 100);
    ADD_CONSTANT(rig, HEAD, ROTATION, 30);
    add_aim(rig, MUZZLE, -100, 100, 2);
    return rig;
}

Puppet *puppet_new_fitted(const LdgRig *rig, LdgRigFit fit)
{
    g_autoptr(GError) error = NULL;
    Puppet *puppet = g_new0(Puppet, 1);
    puppet->baked = ldg_rig_bake(rig, fit, &error);
    g_assert_no_error(error);
    puppet->animation.rig = puppet->baked->rows;
    LdgRigInfo info = ldg_animation_rig(&puppet->animation);
    puppet->memory = g_malloc(ldg_pose_size(&puppet->animation));
    puppet->meshes = g_new(LdgMesh, info.node_count);
    puppet->vertices = g_new(LdgVertex, info.most_vertices);
    return puppet;
}

Puppet *puppet_new(const LdgRig *rig)
{
    return puppet_new_fitted(rig, (LdgRigFit){.scale = 0});
}

void puppet_free(Puppet *puppet)
{
    ldg_baked_rig_free(puppet->baked);
    g_free(puppet->memory);
    g_free(puppet->meshes);
    g_free(puppet->vertices);
    g_free(puppet);
}

LdgPose *puppet_begin(Puppet *puppet)
{
    puppet->pose = ldg_pose_begin(puppet->memory, &puppet->animation, ldg_default_placement());
    return puppet->pose;
}

void puppet_play(Puppet *puppet, const LdgPlay *plays, uint32_t count)
{
    ldg_pose_play(puppet_begin(puppet), plays, count);
    ldg_pose_finish(puppet->pose);
}

LdgPlay weighted(uint32_t clip, double seconds, float weight)
{
    LdgPlay play = ldg_default_play(clip, (LdgTime)lround(seconds * LDG_SECOND));
    play.weight = weight;
    return play;
}

void puppet_show(Puppet *puppet, uint32_t clip, double seconds)
{
    LdgPlay play = weighted(clip, seconds, 1);
    puppet_play(puppet, &play, 1);
}

static uint32_t find_node(const Puppet *puppet, const char *name)
{
    uint32_t node = ldg_animation_find_node(&puppet->animation, name);
    g_assert_cmpuint(node, !=, NONE);
    return node;
}

LdgMatrix puppet_node(const Puppet *puppet, const char *name)
{
    return ldg_pose_node(puppet->pose, find_node(puppet, name));
}

double puppet_angle(const Puppet *puppet, const char *name)
{
    LdgMatrix space = puppet_node(puppet, name);
    return atan2((double)space.b, (double)space.a) * 180 / G_PI;
}

uint32_t puppet_frame(const Puppet *puppet, const char *name)
{
    return ldg_pose_frame(puppet->pose, find_node(puppet, name));
}

uint32_t puppet_draw(Puppet *puppet)
{
    return ldg_pose_meshes(puppet->pose, puppet->meshes, puppet->vertices);
}
