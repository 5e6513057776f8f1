/* The last resort for ground right beside a surface: a sliver in a crack, or a ledge just under a
 * platform. The way into one turns on a single stride, which waves are too coarse to see. */
#ifndef LDG_NOOKS_H
#define LDG_NOOKS_H

#include "flight.h"

/* Where the nooks of a surface may lie. */
LdgBox ldg_nook_bounds(const LdgMover *mover, LdgBox surface);

/* Tries a fan of first ticks from the nearest places, each followed by steering at the nook. The
 * link's inputs are the pilot's. */
bool ldg_enter_nook(LdgPilot *pilot, uint32_t surface, uint32_t nook, LdgLink *link);

#endif
