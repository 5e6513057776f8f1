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

static LdgMatrix flip_y_axis(LdgMatrix m)
{
    return (LdgMatrix){m.a, m.b, -m.c, -m.d, m.x, m.y};
}

static bool is_flat(LdgMatrix m)
{
    return m.a == 0 && m.b == 0;
}

/* The direction of a node's x axis, which it has even when it is scaled to nothing along it. The
 * search for a node that is not flat is cut short, so that no rig makes a pose slow. */
static LdgVector heading_of(const LdgPose *pose, int32_t node)
{
    const int most_levels = 16;
    LdgMatrix space = pose->spaces[node];
    if (!is_flat(space))
        return (LdgVector){space.a, space.b};
    float degrees = 0;
    for (int level = 0; level < most_levels && is_flat(space); level++) {
        degrees += ldg_pose_channels(pose, (uint32_t)node)[LDG_CHANNEL_ROTATION];
        node = pose->rig->nodes[node].parent;
        space = node < 0 ? LDG_UNIT_MATRIX : pose->spaces[node];
    }
    return ldg_matrix_carry(space, ldg_direction(degrees));
}

/* Where a node keeps things: in the rig's space, or that of the nested rig that it is in. */
static LdgMatrix enclosing_space(const LdgPose *pose, const LdgNodeRow *node)
{
    int32_t nest = pose->nests[node->parent];
    return nest < 0 ? LDG_UNIT_MATRIX : pose->spaces[nest];
}

/* What a node's axes take from its parent, when it keeps its own scale or rotation. */
static LdgMatrix inherited_axes(const LdgPose *pose, const LdgNodeRow *node, LdgMatrix enclosing)
{
    LdgMatrix parent = pose->spaces[node->parent];
    uint32_t kept = node->keeps & (LDG_KEEPS_SCALE | LDG_KEEPS_ROTATION);
    if (kept == 0 || kept == (LDG_KEEPS_SCALE | LDG_KEEPS_ROTATION))
        return kept ? enclosing : parent;

    bool mirrors = ldg_matrix_mirrors(parent) != ldg_matrix_mirrors(enclosing);
    LdgVector heading = heading_of(pose, node->parent);
    if (pose->nests[node->parent] >= 0)
        heading = ldg_matrix_carry(ldg_matrix_invert(enclosing), heading);
    heading = ldg_vector_unit(heading);
    if (kept == LDG_KEEPS_SCALE) {
        LdgMatrix turn = ldg_matrix_turning(heading);
        return ldg_matrix_multiply(enclosing, mirrors ? flip_y_axis(turn) : turn);
    }
    if (ldg_pose_channels(pose, (uint32_t)node->parent)[LDG_CHANNEL_SCALE_X] < 0)
        heading = (LdgVector){-heading.x, -heading.y};
    heading.y = mirrors ? heading.y : -heading.y;
    return ldg_matrix_multiply(parent, ldg_matrix_turning(heading));
}

/* The space that a node's position is in. */
static LdgMatrix carrying_space(const LdgPose *pose, const LdgNodeRow *node, LdgMatrix enclosing)
{
    return node->keeps & LDG_KEEPS_POSITION ? enclosing : pose->spaces[node->parent];
}

static LdgMatrix inherit_in_part(const LdgPose *pose, const LdgNodeRow *node, LdgMatrix local)
{
    LdgMatrix enclosing = enclosing_space(pose, node), axes = inherited_axes(pose, node, enclosing);
    LdgMatrix space = ldg_matrix_multiply(axes, local);
    LdgVector origin =
        ldg_matrix_apply(carrying_space(pose, node, enclosing), ldg_matrix_origin(local));
    space.x = origin.x;
    space.y = origin.y;
    bool is_mirrored = ldg_matrix_mirrors(axes) != ldg_matrix_mirrors(enclosing);
    return node->keeps & LDG_KEEPS_REFLECTION && is_mirrored ? flip_y_axis(space) : space;
}

static void place_nodes(LdgPose *pose, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const LdgNodeRow *node = &pose->rig->nodes[i];
        if (node->parent < 0)
            pose->spaces[i] = pose->locals[i];
        else if (node->keeps)
            pose->spaces[i] = inherit_in_part(pose, node, pose->locals[i]);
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

static void locate_again(LdgPose *pose, uint32_t node)
{
    pose->locals[node] = local_matrix(ldg_pose_channels(pose, node));
    place_nodes(pose, node, pose->rig->nodes[node].end);
}

void ldg_pose_shift(LdgPose *pose, uint32_t node, LdgVector by)
{
    const LdgNodeRow *row = &pose->rig->nodes[node];
    if (row->parent >= 0)
        by = ldg_matrix_carry(
            ldg_matrix_invert(carrying_space(pose, row, enclosing_space(pose, row))), by);
    ldg_pose_channels(pose, node)[LDG_CHANNEL_X] += by.x;
    ldg_pose_channels(pose, node)[LDG_CHANNEL_Y] += by.y;
    locate_again(pose, node);
}

void ldg_pose_turn(LdgPose *pose, uint32_t node, float degrees)
{
    const LdgNodeRow *row = &pose->rig->nodes[node];
    bool is_mirrored = row->parent >= 0 &&
                       ldg_matrix_mirrors(inherited_axes(pose, row, enclosing_space(pose, row)));
    ldg_pose_channels(pose, node)[LDG_CHANNEL_ROTATION] += is_mirrored ? -degrees : degrees;
    locate_again(pose, node);
}

LdgVector ldg_pose_tip(const LdgPose *pose, uint32_t node)
{
    LdgVector tip = {ldg_pixels(pose->rig->nodes[node].length), 0};
    return ldg_matrix_apply(pose->spaces[node], tip);
}

/* That much of the turn from one direction to another, as a cosine and a sine. */
static inline LdgVector turn_between(LdgVector from, LdgVector to, float weight)
{
    LdgVector turn = {from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x};
    return weight < 1 ? ldg_direction(ldg_vector_angle(turn) * weight) : ldg_vector_unit(turn);
}

static inline LdgMatrix turn_about(LdgMatrix space, LdgVector pivot, LdgVector turn)
{
    LdgMatrix turning = ldg_matrix_turning(turn);
    turning.x = pivot.x;
    turning.y = pivot.y;
    space.x -= pivot.x;
    space.y -= pivot.y;
    return ldg_matrix_multiply(turning, space);
}

static inline LdgVector turn_to_face(LdgMatrix space, LdgVector target, float weight)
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
