/* Plays a route through the mover, and writes it down as steps and their inputs. */
#ifndef LDG_RECORDER_H
#define LDG_RECORDER_H

#include "roads.h"
#include "runner.h"

typedef struct {
    const LdgGraph *graph;
    LdgPilot pilot;
    LdgPlace place;   /* where the body stands */
    LdgStepKind gait; /* LDG_STEP_WALK, unless the caller sets LDG_STEP_RUN */
    int way;          /* that it last went in this leg, or 0 */
    guint first_step; /* of this leg */
    int64_t ticks;
    int64_t first_tick; /* the level's, as it started: 0, unless the caller sets it */
    LdgRhythm rhythm;   /* of the rides that it has taken */
    GArray *steps;      /* LdgStep */
    GArray *runs;       /* LdgInputRun */
} LdgRecorder;

void ldg_recorder_init(LdgRecorder *recorder, const LdgGraph *graph, LdgPlace start);
void ldg_recorder_clear(LdgRecorder *recorder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgRecorder, ldg_recorder_clear)

/* Goes to a place of the roads by the best way, from another where it stands. Fails with
 * LDG_PROBLEM_FALLS_SHORT if there is none, or if the route grows beyond LDG_MAX_LAP_TICKS. */
bool ldg_recorder_travel(LdgRecorder *recorder, const LdgRoads *roads, LdgPlace to, GError **error);

/* Takes a link that starts where it stands. For a ride, it first waits until that is due. */
void ldg_recorder_take(LdgRecorder *recorder, const LdgLink *link, const LdgInputRun *runs);

/* Within a leg. */
void ldg_recorder_pause(LdgRecorder *recorder, int32_t ticks);

/* Ends a leg. */
void ldg_recorder_wait(LdgRecorder *recorder, int32_t ticks);

/* Adds a leg of another lap, but for the wait at its end. It is known to play from where it stands
 * to `to`. */
void ldg_recorder_copy_way(LdgRecorder *recorder, const LdgLap *lap, uint32_t leg, LdgPlace to);

#endif
