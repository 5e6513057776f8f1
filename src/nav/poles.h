/* Ladders and ropes as the search sees them. A pole is an upright line that a climber moves along,
 * from end to end. A ladder has one; a net or a slanting rope has a row of them. */
#ifndef LDG_POLES_H
#define LDG_POLES_H

#include "mover.h"
#include "range.h"

#include <glib.h>

/* LdgBoxes without width, from left to right. None for a movement that cannot climb. */
GArray *ldg_find_poles(const LdgMover *mover, LdgScene scene);

/* How far to either side of a pole a climber goes, at most. */
static inline LdgFixed ldg_pole_reach(const LdgMover *mover)
{
    return 4 * mover->movement.width;
}

/* Where a climber at a place on a pole can go sideways, without losing its hold. */
LdgRange ldg_pole_hold(const LdgProbe *probe, LdgPoint place);

#endif
