/* Makes and mends laps. Every lap that these give has been replayed from end to end, and meets its
 * wishes. Their errors are LDG_PROBLEM_FALLS_SHORT, with the reason. */
#ifndef LDG_PATROL_H
#define LDG_PATROL_H

#include "flaws.h"
#include "lap.h"
#include "reach.h"

/* `old` may be NULL. It tells only how pins and markers are ordered among each other, and whether
 * the first pin is the start's. */
LdgLap *ldg_plan_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old, GError **error);

/* Keeps the stops that can still be returned from and the legs that still do, and finds the other
 * legs anew. Gives NULL if that is no mere repair: the start or the markers are others now, or the
 * stops that are lost were much of the lap. */
LdgLap *ldg_repair_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old);

#endif
