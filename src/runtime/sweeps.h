/* Sweeps: all that a moving item ever passes through, as hazards. Games never link this. */
#ifndef LDG_SWEEPS_H
#define LDG_SWEEPS_H

#include "world.h"

/* Both fail only for memory. */

/* For the item whose parts are the world's last, from `first_part` on. If it `is_searched`, the
 * world gets them among its pieces too. */
bool ldg_world_add_sweeps(LdgWorld *world, LdgId id, const LdgSequence *sequence,
                          uint32_t first_part, bool is_searched);

/* After ldg_world_finish(). */
bool ldg_world_finish_sweeps(LdgWorld *world);

#endif
