/* A character's track, thinned to the ticks at which something changes. */
#ifndef LDG_WAYPOINTS_H
#define LDG_WAYPOINTS_H

#include "ledgework_level.h"

#include <glib.h>

/* Enough to make one line of a walk up a slope, whose every step is rounded. */
#define LDG_WAYPOINT_TOLERANCE 2

/* The frame's mode and facing last until the next waypoint. Its events are of its tick alone. */
typedef struct {
    uint32_t tick; /* of the lap, without the character's offset */
    LdgFrame frame;
} LdgWaypoint;

/* LdgWaypoints from tick 0 to the end of the lap, where the last repeats the first. At every tick,
 * the straight line between two is within `tolerance` of the track, in x and in y. A character with
 * no track has one, where it stands. */
GArray *ldg_character_waypoints(const LdgLevel *level, const LdgCharacter *character,
                                LdgFixed tolerance);

#endif
