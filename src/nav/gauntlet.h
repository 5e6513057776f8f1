/* A gauntlet is ground that lies within sweeps for a long way, such as under a row of presses. To
 * get through, a body may have to stop and even turn back there. */
#ifndef LDG_GAUNTLET_H
#define LDG_GAUNTLET_H

#include "transfer.h"

/* Tries every way on foot from `start`, which is on a surface at an end of it, at that tick or any
 * later one. If one leads to rest on another surface, gives its berth, moves `start` to the tick at
 * which it sets out, fills in `end`, and leaves the inputs in the ferry. Otherwise LDG_NO_INDEX. */
uint32_t ldg_run_gauntlet(LdgFerry *ferry, LdgTrip *start, LdgTrip *end);

#endif
