/* Plays a flight through the mover, and keeps the inputs if it lands well. */
#ifndef LDG_FLIGHT_H
#define LDG_FLIGHT_H

#include "surfaces.h"

#define LDG_MAX_FLIGHT_TICKS (60 * LDG_TICKS_PER_SECOND)

/* More is not measured: a link with this much counts as safe. */
#define LDG_AMPLE_MARGIN (4 * LDG_PIXEL)

/* A way from one surface to another that the mover has played through. */
typedef struct {
    LdgPlace from, to; /* the body is at rest at both */
    LdgStepKind kind;  /* LDG_STEP_WALK for a step that cannot be taken back */
    int32_t ticks;
    LdgFixed margin;               /* how far off the take-off may be and still arrive */
    uint32_t first_run, run_count; /* in its owner's runs: the inputs */
} LdgLink;

/* What one thread needs to try flights. */
typedef struct {
    const LdgGround *ground;
    LdgProbe probe;
    LdgBox watched; /* places of the feet; empty unless the caller sets it */
    bool touched;   /* the latest flight had a tick in `watched` */
    GArray *runs;   /* LdgInputRun: those of the latest flight */
    int64_t work;   /* ticks played */
} LdgPilot;

void ldg_pilot_init(LdgPilot *pilot, const LdgGround *ground);
void ldg_pilot_clear(LdgPilot *pilot);

/* Both start from a place on a surface with the jump or the buttons of `takeoff`, if any, and fail
 * unless the body lands on a surface unharmed. They leave `margin` and `first_run` at 0. */

/* Moves sideways as `runs` say, the last for as long as it takes. */
bool ldg_pilot_fly(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgInputRun *runs,
                   uint32_t run_count, LdgLink *link);

/* Steers, as evenly as it can, to be within `corridor[n]` after n ticks. */
bool ldg_pilot_follow(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgRange *corridor,
                      int32_t ticks, LdgLink *link);

/* Measures how far off a link's take-off may be, given its inputs. */
LdgFixed ldg_pilot_margin(LdgPilot *pilot, const LdgLink *link, const LdgInputRun *runs);

/* Adds a tick to LdgInputRuns. It may lengthen the last, unless that lies before `first`. */
void ldg_runs_append(GArray *runs, guint first, LdgInput input);

#endif
