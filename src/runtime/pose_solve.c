/* From a pose's values to where its nodes are: the hierarchy, and then the limbs. */
#include "pose_state.h"

static inline LdgMatrix local_matrix(const float *channels)
{
    float rotation = channels[LDG_CHANNEL_ROTATION], skew = channels[LDG_CHANNEL_SKEW];
    float scale_x = channels[LDG_CHANNEL_SCALE_X], scale_y = channels[LDG_CHANNEL_SCALE_Y];
    LdgVector u = rotation == 0 ? (LdgVector){1, 0} : ldg_direction(rotation);
    LdgVector v = skew == 0 ? u : ldg_direction(rotation + skew);
    return (LdgMatrix){u.x * scale_x, u.y * scale_x,           -v.y * scale_y,
                       v.x * scale_y, channels[LDG_CHANNEL_X], channels[LDG_CHANNEL_Y]};
}

static void place_nodes(LdgPose *pose, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const LdgNodeRow *node = &pose->rig->nodes[i];
        if (node->parent < 0)
            pose->spaces[i] = pose->locals[i];
        else if (node->keeps)
            pose->spaces[i] = ldg_pose_inherit_in_part(pose, node, pose->locals[i]);
        else
            pose->spaces[i] = ldg_matrix_multiply(pose->spaces[node->parent], pose->locals[i]);
    }
}

void ldg_pose_locate(LdgPose *pose)
{
    for (uint32_t i = 0; i < pose->node_count; i++) {
        const LdgNodeRow *node = &pose->rig->nodes[i];
        int32_t nest = node->parent < 0 ? -1 : pose->nests[node->parent];
        pose->nests[i] = node->keeps & LDG_KEEPS_WITHIN ? (int32_t)i : nest;
        pose->locals[i] = local_matrix(ldg_pose_channels(pose, i));
    }
    place_nodes(pose, 0, pose->node_count);
}

void ldg_pose_locate_again(LdgPose *pose, uint32_t node)
{
    pose->locals[node] = local_matrix(ldg_pose_channels(pose, node));
    place_nodes(pose, node, pose->rig->nodes[node].end);
}

LdgVector ldg_pose_tip(const LdgPose *pose, uint32_t node)
{
    LdgVector tip = {ldg_pixels(pose->rig->nodes[node].length), 0};
    return ldg_matrix_apply(pose->spaces[node], tip);
}

/* That much of the turn from one direction to another, as a cosine and a sine. */
static LdgVector turn_between(LdgVector from, LdgVector to, float weight)
{
    LdgVector turn = {from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x};
    return weight < 1 ? ldg_direction(ldg_vector_angle(turn) * weight) : ldg_vector_unit(turn);
}

static LdgMatrix turn_about(LdgMatrix space, LdgVector pivot, LdgVector turn)
{
    LdgMatrix turning = ldg_matrix_turning(turn);
    turning.x = pivot.x;
    turning.y = pivot.y;
    space.x -= pivot.x;
    space.y -= pivot.y;
    return ldg_matrix_multiply(turning, space);
}

static LdgVector turn_to_face(LdgMatrix space, LdgVector target, float weight)
{
    LdgVector way = ldg_vector_between(ldg_matrix_origin(space), target);
    return turn_between((LdgVector){space.a, space.b}, way, weight);
}

static void reach_with_one(LdgPose *pose, uint32_t joint, LdgVector target, float weight)
{
    LdgMatrix *space = &pose->spaces[joint];
    *space = turn_about(*space, ldg_matrix_origin(*space), turn_to_face(*space, target, weight));
    place_nodes(pose, joint + 1, pose->rig->nodes[joint].end);
}

/* Where the upper of two bones points for the lower one's tip to come nearest to the end of `way`,
 * by the law of cosines. A `bend` of 1 puts it anticlockwise of that way. */
static LdgVector find_upper_direction(LdgVector way, float upper, float lower, float bend)
{
    float distance = ldg_vector_length(way), cosine = 1;
    if (upper * distance > 0)
        cosine = (upper * upper + distance * distance - lower * lower) / (2 * upper * distance);
    cosine = cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
    LdgVector corner = {cosine, -bend * sqrtf(1 - cosine * cosine)};
    return ldg_matrix_carry(ldg_matrix_turning(corner), way);
}

static void reach_with_two(LdgPose *pose, const LdgLimbRow *limb, LdgVector target, float weight)
{
    const LdgNodeRow *nodes = pose->rig->nodes;
    uint32_t lower = limb->joint, upper = (uint32_t)nodes[lower].parent;
    LdgMatrix *spaces = pose->spaces;
    LdgVector root = ldg_matrix_origin(spaces[upper]), knee = ldg_matrix_origin(spaces[lower]);
    LdgVector thigh = ldg_vector_between(root, knee);
    LdgVector shin = ldg_vector_between(knee, ldg_pose_tip(pose, lower));
    float bend = ldg_pose_channels(pose, limb->handle)[LDG_CHANNEL_BEND] < 0 ? -1.0F : 1.0F;
    if (nodes[upper].parent >= 0 && ldg_matrix_mirrors(spaces[nodes[upper].parent]))
        bend = -bend;
    LdgVector wanted = find_upper_direction(
        ldg_vector_between(root, target), ldg_vector_length(thigh), ldg_vector_length(shin), bend);

    /* With a part weight, the knee's turn is measured as if the upper bone had made all of its own,
     * as DragonBones does. */
    LdgVector whole = turn_between(thigh, wanted, 1);
    LdgVector turn = weight < 1 ? turn_between(thigh, wanted, weight) : whole;
    LdgMatrix carried = turn_about(spaces[lower], root, turn);
    LdgMatrix facing = turn_about(spaces[lower], root, whole);
    facing.x = carried.x;
    facing.y = carried.y;
    spaces[upper] = turn_about(spaces[upper], root, turn);
    spaces[lower] =
        turn_about(carried, ldg_matrix_origin(carried), turn_to_face(facing, target, weight));
    place_nodes(pose, upper + 1, lower);
    place_nodes(pose, lower + 1, nodes[upper].end);
}

void ldg_pose_reach(LdgPose *pose)
{
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_LIMBS]; i++) {
        const LdgLimbRow *limb = &pose->rig->limbs[i];
        float weight = ldg_saturate(ldg_pose_channels(pose, limb->handle)[LDG_CHANNEL_WEIGHT]);
        LdgVector target = ldg_matrix_origin(pose->spaces[limb->handle]);
        if (weight > 0 && limb->chain == 1)
            reach_with_one(pose, limb->joint, target, weight);
        else if (weight > 0)
            reach_with_two(pose, limb, target, weight);
    }
}
