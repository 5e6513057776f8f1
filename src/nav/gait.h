/* Inputs, and how a body that accelerates gets along the ground to an exact place. */
#ifndef LDG_GAIT_H
#define LDG_GAIT_H

#include "mover.h"

#include <glib.h>

/* Adds a tick to LdgInputRuns. It may lengthen the last, unless that lies before `first`. */
void ldg_runs_append(GArray *runs, guint first, LdgInput input);

/* Walks from rest at `place` to rest at `x`, at no more than `pace` in a tick, and moves `place`
 * there. Adds its inputs to `runs`, if that is not NULL. Fails if it meets or leaves anything. */
bool ldg_glide(LdgProbe *probe, LdgPoint *place, LdgFixed x, LdgFixed pace, GArray *runs);

/* The ticks of holding `move` from rest after which the next is at that speed, and how far they
 * take the body. */
int32_t ldg_run_up(const LdgMover *mover, LdgFixed move, int64_t *distance);

/* The fastest that a body takes off after that much ground, in px a tick. */
LdgFixed ldg_takeoff_stride(const LdgMover *mover, int64_t runway);

#endif
