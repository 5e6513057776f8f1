/* The thorough way to find links. Steering does not change a flight's vertical motion, so all that
 * a take-off can come to is, for each tick, a few ranges of x at one y. A wave carries those ranges
 * forward, widening them by a stride and splitting them at obstacles. It is a little too hopeful at
 * corners, so each landing is traced back to a corridor and left for the mover to confirm. */
#ifndef LDG_WAVE_H
#define LDG_WAVE_H

#include "takeoffs.h"

#define LDG_MAX_CEILINGS 3

/* Where the wave must be at one tick. */
typedef struct {
    int32_t tick; /* 0 for nowhere in particular */
    LdgRange range;
    bool ends_rise; /* it is a ceiling, at `y` */
    LdgFixed y;
} LdgGate;

/* The widest stretch of a surface that the wave came down on in one tick. */
typedef struct {
    uint32_t surface;
    int32_t tick;
    LdgRange range;
    LdgRange before; /* the wave's range that led to it */
} LdgLanding;

typedef struct {
    const LdgGround *ground;
    GPtrArray *targets; /* LdgSpan: set by the caller, who wants to know of landings on these */

    /* The results of a run. */
    GArray *landings;                   /* LdgLanding */
    LdgGate ceilings[LDG_MAX_CEILINGS]; /* the first level ones that it met */
    int ceiling_count;
    bool cut_short; /* it was too long or too ragged to follow to its end */
    int64_t work;   /* over all runs: about one for each obstacle in each tick */

    LdgTakeoff takeoff;
    LdgProbe probe;
    GArray *ranges;   /* LdgRange, tick by tick */
    GArray *firsts;   /* guint: where each tick's ranges start */
    GArray *corridor; /* LdgRange */
} LdgWave;

void ldg_wave_init(LdgWave *wave, const LdgGround *ground);
void ldg_wave_clear(LdgWave *wave);

/* Whether a flight from there might land on that span if nothing were in its way. */
bool ldg_takeoff_may_reach(const LdgMover *mover, const LdgTakeoff *takeoff, const LdgSpan *span);

/* With a gate, only the landings after it count. */
void ldg_wave_run(LdgWave *wave, const LdgTakeoff *takeoff, LdgGate gate);

/* Has the pilot fly to one of the latest run's landings. It may land elsewhere. */
bool ldg_wave_fly(LdgWave *wave, const LdgLanding *landing, LdgPilot *pilot, LdgLink *link);

#endif
