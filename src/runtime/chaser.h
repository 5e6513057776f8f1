/* What the files of a chase share. chase.c has the order of a step. */
#ifndef LDG_CHASER_H
#define LDG_CHASER_H

#include "ledgework_chase.h"
#include "route_search.h"

#include <string.h>

/* A place in a list of LdgInputRuns. */
typedef struct {
    uint32_t run;
    int32_t played; /* of that run's ticks */
} LdgRunCursor;

/* The input there, which must exist; and moves on by a tick. */
static inline LdgInput ldg_run_cursor_take(LdgRunCursor *cursor, const LdgInputRun *runs)
{
    const LdgInputRun *run = &runs[cursor->run];
    if (cursor->played++ >= run->ticks - 1)
        *cursor = (LdgRunCursor){cursor->run + 1, 0};
    return run->input;
}

/* Inputs that are played through, whatever the target does: a link's, or a way back to the graph.
 */
typedef struct {
    uint32_t link; /* or LDG_NO_INDEX */
    LdgRunCursor cursor;
    LdgInput held; /* after the link's runs, or without any */
    /* What its rehearsal showed: */
    int32_t ticks; /* that are left. With 0 there is no stunt */
    uint32_t surface;
    LdgFixed end_x;
} LdgStunt;

/* An LdgChase's private part. It has no padding. */
typedef struct {
    uint32_t surface; /* that it is on, or was on last */
    LdgGlide glide;   /* that has been tried from where it is; a pace of 0 only brakes */
    LdgSpot home;     /* its first stop, or where it stands */
    LdgPoint target;
    uint8_t has_target, is_on_lap;
    uint8_t is_planned;  /* the route suits the errand, and starts from `surface` */
    uint8_t falls_short; /* its goal is not the target, or is no way home */
    LdgRoute route;
    int32_t may_strand; /* as it was for that */
    LdgPoint planned_for;
    int32_t patience; /* ticks until it plans again */
    uint32_t broken[LDG_BROKEN_LINKS];
    int32_t grudge; /* ticks until it tries those again */
    uint32_t doors; /* a hash of which were open in the latest step */

    LdgStunt stunt;
    uint32_t flailing; /* ticks since it found no way onto the graph */
    uint32_t expected; /* a hash of the body that the latest input leads to */
    uint32_t character;
    uint32_t lap_tick; /* of the body */
    LdgRunCursor lap_cursor;
} LdgChaseState;

static inline LdgChaseState ldg_chase_state(const LdgChase *chase)
{
    LdgChaseState state;
    memcpy(&state, chase->state, sizeof state);
    return state;
}

/* All that one step works with. */
typedef struct {
    LdgChase *chase;
    const LdgCharacter *character;
    const LdgBakedGraph *graph;
    void *scratch;
    LdgFixed pace;
    bool is_pushed; /* the body is not what its latest input led to */
    LdgChaseState state;
    LdgBody body;
    int64_t searched; /* work on the graph, in about the units of a probe's */
    LdgProbe probe;
} LdgChaser;

/* The bytes of a world at a tick in the scratch memory, so that what follows it is aligned. */
#define LDG_CHASE_WORLD_SIZE(world) ((ldg_world_size(world) | 15) + 1)

/* ---- chase.c ---- */

/* ldg_chase_step(), which also moves the body on if there is a graph, and adds to `work`. */
LdgInput ldg_chase_advance(LdgChase *chase, const LdgLevel *level, LdgScene scene, LdgBody *body,
                           void *scratch, int64_t *work);

/* ---- stunt.c ---- */

/* ldg_try_tick() among the moving things as they will be so many ticks `later`. Unless that is 0,
 * it uses the scratch memory. */
bool ldg_chaser_try_tick(LdgChaser *chaser, int32_t later, LdgBody *body, LdgInput input);

/* The surface on which a body is, and stays unharmed if it brakes; or LDG_NO_INDEX. */
uint32_t ldg_chaser_footing(LdgChaser *chaser, const LdgBody *body, uint32_t likely);

/* Both say whether a link takes that body where it should, unharmed: from its start, or from where
 * `stunt` has got to. If so, `stunt` is ready to play. */
bool ldg_stunt_begin(LdgChaser *chaser, LdgStunt *stunt, uint32_t link, const LdgBody *body);
bool ldg_stunt_resume(LdgChaser *chaser, LdgStunt *stunt, const LdgBody *body);

/* Makes the chaser's stunt the best of a few plain ways onto the graph, if any gets there. */
bool ldg_stunt_improvise(LdgChaser *chaser);

/* The input for its next tick. */
LdgInput ldg_stunt_play(const LdgBakedGraph *graph, LdgStunt *stunt, const LdgBody *body);

/* ---- chase_plan.c ---- */

/* Where one of its lap's stops is on the graph. */
LdgSpot ldg_chaser_find_stop(const LdgChaser *chaser, uint32_t stop);

/* Renews the route of one that is on its surface, if that is due. */
void ldg_chaser_plan(LdgChaser *chaser);

/* ---- chase_walk.c ---- */

/* How far it goes before it is at rest, if it brakes from `stride` px in a tick. */
int64_t ldg_braking_distance(const LdgMover *mover, LdgFixed stride);

/* The input that takes it along its surface. Fails if it is at rest and cannot go on. */
bool ldg_chaser_go_along(LdgChaser *chaser, LdgFixed along, LdgInput *input);

/* ---- lap_body.c ---- */

/* Where the inputs of a character with a track are at a tick of its lap. */
LdgRunCursor ldg_lap_cursor(const LdgCharacter *character, uint32_t lap_tick);

/* The tick of its lap at which it comes to a stop at that place, or LDG_NO_INDEX. */
uint32_t ldg_lap_arrival(const LdgCharacter *character, LdgPoint place);

#endif
