/* What an LdgPose is, for the files that make one. */
#ifndef LDG_POSE_STATE_H
#define LDG_POSE_STATE_H

#include "animation.h"
#include "pose_math.h"

typedef struct {
    float red, green, blue, alpha;
} LdgTint;

/* The arrays follow it in its memory. */
struct LdgPose {
    const LdgAnimation *animation;
    const LdgRigRows *rig;
    LdgPlacement placement;
    uint32_t node_count, value_count;
    float phase;    /* the part of the lowest layer's clip that has played; below 0 before any */
    float striding; /* the weight of that layer's clips that have a stride */

    /* A value for each slot of the rig's tracks, in px, degrees and plain ratios. */
    float *values;
    float *mixed, *shares; /* the mean of a layer's plays, and their weight: 0 between layers */
    float *saved;          /* `values`, while an aim is tried out */

    /* For each node, as of the last ldg_pose_locate(). */
    LdgMatrix *locals; /* to its parent's space */
    LdgMatrix *spaces; /* to the rig's space */
    int32_t *nests;    /* the nearest at or above it that has LDG_KEEPS_WITHIN, or -1 */

    /* Once it is finished. */
    LdgTint *tints;  /* for each node, with those of the nodes above it */
    uint32_t *order; /* the rig's quads, from back to front */
};

/* Indexed by LdgChannel. */
static inline float *ldg_pose_channels(const LdgPose *pose, uint32_t node)
{
    return pose->values + (size_t)node * LDG_CHANNEL_COUNT;
}

/* ldg_channel_unit() of each channel, as a table that a loop can be vectorised over. */
static inline const float *ldg_pose_units(void)
{
    enum {
        PX = LDG_PIXEL,
        DEG = LDG_DEGREE,
        ONE = LDG_SCALE_ONE
    };
    static const float units[LDG_CHANNEL_COUNT] = {PX,  PX,  DEG, DEG, ONE, ONE, PX, PX,
                                                   ONE, ONE, ONE, ONE, ONE, 1,   1,  1};
    return units;
}

/* Works out `locals` and `spaces` from `values`, before any limb reaches. */
void ldg_pose_locate(LdgPose *pose);

/* Turns the limbs to their handles, once after ldg_pose_locate(). It changes only `spaces`. */
void ldg_pose_reach(LdgPose *pose);

/* The end of a located node's bone, in the rig's space. */
LdgVector ldg_pose_tip(const LdgPose *pose, uint32_t node);

/* Moves a located node by so much in the rig's space, or turns it there. Both change `values`, so
 * they last until the pose is finished, and locate the node and those under it again. */
void ldg_pose_shift(LdgPose *pose, uint32_t node, LdgVector by);
void ldg_pose_turn(LdgPose *pose, uint32_t node, float degrees);

/* As ldg_pose_play(), except that the plays' rotations mix as plain numbers: poses at -100 and
 * 100 degrees meet at 0. */
void ldg_pose_play_unwrapped(LdgPose *pose, const LdgPlay *plays, uint32_t count);

/* The space of a node that `keeps` something, from its own matrix. */
LdgMatrix ldg_pose_inherit_in_part(const LdgPose *pose, const LdgNodeRow *node, LdgMatrix local);

/* After a node's channels have changed: it, and all under it. */
void ldg_pose_locate_again(LdgPose *pose, uint32_t node);

#endif
