/* A flight with nothing in its way, as estimates for choosing what to try. */
#ifndef LDG_ARC_H
#define LDG_ARC_H

#include "mover.h"

/* The ticks that it takes to rise to a peak that is `distance` higher, and to fall that far from
 * one. Each is within a tick of the mover's. */
int32_t ldg_rise_ticks(const LdgMover *mover, int64_t distance);
int32_t ldg_fall_ticks(const LdgMover *mover, int64_t distance);

/* The highest jump that may land `rise` above its take-off; 0 if only a drop may, and negative if
 * nothing may. */
LdgFixed ldg_highest_jump(const LdgMover *mover, LdgFixed rise);

/* Surely as far sideways as any flight gets, if it goes up by `height` and lands `rise` above its
 * take-off. A slide down a steep face is not counted. */
LdgFixed ldg_flight_range(const LdgMover *mover, LdgFixed height, LdgFixed rise);

/* Around everywhere that such flights from `takeoffs` may land, down to `floor`. */
LdgBox ldg_landing_bounds(const LdgMover *mover, LdgBox takeoffs, LdgFixed height, LdgFixed floor);

#endif
