/* The way from a character's start to one point. */
#ifndef LDG_WAY_H
#define LDG_WAY_H

#include "reach.h"

/* To stand over it; or, where no ground in the level allows that, to touch it in a flight. */
LdgAccess ldg_point_access(const LdgReach *reach, LdgPoint point);

/* An LdgFrame for each tick of the way, both ends included. Fails with LDG_PROBLEM_FALLS_SHORT. */
GArray *ldg_play_way(const LdgReach *reach, LdgPoint point, GError **error);

#endif
