/* What authored rigs and baked ones share. Files hold these numbers, so they never change. */
#ifndef LDG_RIG_CHANNELS_H
#define LDG_RIG_CHANNELS_H

#include "ledgework_types.h"

/* What a curve can change. Values are whole ones, and never relative to the rest pose. */
typedef enum {
    LDG_CHANNEL_X,
    LDG_CHANNEL_Y,
    LDG_CHANNEL_ROTATION, /* of its x axis. Curves do not wrap: 0 to 720 turns twice */
    LDG_CHANNEL_SKEW,     /* how much further its y axis is turned */
    LDG_CHANNEL_SCALE_X,
    LDG_CHANNEL_SCALE_Y,
    LDG_CHANNEL_WIDTH, /* of a quad; 0 for its frame's own */
    LDG_CHANNEL_HEIGHT,
    LDG_CHANNEL_RED, /* the tint, from 0 to 1. It multiplies the nodes under it too */
    LDG_CHANNEL_GREEN,
    LDG_CHANNEL_BLUE,
    LDG_CHANNEL_ALPHA,
    LDG_CHANNEL_WEIGHT, /* of a handle, from 0 to 1 */
    /* The next three are rounded down to whole numbers, and are not blended. */
    LDG_CHANNEL_BEND,  /* of a handle: 1 as DragonBones' bendPositive, or -1 */
    LDG_CHANNEL_FRAME, /* of a quad: in the rig's frames, or -1 to show nothing */
    LDG_CHANNEL_ORDER, /* of a quad: higher is in front, and ties go by the order of the nodes */
    LDG_CHANNEL_COUNT,
} LdgChannel;

/* What a node does not take from its parent, as bits. */
enum {
    LDG_KEEPS_POSITION = 1 << 0,
    LDG_KEEPS_ROTATION = 1 << 1,
    LDG_KEEPS_SCALE = 1 << 2,
    LDG_KEEPS_REFLECTION = 1 << 3,
    /* It carries a nested rig: the nodes under it keep those things only within its space. */
    LDG_KEEPS_WITHIN = 1 << 4,
};

typedef enum {
    LDG_FOOT_NONE,
    LDG_FOOT_LEFT,
    LDG_FOOT_RIGHT,
} LdgFoot;

static inline bool ldg_channel_is_stepped(LdgChannel channel)
{
    return channel >= LDG_CHANNEL_BEND;
}

/* What 1 comes to in a baked rig. */
static inline int32_t ldg_channel_unit(LdgChannel channel)
{
    if (ldg_channel_is_stepped(channel))
        return 1;
    bool is_ratio = channel == LDG_CHANNEL_SCALE_X || channel == LDG_CHANNEL_SCALE_Y ||
                    channel >= LDG_CHANNEL_RED;
    return is_ratio ? LDG_SCALE_ONE : LDG_PIXEL;
}

#endif
