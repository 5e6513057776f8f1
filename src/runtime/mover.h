/* The mover's parts that the search shares. */
#ifndef LDG_MOVER_H
#define LDG_MOVER_H

#include "probe.h"

/* ldg_mover_step(), with a probe that may be kept from tick to tick. */
void ldg_mover_advance(LdgProbe *probe, LdgBody *body, LdgInput input);

/* At rest on the ground, over no item in particular. */
LdgBody ldg_body_standing(LdgPoint place);

/* These two are the whole of a flight's vertical motion. The first sets off for a jump of exactly
 * `height`, or for 0 a fall; the second gives the next tick's dy. */
void ldg_body_launch(const LdgMover *mover, LdgBody *body, LdgFixed height);
LdgFixed ldg_body_fall(const LdgMover *mover, LdgBody *body);

/* The two halves of a tick. Each moves the body, and may change its mode. */
void ldg_walk(const LdgProbe *probe, LdgBody *body, const LdgContact *underfoot, LdgFixed dx);
void ldg_fly(const LdgProbe *probe, LdgBody *body, LdgPoint move, bool through_one_ways);

void ldg_body_stand_on(LdgBody *body, const LdgContact *ground);

/* How far a slope of max_slope rises over `run`, rounded up. */
static inline LdgFixed ldg_mover_climb(const LdgMover *mover, LdgFixed run)
{
    return (LdgFixed)ldg_div_ceil((int64_t)ldg_abs(run) * mover->slope_rise, mover->slope_run);
}

/* Never quite 0, since faces that meet differ by rounding errors; and never over the body's head.
 */
static inline LdgFixed ldg_mover_step_height(const LdgMover *mover)
{
    return ldg_clamp(mover->movement.step_height, LDG_BRINK / 4, mover->movement.height);
}

#endif
