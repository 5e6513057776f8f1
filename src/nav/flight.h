/* Plays a link through the mover, from rest to rest, and keeps the inputs if it ends well. */
#ifndef LDG_FLIGHT_H
#define LDG_FLIGHT_H

#include "momentum.h"
#include "surfaces.h"

#define LDG_MAX_FLIGHT_TICKS (60 * LDG_TICKS_PER_SECOND)

/* More is not recorded: a link with this much counts as safe. */
#define LDG_AMPLE_MARGIN (4 * LDG_PIXEL)

/* A way from one surface to another that the mover has played through. */
typedef struct {
    LdgPlace from, to; /* the body is at rest at both */
    /* LDG_STEP_JUMP if it has any jump, _DROP for another flight, _CLIMB for getting on or off a
     * pole, and _WALK for a step that cannot be taken back or needs a run at it. */
    LdgStepKind kind;
    int32_t ticks;
    int32_t run_up;                /* those before the take-off, on the ground or along a ladder */
    LdgFixed margin;               /* how far off the take-off may be and still arrive */
    uint32_t first_run, run_count; /* in its owner's runs: the inputs */
    /* A ride is a link by way of what moves. It starts only at a tick that is `phase`, or a whole
     * number of `period`s later. Any other link has a period of 0, and starts at any tick. */
    int32_t period, phase;
    bool is_late; /* it needs something that moves only once to have done so, and so suits no lap */
} LdgLink;

/* What one thread needs to try flights. */
typedef struct {
    const LdgGround *ground;
    LdgProbe probe;
    LdgMomentum momentum;
    LdgBox watched; /* places of the feet; empty unless the caller sets it */
    bool touched;   /* the latest flight had a tick in `watched` */
    LdgBox visited; /* around the feet in every flight, since the caller emptied it */
    GArray *runs;   /* LdgInputRun: those of the latest flight */
    int64_t work;   /* ticks played and planned */
} LdgPilot;

void ldg_pilot_init(LdgPilot *pilot, const LdgGround *ground);
void ldg_pilot_clear(LdgPilot *pilot);

/* These fail unless the body comes to rest on a surface unharmed. Those that fly leave `margin` at
 * 0, and all leave `first_run` at 0. */

/* Starts with the jump or the buttons of `takeoff`, if any, and goes on as `runs` say, the last for
 * as long as it takes. */
bool ldg_pilot_fly(LdgPilot *pilot, LdgPlace from, LdgInput takeoff, const LdgInputRun *runs,
                   uint32_t run_count, LdgLink *link);

/* A flight to steer. Tick n is the one after which the body is within `corridor[n]`. */
typedef struct {
    uint32_t surface;
    LdgPoint from; /* the best take-off. A body that accelerates may need another of corridor[0] */
    const LdgRange *corridor;
    /* For ticks 1 to `ticks + 1`, which is then held. A `move` presses against a wall. */
    const LdgInput *cues;
    int32_t ticks;
    uint32_t target; /* the ground that it must stop on, or LDG_NO_INDEX */
    bool is_hopeful; /* worth a try even if its momentum seems not to allow it */
} LdgCourse;

/* Steers as evenly as it can. */
bool ldg_pilot_follow(LdgPilot *pilot, const LdgCourse *course, LdgLink *link);

/* Gets from the end of a span to `x` on another without leaving the ground, with a run if it must.
 */
bool ldg_pilot_step(LdgPilot *pilot, LdgPlace from, LdgFixed x, LdgLink *link);

/* Gets onto a pole, off one, or from one to another, where `to` is level with `from`. */
bool ldg_pilot_climb(LdgPilot *pilot, LdgPlace from, LdgPlace to, LdgLink *link);

/* Measures how far off a flight's take-off may be, given its inputs. Negative if that is less than
 * the movement's min_margin. */
LdgFixed ldg_pilot_margin(LdgPilot *pilot, const LdgLink *link, const LdgInputRun *runs);

/* What to aim for. */
static inline LdgFixed ldg_wanted_margin(const LdgMover *mover)
{
    return ldg_max(LDG_AMPLE_MARGIN, mover->movement.min_margin);
}

#endif
