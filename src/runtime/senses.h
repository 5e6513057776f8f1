/* Turns a body's motion into the parameters that the mover supplies. */
#ifndef LDG_SENSES_H
#define LDG_SENSES_H

#include "ledgework.h"
#include "network_rows.h"

/* Ticks on the ground until the feet have found it. `mode_ticks` counts no further. */
#define LDG_SETTLE_TICKS 4

/* Takes in one tick, and gives the value of each source but the game. */
void ldg_sense(LdgAnimatorSenses *senses, const LdgMovement *movement, const LdgMotion *motion,
               bool aims, int32_t values[LDG_SOURCE_COUNT]);

#endif
