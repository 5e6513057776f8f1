#include "rig_rest.h"

#include "animation.h"
#include "bake.h"
#include "rig_check.h"

/* Its nodes alone, all as joints, and named by their numbers, since baking reorders them. */
static LdgRig *dup_skeleton(const LdgRig *rig)
{
    LdgRig *skeleton = ldg_rig_new();
    for (guint i = 0; i < rig->nodes->len; i++) {
        const LdgRigNode *node = ldg_rig_node(rig, i);
        g_autofree char *number = g_strdup_printf("%u", i);
        LdgRigNode *joint = ldg_rig_add_node(skeleton, number, LDG_NODE_JOINT, node->parent);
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
    if (!ldg_rig_check_nodes(skeleton, error))
        return NULL;
    g_autoptr(LdgBakedRig) baked = ldg_rig_bake(skeleton, (LdgRigFit){0}, error);
    if (!baked)
        return NULL;
    LdgAnimation animation = {.rig = baked->rows};
    g_autofree void *memory = g_malloc(ldg_pose_size(&animation));
    LdgPose *pose = ldg_pose_begin(memory, &animation, ldg_default_placement());
    ldg_pose_finish(pose);
    LdgMatrix *spaces = g_new(LdgMatrix, rig->nodes->len);
    for (guint i = 0; i < rig->nodes->len; i++) {
        const char *number = ldg_animation_node(&animation, i).name;
        spaces[g_ascii_strtoull(number, NULL, 10)] = ldg_pose_node(pose, i);
    }
    return spaces;
}
