/* Makes and mends laps. Every lap that these give has been replayed from end to end. Their errors
 * are LDG_PROBLEM_FALLS_SHORT, with the reason. */
#ifndef LDG_PATROL_H
#define LDG_PATROL_H

#include "lap.h"
#include "reach.h"

#define LDG_MAX_VIA 250

/* A marker to stand at. */
typedef struct {
    LdgId id;
    const char *label; /* for messages */
    LdgPoint position;
} LdgVia;

typedef struct {
    LdgPoint position; /* where the character was put */
    const LdgVia *via;
    uint32_t via_count;
    int32_t ticks; /* the length to aim for */
    uint32_t seed;
} LdgWish;

/* Whether a lap still plays, at the character's pace, and stands at the wish's markers. */
bool ldg_lap_is_current(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                        const LdgWish *wish);

LdgLap *ldg_plan_lap(const LdgReach *reach, const LdgWish *wish, GError **error);

/* Keeps the stops that can still be returned from and the legs that still play, and finds the other
 * legs anew. Gives NULL if that is no mere repair: the start or the markers are others now, or the
 * stops that are lost were much of the lap. */
LdgLap *ldg_repair_lap(const LdgReach *reach, const LdgWish *wish, const LdgLap *old);

#endif
