/* Plays a body through a scene tick by tick, as a game does, with all that moves in it. */
#ifndef LDG_RUNNER_H
#define LDG_RUNNER_H

#include "mover.h"

#include <glib.h>

/* When a way that goes through sweeps can be gone again. All zeros is a way that meets none. */
typedef struct {
    int32_t period; /* ticks; at least 1 if it meets any, and LDG_NO_PERIOD if they are too many */
    bool is_late;   /* one of them is of an item that moves only once */
} LdgRhythm;

#define LDG_NO_PERIOD (LDG_MAX_LAP_TICKS + 1)

/* Of a way that meets only this. */
LdgRhythm ldg_sequence_rhythm(const LdgSequence *sequence);

/* Of one way after the other. */
LdgRhythm ldg_join_rhythms(LdgRhythm a, LdgRhythm b);

/* Whether a way can be gone again and again, from tick 0 on, if it takes that many ticks. */
static inline bool ldg_rhythm_suits(LdgRhythm rhythm, int64_t ticks)
{
    return !rhythm.is_late && (rhythm.period == 0 || ticks % rhythm.period == 0);
}

/* It borrows the mover and the scene. */
typedef struct {
    LdgScene scene;
    LdgProbe probe;   /* of the scene, if nothing in it moves; or else of its sweeps */
    int64_t tick;     /* that the body is at. The caller may set it */
    LdgRhythm rhythm; /* of its steps so far; likewise */
    void *memory;     /* for the world at a tick; NULL if nothing in it moves */
} LdgRunner;

void ldg_runner_init(LdgRunner *runner, const LdgMover *mover, LdgScene scene, int64_t tick);
void ldg_runner_clear(LdgRunner *runner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgRunner, ldg_runner_clear)

/* The scene at its tick, as far as a body at `feet` can meet it in one. It lasts until the next
 * call. */
LdgScene ldg_runner_scene(LdgRunner *runner, LdgPoint feet);

/* Into the next tick. */
void ldg_runner_step(LdgRunner *runner, LdgBody *body, LdgInput input);

/* The rhythm of what a body may meet on a straight move, at one tick or another. */
LdgRhythm ldg_runner_rhythm_of(LdgRunner *runner, LdgPoint from, LdgPoint to);

#endif
