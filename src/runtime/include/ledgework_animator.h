/* Networks, which choose a character's clips from how it moves. ledgework.h brings this. Nothing
 * here allocates. */
#ifndef LEDGEWORK_ANIMATOR_H
#define LEDGEWORK_ANIMATOR_H

#include "ledgework_pose.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LDG_MAX_ANIMATION_LAYERS 4
#define LDG_MAX_PARAMETERS 32

/* One state of a layer, as it plays. */
typedef struct {
    uint32_t state, clip; /* LDG_NO_INDEX for none */
    int32_t progress;     /* through the clip */
} LdgPlayhead;

typedef struct {
    LdgPlayhead now, before; /* it fades from the second to the first */
    int32_t fade_ticks, fade_left;
} LdgAnimatorLayer;

/* All that changes as a character animates. Copy it to save it; equal ones have equal bytes. */
typedef struct {
    LdgAnimatorLayer layers[LDG_MAX_ANIMATION_LAYERS];
    int32_t parameters[LDG_MAX_PARAMETERS];
    LdgPoint target; /* of its aims */
    int32_t aims;    /* whether it has a target */
} LdgAnimator;

/* The name of the state that a layer is in, or "". */
uint32_t ldg_animation_layer_count(const LdgAnimation *animation);
const char *ldg_animator_state_name(const LdgAnimator *animator, const LdgAnimation *animation,
                                    uint32_t layer);

/* Plays its layers and aims into a pose that has been begun. */
void ldg_animator_pose(const LdgAnimator *animator, LdgPose *pose);

/* ---- Characters of a level ---- */

/* A character's animator at every so many ticks of its lap. */
typedef struct LdgScore LdgScore;

/* Its animator at any tick, negative ones too. It repeats with the lap. */
LdgAnimator ldg_character_animator(const LdgLevel *level, const LdgCharacter *character,
                                   int64_t tick);

/* Its finished pose at that tick, in ldg_pose_size() bytes of `memory`. It aims at `target`, or for
 * NULL at what the level says. NULL if it has no animation. */
LdgPose *ldg_character_pose(const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                            const LdgPoint *target, void *memory);

#ifdef __cplusplus
}
#endif

#endif
