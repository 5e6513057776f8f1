/* A lap as the editor keeps it, and the replay that proves it. */
#ifndef LDG_LAP_H
#define LDG_LAP_H

#include "runner.h"

/* A counted copy of `parts`, which never changes. It has its own copies of the stops' names. */
LdgLap *ldg_lap_new(const LdgLap *parts);
LdgLap *ldg_lap_ref(LdgLap *lap);
void ldg_lap_unref(LdgLap *lap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgLap, ldg_lap_unref)

int32_t ldg_lap_ticks(const LdgLap *lap);

/* The tick at which a leg begins. A lap begins at the level's tick 0, as far as what moves goes. */
int32_t ldg_lap_leg_tick(const LdgLap *lap, uint32_t leg);

/* Where the routes of a character that lands at `footing` may start. That is the place itself,
 * unless it is in the hair's breadth of a seam between two surfaces. */
LdgBox ldg_start_bounds(const LdgMover *mover, LdgPoint footing);

/* Plays a lap's inputs through the mover, for a character placed at `position`. It holds if every
 * step ends exactly where it says, no tick is harmful, the last body equals the first, and all that
 * moves across its way is then as it was. Gives an LdgFrame for each tick then, and NULL for a
 * stale lap. */
GArray *ldg_lap_replay(const LdgLap *lap, const LdgMover *mover, LdgScene scene, LdgPoint position);

/* Whether the leg that leaves stop number `leg` still plays, from that stop to the next. */
bool ldg_lap_leg_plays(const LdgLap *lap, uint32_t leg, const LdgMover *mover, LdgScene scene);

/* Plays the steps of a route that has no stops, from a place on the ground. Gives an LdgFrame for
 * each tick, both ends included, or NULL. */
GArray *ldg_steps_replay(const LdgLap *route, const LdgMover *mover, LdgScene scene,
                         LdgPoint start);

/* Of what moves across the way of some frames. */
LdgRhythm ldg_track_rhythm(const LdgFrame *frames, uint32_t count, const LdgMover *mover,
                           LdgScene scene);

#endif
