/* Flights that touch a point in mid-air, as a jump for a coin does. */
#ifndef LDG_TOUCH_H
#define LDG_TOUCH_H

#include "reach.h"

/* Looks for a flight from reachable ground in which the body is over `point` for a tick, and gives
 * the access of the best landing. If there is one, `link` is that flight, and its inputs replace
 * those in `runs`. What work it does is taken from `*budget`, which does not limit it. */
LdgAccess ldg_reach_touch(const LdgReach *reach, LdgPoint point, LdgLink *link, GArray *runs,
                          int64_t *budget);

/* The same for any part of an area. It sets `ran_out` if it finds none and its budget is spent. */
LdgAccess ldg_reach_touch_area(const LdgReach *reach, LdgBox area, LdgLink *link, GArray *runs,
                               bool *ran_out);

/* The point of an area that such a flight covers best, or `fallback` if there is none. */
LdgPoint ldg_reach_touched_point(const LdgReach *reach, LdgBox area, LdgPoint fallback);

/* Around every take-off from which a flight could get to those places of the feet. A chimney counts
 * up to a height. */
LdgBox ldg_touch_sources(const LdgGround *ground, LdgBox box);

#endif
