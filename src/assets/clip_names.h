/* The standard movements, in the order of ldg_movement_clips. */
#ifndef LDG_CLIP_NAMES_H
#define LDG_CLIP_NAMES_H

#include "network.h"

typedef enum {
    LDG_MOVE_IDLE,
    LDG_MOVE_WALK,
    LDG_MOVE_RUN,
    LDG_MOVE_TURN,
    LDG_MOVE_CROUCH,
    LDG_MOVE_JUMP,
    LDG_MOVE_FALL,
    LDG_MOVE_LAND,
    LDG_MOVE_AIR_JUMP,
    LDG_MOVE_WALL_JUMP,
    LDG_MOVE_CLIMB,
    LDG_MOVE_HANG,
    LDG_MOVE_PULL_UP,
    LDG_MOVE_WAIT,
    LDG_MOVE_BRAKE,
} LdgMove;

/* The clip that leads into that jump, as "Jump start" does into "Jump loop"; or LDG_NO_INDEX, which
 * `jump` may be too. */
uint32_t ldg_find_take_off(const LdgRigRows *rig, uint32_t jump);

/* The first clip that could show a whole character, or LDG_NO_INDEX. */
uint32_t ldg_first_whole_clip(const LdgRigRows *rig);

#endif
