#include "rig_rest.h"

#include "animation.h"
#include "bake.h"

/* Its nodes alone, all as joints. */
static LdgRig *dup_skeleton(const LdgRig *rig)
{
    LdgRig *skeleton = ldg_rig_new();
    for (guint i = 0; i < rig->nodes->len; i++) {
        const LdgRigNode *node = &g_array_index(rig->nodes, LdgRigNode, i);
        LdgRigNode *joint = ldg_rig_add_node(skeleton, node->name, LDG_NODE_JOINT, node->parent);
        joint->keeps = node->keeps;
        for (int channel = LDG_CHANNEL_X; channel <= LDG_CHANNEL_SCALE_Y; channel++)
            joint->rest[channel] = node->rest[channel];
    }
    return skeleton;
}

/* The evaluator is the one definition of what a node takes from its parent. */
LdgMatrix *ldg_rig_dup_rest_spaces(const LdgRig *rig, GError **error)
{
    g_autoptr(LdgRig) skeleton = dup_skeleton(rig);
    g_autoptr(LdgBakedRig) baked = ldg_rig_bake(skeleton, (LdgRigFit){0}, error);
    if (!baked)
        return NULL;
    LdgAnimation animation = {.rig = baked->rows};
    g_autofree void *memory = g_malloc(ldg_pose_size(&animation));
    LdgPose *pose = ldg_pose_begin(memory, &animation, ldg_default_placement());
    ldg_pose_finish(pose);
    LdgMatrix *spaces = g_new(LdgMatrix, rig->nodes->len);
    for (guint i = 0; i < rig->nodes->len; i++) {
        const char *name = g_array_index(rig->nodes, LdgRigNode, i).name;
        spaces[i] = ldg_pose_node(pose, ldg_animation_find_node(&animation, name));
    }
    return spaces;
}
