/* Turns a body's motion into the parameters that the mover supplies. */
#ifndef LDG_SENSES_H
#define LDG_SENSES_H

#include "ledgework_level.h"
#include "network_rows.h"

#define LDG_ANY_JUMP (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP)

/* The `gait` of an LdgAnimatorSenses. */
enum {
    LDG_SENSED_STILL,
    LDG_SENSED_WALKING,
    LDG_SENSED_RUNNING,
};

/* Takes in one tick, and gives the value of each source but the game. */
void ldg_sense(LdgAnimatorSenses *senses, const LdgMovement *movement, const LdgMotion *motion,
               bool aims, int32_t values[LDG_SOURCE_COUNT]);

#endif
