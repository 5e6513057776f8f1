/* A character that a game steers, or may come to: its body, animation and prints, stepped as one.
 * Each function takes the character that it was started from, which may be a changed copy, and
 * `memory` is the level's `pose_size` bytes, aligned as by malloc(). Nothing here allocates. */
#ifndef LEDGEWORK_AVATAR_H
#define LEDGEWORK_AVATAR_H

#include "ledgework_chase.h"
#include "ledgework_pickups.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most events of its animation that an avatar keeps from one tick. */
#define LDG_AVATAR_EVENTS 8

/* All that changes as a character plays. Copy it to save it. A game may change `body`, `facing` and
 * `animator` between ticks. */
typedef struct {
    LdgMover mover;       /* for the character's movement */
    LdgBody body;         /* from a patrol, only the position, mode and events are filled in */
    int32_t facing;       /* -1 left, 1 right: the way that it last went */
    LdgAnimator animator; /* all zeros if the character has no animation */
    LdgTrail trail;       /* for ldg_trail_prints() and ldg_trail_puffs() */
    LdgAnimatorEvent events[LDG_AVATAR_EVENTS]; /* of the latest tick; the level owns the names */
    LdgFootstep footsteps[LDG_MAX_FOOTSTEPS];   /* the feet that came down in that tick */
    uint32_t event_count;                       /* in `events` */
    uint32_t footstep_count;                    /* in `footsteps` */
} LdgAvatar;

/* Starts it as its patrol is at that tick, with the prints that lie behind it. Fails for a NULL
 * character, or one whose movement is out of range; the other functions then do nothing. */
LDG_API bool ldg_avatar_start(LdgAvatar *avatar, const LdgLevel *level,
                              const LdgCharacter *character, int64_t tick, LdgError *error);

/* Puts one that was started where it would land from `position`, as ldg_mover_place() does, and
 * starts its animation afresh. Its prints stay. */
LDG_API LdgFooting ldg_avatar_place(LdgAvatar *avatar, LdgScene scene,
                                    const LdgCharacter *character, LdgPoint position);

/* One tick through the mover, which turns it the way that `input` moves. Before a guard leaves its
 * lap for this, set `body` to what ldg_character_body() gives. `switched_off` is as in a scene. */
LDG_API void ldg_avatar_step(LdgAvatar *avatar, const LdgLevel *level,
                             const LdgCharacter *character, const uint8_t *switched_off,
                             LdgInput input, void *memory);

/* The same with the input of ldg_chase_step(), which gets `chase` and `scratch`. It faces as the
 * chase does, and while that is on its lap it has the clips of its stops. */
LDG_API void ldg_avatar_chase(LdgAvatar *avatar, const LdgLevel *level,
                              const LdgCharacter *character, const uint8_t *switched_off,
                              LdgChase *chase, void *scratch, void *memory);

/* The two above, in a scene whose world is the level's at a tick: see ldg_world_at(). */
LDG_API void ldg_avatar_step_in(LdgAvatar *avatar, const LdgLevel *level,
                                const LdgCharacter *character, LdgScene scene, LdgInput input,
                                void *memory);
LDG_API void ldg_avatar_chase_in(LdgAvatar *avatar, const LdgLevel *level,
                                 const LdgCharacter *character, LdgScene scene, LdgChase *chase,
                                 void *scratch, void *memory);

/* Takes the next pickup that it touches, as ldg_level_take_pickup() does, and goes on with the
 * movement and the animation that `character` then has. */
LDG_API const LdgPickup *ldg_avatar_take_pickup(LdgAvatar *avatar, const LdgLevel *level,
                                                LdgCharacter *character, uint8_t *switched_off);

/* One tick along its lap, into that tick, with the clips of its stops. Its animation and prints
 * carry on from whatever it did before. One that has no track stays where it is. */
LDG_API void ldg_avatar_patrol(LdgAvatar *avatar, const LdgLevel *level,
                               const LdgCharacter *character, int64_t tick, void *memory);

/* Its finished pose in `memory`, with its feet on the scene's ground. NULL if the character has no
 * animation. */
LDG_API LdgPose *ldg_avatar_pose(const LdgAvatar *avatar, LdgScene scene,
                                 const LdgCharacter *character, void *memory);

#ifdef __cplusplus
}
#endif

#endif
