/* Turns a played path into a lap that a guard can keep up for ever. */
#ifndef LDG_TRAIL_LAP_H
#define LDG_TRAIL_LAP_H

#include "beat.h"
#include "lap.h"
#include "play_trail.h"

typedef struct {
    uint32_t kept;     /* jumps and drops that are made as they were played */
    uint32_t searched; /* other ways from one surface to the next, which the search found */
    bool is_partial;   /* some of the path's ground is off the beat, and was left out */
} LdgTrailFit;

/* Where a player stood, on that ground or within a body's width of it. */
bool ldg_locate_moment(const LdgGround *ground, const LdgPlayMoment *moment, LdgPlace *place);

/* A lap from the beat's start, along the LdgPlayMoments and back. Its stops are where the player
 * paused or turned round, and are pinned. It uses nothing that routes may not, but has yet
 * to be proven. Fails with LDG_PROBLEM_FALLS_SHORT. */
LdgLap *ldg_draft_trail_lap(LdgBeat *beat, const GArray *moments, LdgTrailFit *fit, GError **error);

#endif
