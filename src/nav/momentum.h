/* Steering for a body that accelerates. To stay in a corridor, it must have at each tick a place
 * and a speed that lie in some convex set. These are found backwards from the landing, exactly, so
 * the pilot knows how fast to take off and when to start braking. */
#ifndef LDG_MOMENTUM_H
#define LDG_MOMENTUM_H

#include "mover.h"
#include "range.h"

#include <glib.h>

typedef struct {
    const LdgMover *mover;
    LdgFixed origin; /* of the corners' x */
    int32_t last;    /* tick */
    GArray *corners; /* of each tick's set, from the last tick back */
    GArray *firsts;  /* guint: where each set starts, and where the last ends */
    GArray *set, *spare;
    int64_t work; /* over all plans, in about the cost of a tick */
} LdgMomentum;

void ldg_momentum_init(LdgMomentum *momentum, const LdgMover *mover);
void ldg_momentum_clear(LdgMomentum *momentum);

/* For the ticks after `now` up to `last`, at the end of each of which the body is to be within its
 * `corridor`; and then to stop within `room`, if that is not NULL. Fails if nothing can. */
bool ldg_momentum_plan(LdgMomentum *momentum, const LdgRange *corridor, int32_t now, int32_t last,
                       const LdgRange *room);

/* Straight after planning: moves `x` and `move` to the nearest take-off in `from` that works with
 * some to spare, and for which `runway` is long enough, if that is not NULL. */
bool ldg_momentum_choose_takeoff(LdgMomentum *momentum, LdgRange from, const LdgRange *runway,
                                 LdgFixed *x, LdgFixed *move);

/* The input for `tick` that is nearest to `move` and keeps to the plan, for a body whose speed
 * changes by at most `rate`, or for 0 by any amount. */
LdgFixed ldg_momentum_steer(const LdgMomentum *momentum, int32_t tick, const LdgBody *body,
                            int32_t rate, LdgFixed move);

#endif
