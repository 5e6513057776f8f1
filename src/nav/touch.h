/* Flights that touch a point in mid-air, as a jump for a coin does. */
#ifndef LDG_TOUCH_H
#define LDG_TOUCH_H

#include "reach.h"

/* Looks for a flight from reachable ground in which the body is over `point` for a tick, and gives
 * the access of the best landing. If there is one, `link` is that flight, and its inputs replace
 * those in `runs`. */
LdgAccess ldg_reach_touch(const LdgReach *reach, LdgPoint point, LdgLink *link, GArray *runs);

#endif
