/* Leaving a patrol: going after a target, and coming back onto the lap. */
#ifndef LEDGEWORK_CHASE_H
#define LEDGEWORK_CHASE_H

#include "ledgework_level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Chasing ---- */

/* What a chase is doing. */
typedef enum {
    LDG_CHASE_NO_GRAPH,     /* the level has none for it: export with its kind's `paths` on */
    LDG_CHASE_ON_LAP,       /* it plays its lap; or, having none, stands where it started */
    LDG_CHASE_CLOSING,      /* on its way to the target */
    LDG_CHASE_ARRIVED,      /* at rest at the target */
    LDG_CHASE_NEARING,      /* the target is out of reach, and it is on its way to get near */
    LDG_CHASE_OUT_OF_REACH, /* at rest, as near to the target as it can get */
    LDG_CHASE_RETURNING,    /* on its way back to its lap, or waiting to be in time for it */
    LDG_CHASE_STRANDED,     /* no way leads back to its lap, or off the spot where it is */
} LdgChaseStatus;

/* The size of LdgChase's private part, in words. */
#define LDG_CHASE_WORDS 72

/* One character's errand. It holds no pointer, so copy it to save it. */
typedef struct {
    LdgChaseStatus status; /* as of the latest step */
    int32_t facing;        /* -1 left, 1 right: the way to draw it */
    LdgPoint goal;         /* where its feet will be at the end of its way */
    /* A game may change these three at any time. */
    LdgGait gait;      /* on the ground, off its lap. It starts as LDG_GAIT_RUN */
    LdgFixed distance; /* px along the ground by which it stops short of a target; starts as 0 */
    bool may_strand;   /* it may go where no way leads back to its lap; starts as false */
    int32_t state[LDG_CHASE_WORDS]; /* private */
} LdgChase;

/* Whether the level has a graph for one of its characters, without which that cannot chase. A copy
 * of a character has none. */
LDG_API bool ldg_character_has_graph(const LdgLevel *level, const LdgCharacter *character);

/* Its whole body at any tick, in mid-jump too: the one whose place ldg_character_frame() gives. */
LDG_API LdgBody ldg_character_body(const LdgLevel *level, const LdgCharacter *character,
                                   int64_t tick);

/* The bytes of `scratch` that the functions below need, aligned as by malloc(). It keeps nothing
 * between calls, so one block serves all the chases of a thread. Never 0. */
LDG_API size_t ldg_chase_scratch_size(const LdgLevel *level);

/* A chase for the body that ldg_character_body() gives at that tick. It keeps to its lap until it
 * is given a target. For any other body, it first finds its way there. `character` is the level's
 * own, and no copy. */
LDG_API LdgChase ldg_chase_start(const LdgLevel *level, const LdgCharacter *character,
                                 int64_t tick);

/* Sends it after the feet of a target, which may be anywhere, even in an area that its patrol keeps
 * out of. Call it as often as that moves. */
LDG_API void ldg_chase_toward(LdgChase *chase, LdgPoint target);

/* Sends it back to its lap. To call it again changes nothing. */
LDG_API void ldg_chase_return(LdgChase *chase);

/* One tick: gives the input for ldg_mover_step(), with the character's movement, and sets the
 * status. It searches when it needs to. The game may move the body between steps, and open or close
 * doors. `scene` is the one for that step of the mover. */
LDG_API LdgInput ldg_chase_step(LdgChase *chase, const LdgLevel *level, LdgScene scene,
                                const LdgBody *body, void *scratch);

/* While the status is LDG_CHASE_ON_LAP: the ticks to add to the game's, from now on, for
 * ldg_character_frame() and its like to carry on from the body. `tick` is the game's for the body
 * that the latest input led to. From 0 to less than the lap's ticks, and a multiple of the
 * character's `period`. */
LDG_API int64_t ldg_chase_shift(const LdgChase *chase, const LdgCharacter *character, int64_t tick);

/* ---- Reading a path ---- */

/* Room for the way ahead of a chase. Either array may be NULL. */
typedef struct {
    LdgFrame *frames;      /* the caller's, with room for `most_ticks`: one after each tick */
    LdgStep *steps;        /* the caller's, with room for `most_steps`. They have no runs */
    uint32_t most_ticks;   /* how far ahead to look; at most LDG_MAX_LAP_TICKS counts */
    uint32_t most_steps;   /* it looks no further than these go, unless `steps` is NULL */
    uint32_t ticks;        /* result: how long the way takes */
    uint32_t step_count;   /* result */
    LdgChaseStatus status; /* result: at its end. One that is on its way means too little room */
} LdgPath;

/* Fills in exactly what the chase will do if its target stays put, and changes nothing in it. */
LDG_API void ldg_chase_path(const LdgChase *chase, const LdgLevel *level, LdgScene scene,
                            const LdgBody *body, void *scratch, LdgPath *path);

#ifdef __cplusplus
}
#endif

#endif
