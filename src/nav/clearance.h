/* Whether there is room for a leap, whatever the limits of flight; and if not, for what body. */
#ifndef LDG_CLEARANCE_H
#define LDG_CLEARANCE_H

#include "leap.h"

/* Whether a body that could hover would get there straight, or by going up, across and down. */
bool ldg_leap_has_room(const LdgLeap *leap);

/* For one that has room: how far above its higher end it must go for that. */
LdgFixed ldg_leap_hurdle(const LdgLeap *leap);

/* Whether there is room on the way down, if it could drop through platforms. */
bool ldg_leap_has_room_to_drop(const LdgLeap *leap);

/* What the way meets first: a ceiling, a wall or a floor. */
LdgCause ldg_leap_obstacle(const LdgLeap *leap, LdgPoint *spot);

/* Whether it gets there on foot. If so, `harmed` tells whether that is through a hazard. */
bool ldg_leap_walks(const LdgLeap *leap, bool *harmed);

/* Adds the LdgFrames of the walk that it would take with that max_slope. */
void ldg_leap_trace_walk(const LdgLeap *leap, LdgAngle slope, GArray *arc);

/* Each gives 0 if no such change would help. A body counts down to half its size. */

/* By how much the body is too tall to walk or to hover there. */
LdgFixed ldg_leap_excess_height(const LdgLeap *leap);

/* By how much it is too wide to go straight up or down. */
LdgFixed ldg_leap_excess_width(const LdgLeap *leap);

/* By how much a hazard that lies on the ground between is too wide to jump, at its height. */
LdgFixed ldg_leap_excess_hazard(const LdgLeap *leap);

/* By how much the ground between is too steep to walk. */
LdgAngle ldg_leap_excess_slope(const LdgLeap *leap);

#endif
