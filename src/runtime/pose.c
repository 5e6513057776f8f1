/* A pose's memory, its beginning and its end. */
#include "pose_state.h"

#include <string.h>

static uint32_t count_values(const LdgRigRows *rig)
{
    return rig->counts[LDG_RIG_REST] + 2 * rig->head->deform_count;
}

size_t ldg_pose_size(const LdgAnimation *animation)
{
    const LdgRigRows *rig = &animation->rig;
    return sizeof(LdgPose) + 4 * sizeof(float) * count_values(rig) +
           (2 * sizeof(LdgMatrix) + sizeof(int32_t) + sizeof(LdgTint)) *
               rig->counts[LDG_RIG_NODES] +
           sizeof(uint32_t) * rig->counts[LDG_RIG_QUADS];
}

static void lay_out(LdgPose *pose)
{
    pose->values = (float *)(pose + 1);
    pose->shares = pose->values + pose->value_count;
    pose->mixed = pose->shares + pose->value_count;
    pose->saved = pose->mixed + pose->value_count;
    pose->locals = (LdgMatrix *)(pose->saved + pose->value_count);
    pose->spaces = pose->locals + pose->node_count;
    pose->nests = (int32_t *)(pose->spaces + pose->node_count);
    pose->tints = (LdgTint *)(pose->nests + pose->node_count);
    pose->order = (uint32_t *)(pose->tints + pose->node_count);
}

static void load_rest(LdgPose *pose)
{
    for (uint32_t node = 0; node < pose->node_count; node++) {
        const int32_t *rest = pose->rig->rest + (size_t)node * LDG_CHANNEL_COUNT;
        float *values = ldg_pose_channels(pose, node);
        for (int channel = 0; channel < LDG_CHANNEL_COUNT; channel++)
            values[channel] = (float)rest[channel] / ldg_pose_units()[channel];
    }
    uint32_t first_deform = pose->rig->counts[LDG_RIG_REST];
    memset(pose->values + first_deform, 0, sizeof(float) * (pose->value_count - first_deform));
}

LdgPose *ldg_pose_begin(void *memory, const LdgAnimation *animation, LdgPlacement placement)
{
    LdgPose *pose = memory;
    pose->animation = animation;
    pose->rig = &animation->rig;
    pose->placement = placement;
    pose->node_count = animation->rig.counts[LDG_RIG_NODES];
    pose->value_count = count_values(&animation->rig);
    pose->phase = -1;
    pose->striding = 0;
    lay_out(pose);
    load_rest(pose);
    memset(pose->shares, 0, sizeof(float) * pose->value_count);
    return pose;
}

static void inherit_tints(LdgPose *pose)
{
    for (uint32_t node = 0; node < pose->node_count; node++) {
        int32_t parent = pose->rig->nodes[node].parent;
        LdgTint above = parent < 0 ? (LdgTint){1, 1, 1, 1} : pose->tints[parent];
        const float *own = ldg_pose_channels(pose, node);
        pose->tints[node] = (LdgTint){
            above.red * ldg_saturate(own[LDG_CHANNEL_RED]),
            above.green * ldg_saturate(own[LDG_CHANNEL_GREEN]),
            above.blue * ldg_saturate(own[LDG_CHANNEL_BLUE]),
            above.alpha * ldg_saturate(own[LDG_CHANNEL_ALPHA]),
        };
    }
}

static bool is_in_front(const LdgPose *pose, const LdgQuadRow *quad, const LdgQuadRow *other)
{
    float order = ldg_pose_channels(pose, quad->node)[LDG_CHANNEL_ORDER];
    float others = ldg_pose_channels(pose, other->node)[LDG_CHANNEL_ORDER];
    return order != others ? order > others : quad->rank > other->rank;
}

/* By insertion: the rows are in the order of the rest pose, from which few quads stray. */
static void sort_quads(LdgPose *pose)
{
    const LdgQuadRow *quads = pose->rig->quads;
    for (uint32_t quad = 0; quad < pose->rig->counts[LDG_RIG_QUADS]; quad++) {
        uint32_t at = quad;
        for (; at > 0 && is_in_front(pose, &quads[pose->order[at - 1]], &quads[quad]); at--)
            pose->order[at] = pose->order[at - 1];
        pose->order[at] = quad;
    }
}

void ldg_pose_finish(LdgPose *pose)
{
    ldg_pose_locate(pose);
    ldg_pose_reach(pose);
    inherit_tints(pose);
    sort_quads(pose);
}

const LdgAnimation *ldg_pose_animation(const LdgPose *pose)
{
    return pose->animation;
}

LdgMatrix ldg_pose_node(const LdgPose *pose, uint32_t node)
{
    if (node >= pose->node_count)
        return pose->placement.matrix;
    return ldg_matrix_multiply(pose->placement.matrix, pose->spaces[node]);
}

uint32_t ldg_pose_frame(const LdgPose *pose, uint32_t node)
{
    float frame = node < pose->node_count ? ldg_pose_channels(pose, node)[LDG_CHANNEL_FRAME] : -1;
    return frame < 0 ? LDG_NO_INDEX : (uint32_t)frame;
}
