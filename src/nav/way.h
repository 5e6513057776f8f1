/* The way from a character's start to one point. */
#ifndef LDG_WAY_H
#define LDG_WAY_H

#include "verdict.h"

/* To stand over it; or, where no ground in the level allows that, to touch it in a flight. If it
 * gets there and `surface` is not NULL, that is set to the one on which the way ends. */
LdgVerdict ldg_judge_point(const LdgReach *reach, LdgPoint point, uint32_t *surface);

/* The same, as far as is known. */
LdgAccess ldg_point_access(const LdgReach *reach, LdgPoint point);

/* An LdgFrame for each tick of the way, both ends included. Fails with LDG_PROBLEM_FALLS_SHORT. */
GArray *ldg_play_way(const LdgReach *reach, LdgPoint point, GError **error);

#endif
