/* The thorough way to find links. Steering does not change a flight's vertical motion, so all that
 * a launch can come to is, for each tick, a few ranges of x at one y. A wave carries those ranges
 * forward, widening them by a stride and splitting them at obstacles. It is a little too hopeful at
 * corners, so each landing is traced back to a corridor and left for the mover to confirm.
 *
 * Wherever the body could jump again, the wave offers a branch, which may be run in its turn. */
#ifndef LDG_WAVE_H
#define LDG_WAVE_H

#include "launch.h"

#define LDG_MAX_CEILINGS 3

/* Where the wave must be at one tick. */
typedef struct {
    int32_t tick; /* 0 for nowhere in particular */
    LdgRange range;
    bool ends_rise; /* it is a ceiling, at `y`. Any other is something to touch */
    LdgFixed y;
} LdgGate;

/* The best that the wave found for one surface, in one manner. */
typedef struct {
    uint32_t surface;
    LdgMode mode; /* that the flight ends in: it lands, or catches a pole or a ledge; or air */
    int32_t tick;
    LdgRange range;
    LdgRange before; /* of a landing: the wave's range that led to it */
    int side;        /* of a ledge; or that it makes for after a glance */
    LdgFixed rise;   /* of a glance: the height that it had jumped, if it was still rising */
    int32_t lead;    /* see LdgLaunch */
} LdgLanding;

typedef struct {
    const LdgGround *ground;
    GPtrArray *targets; /* LdgSpan: where the caller wants to know of landings */
    GArray *poles;      /* uint32_t: the same for poles */

    /* The results of a run. */
    GArray *landings; /* LdgLanding */
    /* LdgLanding, with no surface: where a slope or a ceiling turns the body aside, which only the
     * mover can follow. Each neighbourhood is given once, until the wave forgets. */
    GArray *glances;
    LdgGate ceilings[LDG_MAX_CEILINGS]; /* the first level ones that it met */
    int ceiling_count;
    bool met_slant; /* it ran into a piece that is no box */
    bool cut_short; /* it was too long or too ragged to follow to its end */

    /* Over all runs since it last forgot. */
    LdgBranches branches;
    int64_t work;   /* about one for each obstacle in each tick */
    LdgBox visited; /* around the places that it looked at */

    LdgProbe probe;
    GArray *runs;      /* LdgWaveRun */
    GArray *ranges;    /* LdgRange, tick by tick */
    GArray *firsts;    /* guint: where each tick's ranges start */
    GPtrArray *pieces; /* in the way of one tick */
    GHashTable *glanced;
    GArray *corridor; /* LdgRange */
    GArray *cues;     /* LdgInput */
} LdgWave;

void ldg_wave_init(LdgWave *wave, const LdgGround *ground);
void ldg_wave_clear(LdgWave *wave);
void ldg_wave_forget(LdgWave *wave);

typedef bool (*LdgSurfaceTest)(uint32_t surface, void *data);

/* Takes as targets what the launch may reach and the test, if any, passes. Says whether it is worth
 * running. */
bool ldg_wave_aim(LdgWave *wave, const LdgLaunch *launch, LdgSurfaceTest is_wanted, void *data);

/* With a gate, only the landings and branches after it count. */
void ldg_wave_run(LdgWave *wave, const LdgLaunch *launch, LdgGate gate);

/* Has the pilot fly to one of the latest run's landings or glances. It may land elsewhere. */
bool ldg_wave_fly(LdgWave *wave, const LdgLanding *landing, LdgPilot *pilot, LdgLink *link);

#endif
