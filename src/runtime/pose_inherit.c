/* Nodes that keep their own scale, rotation or place, and moving a node with regard to that. Few
 * rigs have such nodes, so this is apart from what a library compiles for speed. */
#include "pose_state.h"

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

LdgMatrix ldg_pose_inherit_in_part(const LdgPose *pose, const LdgNodeRow *node, LdgMatrix local)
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

void ldg_pose_shift(LdgPose *pose, uint32_t node, LdgVector by)
{
    const LdgNodeRow *row = &pose->rig->nodes[node];
    if (row->parent >= 0)
        by = ldg_matrix_carry(
            ldg_matrix_invert(carrying_space(pose, row, enclosing_space(pose, row))), by);
    ldg_pose_channels(pose, node)[LDG_CHANNEL_X] += by.x;
    ldg_pose_channels(pose, node)[LDG_CHANNEL_Y] += by.y;
    ldg_pose_locate_again(pose, node);
}

void ldg_pose_turn(LdgPose *pose, uint32_t node, float degrees)
{
    const LdgNodeRow *row = &pose->rig->nodes[node];
    bool is_mirrored = row->parent >= 0 &&
                       ldg_matrix_mirrors(inherited_axes(pose, row, enclosing_space(pose, row)));
    ldg_pose_channels(pose, node)[LDG_CHANNEL_ROTATION] += is_mirrored ? -degrees : degrees;
    ldg_pose_locate_again(pose, node);
}
