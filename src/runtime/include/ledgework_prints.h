/* Footsteps, and the prints and puffs that they leave on a level's receivers.
 * docs/footprints.md has the rules. Nothing here allocates, or affects movement. */
#ifndef LEDGEWORK_PRINTS_H
#define LEDGEWORK_PRINTS_H

#include "ledgework_animator.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LDG_MAX_FOOTSTEPS 4 /* of one character in one tick */
#define LDG_MAX_PRINTS 64   /* that show behind one character, whatever its kind asks for */
#define LDG_MAX_PUFFS 8     /* likewise */

/* ---- Footsteps ---- */

#define LDG_BED_POINTS 6

/* A foot that has come down. */
typedef struct {
    LdgPoint position; /* on the surface, under the foot */
    LdgAngle angle;    /* of the surface, from left to right */
    uint32_t item;     /* the number of the item underfoot */
    uint32_t receiver; /* in the level's receivers, which name their materials; or LDG_NO_INDEX */
    LdgScale scale;    /* of the receiver's sizes: the body's height over 48 px */
    int8_t facing;     /* -1 left, 1 right */
    bool is_left;      /* the left foot */
    bool runs, lands;
    /* The surface under its print, from left to right. Points may repeat. */
    LdgPoint bed[LDG_BED_POINTS];
} LdgFootstep;

/* A character that a game steers, after the mover's step and the animator's. */
typedef struct {
    const LdgAnimation *animation;
    const LdgMovement *movement;
    const struct LdgBody *body;
    const LdgAnimator *animator;
    const LdgAnimatorEvent *events; /* that the animator's step gave */
    uint32_t event_count;
    const uint8_t *switched_off; /* as in an LdgScene */
} LdgWalker;

/* Both write the feet that come down in one tick, on painted ground or not, and return how many.
 * `memory` is ldg_pose_size() bytes to work in. */
LDG_API uint32_t ldg_walker_footsteps(const LdgLevel *level, const LdgWalker *walker, void *memory,
                                      LdgFootstep steps[LDG_MAX_FOOTSTEPS]);
LDG_API uint32_t ldg_character_footsteps(const LdgLevel *level, const LdgCharacter *character,
                                         int64_t tick, void *memory,
                                         LdgFootstep steps[LDG_MAX_FOOTSTEPS]);

/* ---- Prints and puffs ---- */

/* All that a character's lap leaves. */
typedef struct LdgFootprints LdgFootprints;

/* A print or a puff, as it shows at one tick. */
typedef struct {
    LdgFootstep step;
    int32_t age;   /* ticks since that */
    float opacity; /* above 0. A print starts at its receiver's intensity, and a puff at 1 */
} LdgImprint;

/* Both write those of a patrol that show at that tick, oldest first, and return how many. The tick
 * may be negative, and the answer repeats with the lap. There has to be room for the character's
 * `print_limit`, or for LDG_MAX_PUFFS. */
LDG_API uint32_t ldg_character_prints(const LdgLevel *level, const LdgCharacter *character,
                                      int64_t tick, LdgImprint *prints);
LDG_API uint32_t ldg_character_puffs(const LdgLevel *level, const LdgCharacter *character,
                                     int64_t tick, LdgImprint *puffs);

/* ---- Trails: the same for a character that a game steers ---- */

/* A trail's own. It is here so that a trail can be a plain value. */
typedef struct {
    LdgFootstep step;
    int32_t age;
    int32_t life;  /* the age at which it is gone, at the latest */
    LdgScale left; /* how much of it the limit has left */
} LdgTrailEntry;

/* All that a character has left behind. Copy it to save it; equal ones have equal bytes. */
typedef struct {
    LdgTrailEntry prints[LDG_MAX_PRINTS + LDG_MAX_FOOTSTEPS];
    LdgTrailEntry puffs[LDG_MAX_PUFFS + LDG_MAX_FOOTSTEPS];
    uint32_t print_count, puff_count;
    uint32_t limit;
} LdgTrail;

/* An empty one, which shows at most `limit` prints. */
LDG_API LdgTrail ldg_trail_start(uint32_t limit);

/* What a patrol has left by that tick. A game can step it on, when the character leaves its lap. */
LDG_API LdgTrail ldg_character_trail(const LdgCharacter *character, int64_t tick);

/* One tick, with its footsteps. */
LDG_API void ldg_trail_step(LdgTrail *trail, const LdgLevel *level, const LdgFootstep *steps,
                            uint32_t count);

/* As for a patrol. There has to be room for the trail's limit, or for LDG_MAX_PUFFS. */
LDG_API uint32_t ldg_trail_prints(const LdgTrail *trail, const LdgLevel *level, LdgImprint *prints);
LDG_API uint32_t ldg_trail_puffs(const LdgTrail *trail, const LdgLevel *level, LdgImprint *puffs);

/* ---- Drawing ---- */

#define LDG_PRINT_MESHES 8
#define LDG_IMPRINT_VERTICES 768

/* The part of a print that lies on one item. */
typedef struct {
    LdgMesh mesh;
    uint32_t layer; /* the item's, whose tint it takes */
    uint32_t place; /* it is drawn when so many of that layer's meshes have been */
} LdgPrintMesh;

/* Boxes that hold their meshes, and are much quicker to find. */
LDG_API LdgBox ldg_print_bounds(const LdgLevel *level, const LdgImprint *print);
LDG_API LdgBox ldg_puff_bounds(const LdgLevel *level, const LdgImprint *puff);

/* Writes a mesh for each item that the print lies on, and returns how many. */
LDG_API uint32_t ldg_print_meshes(const LdgLevel *level, const LdgImprint *print,
                                  LdgPrintMesh meshes[LDG_PRINT_MESHES],
                                  LdgVertex vertices[LDG_IMPRINT_VERTICES]);

/* Its particles, which overlap. It is drawn right after its character. */
LDG_API LdgMesh ldg_puff_mesh(const LdgLevel *level, const LdgImprint *puff,
                              LdgVertex vertices[LDG_IMPRINT_VERTICES]);

#ifdef __cplusplus
}
#endif

#endif
