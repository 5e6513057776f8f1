/* Which feet come down in a tick, and on what. */
#ifndef LDG_FOOTSTEPS_H
#define LDG_FOOTSTEPS_H

#include "ledgework_level.h"

/* As ldg_character_footsteps(). It steps `animator` on from the tick before, and takes what it does
 * from `work`, in units of about one piece looked at. */
uint32_t ldg_patrol_footsteps(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                              LdgAnimator *animator, void *memory, int64_t *work,
                              LdgFootstep *steps);

#endif
