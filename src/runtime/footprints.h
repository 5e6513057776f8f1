/* All the prints and puffs of a patrol's lap, worked out once so that any tick is quick to find. */
#ifndef LDG_FOOTPRINTS_H
#define LDG_FOOTPRINTS_H

#include "ledgework_level.h"

/* In all laps of a level, in the units of footsteps.h. Steps beyond it leave nothing. */
#define LDG_MAX_FOOTPRINT_WORK 150000000

/* For a level whose characters have their scores. Fails only for memory. */
bool ldg_level_add_footprints(LdgLevel *level);

#endif
