/* Networks, which choose a character's clips from how it moves.
 * docs/networks.md has the rules. Nothing here allocates. */
#ifndef LEDGEWORK_ANIMATOR_H
#define LEDGEWORK_ANIMATOR_H

#include "ledgework_pose.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LDG_MAX_ANIMATION_LAYERS 4
#define LDG_MAX_PARAMETERS 32
#define LDG_LAYER_PLAYHEADS 3

/* These three are the animator's own. They are here so that it can be a plain value. */

/* One state of a layer, as it plays. */
typedef struct {
    uint32_t state;
    uint32_t clip;    /* LDG_NO_INDEX for none */
    int32_t progress; /* through the clip or its stride, in thousandths of a tick */
    LdgScale weight;  /* one that has faded out is all zeros */
} LdgPlayhead;

typedef struct {
    LdgPlayhead heads[LDG_LAYER_PLAYHEADS]; /* its state, and then those that are fading out */
    int32_t fade_left;                      /* ticks */
    int32_t age;   /* ticks in its state, for as long as a transition waits on that */
    int32_t slack; /* progress that it gains in each period, so that an unbroken loop closes */
} LdgAnimatorLayer;

/* What an animator remembers of the last few ticks, so that a short pause or drop does not show. */
typedef struct {
    int32_t mode;
    int32_t is_new; /* that mode began in the latest tick */
    int32_t doubt;  /* ticks in the air that it has taken for the ground */
    int32_t facing; /* the way to draw it; 0 before the first step */
    int32_t gait, gait_doubt;
    LdgFixed speed; /* px in a tick */
    int32_t slowing;
    LdgFixed fall; /* px in a tick */
    LdgScale aim;  /* how far it has taken up its aim */
} LdgAnimatorSenses;

/* All that changes as a character animates. Copy it to save it; equal ones have equal bytes.
 * A game may read `senses.facing`. It sets only the last two fields, and the rest by the functions.
 */
typedef struct {
    LdgAnimatorLayer layers[LDG_MAX_ANIMATION_LAYERS];
    LdgAnimatorSenses senses;
    int32_t parameters[LDG_MAX_PARAMETERS];
    uint32_t fired;  /* bit n: trigger n is on for the next step */
    int32_t clock;   /* ticks, for the clips that always run */
    int32_t period;  /* above 0, those are fitted to so many ticks, and the clock wraps there */
    LdgPoint target; /* of its aims */
    int32_t aims;    /* whether it has a target */
} LdgAnimator;

/* How a body moved in one tick. ldg_body_motion() gives one for the mover's. */
typedef struct {
    LdgPoint moved;
    LdgFixed speed;    /* px in a tick: how fast it is going on sideways */
    uint32_t mode;     /* an LdgMode */
    uint32_t events;   /* LDG_EVENT_* */
    int32_t facing;    /* -1 left, 1 right */
    int32_t jump_in;   /* ticks until it jumps, or LDG_NO_LIMIT if that is not known */
    bool soars;        /* it is about to land or jump again, so its fall need not show */
    bool looks_away;   /* its target lies behind it, so it does not aim */
    bool waits;        /* it stands at a stop */
    uint32_t action;   /* a clip to play there, or LDG_NO_INDEX */
    uint32_t fires;    /* bit n fires parameter n, as ldg_animator_fire() does */
    LdgFixed to_ledge; /* hanging: px up and then along to where it will stand */
} LdgMotion;

/* Standing on the ground and facing right. Start from this, since zeros are a jump that is due and
 * the first clip as an action. */
LDG_API LdgMotion ldg_default_motion(void);

struct LdgBody;

/* For the tick of the mover that made `after` from `before`. */
LDG_API LdgMotion ldg_body_motion(const struct LdgBody *before, const struct LdgBody *after,
                                  int facing);

/* Standing, in each layer's start. The first step takes it on from there without a fade. */
LDG_API LdgAnimator ldg_animator_start(const LdgAnimation *animation);

/* The parameter of that name, or LDG_NO_INDEX, which the next three ignore. */
LDG_API uint32_t ldg_animation_find_parameter(const LdgAnimation *animation, const char *name);

/* The mover's own switches and numbers are set anew in each step. */
LDG_API void ldg_animator_set_switch(LdgAnimator *animator, uint32_t parameter, bool on);
LDG_API void ldg_animator_set_number(LdgAnimator *animator, uint32_t parameter,
                                     LdgFixed thousandths);
LDG_API void ldg_animator_fire(LdgAnimator *animator,
                               uint32_t parameter); /* for the next step alone */

typedef struct {
    const char *name;
    const char *payload;
    uint32_t node; /* ldg_pose_node() says where that is; or LDG_NO_INDEX */
    uint32_t layer, clip;
} LdgAnimatorEvent;

/* One tick. Writes the events of that tick, layer by layer, for as long as there is room, and
 * returns how many it wrote. `events` may be NULL with a capacity of 0. Their strings are the
 * animation's. */
LDG_API uint32_t ldg_animator_step(LdgAnimator *animator, const LdgAnimation *animation,
                                   const LdgMovement *movement, LdgMotion motion,
                                   LdgAnimatorEvent *events, uint32_t capacity);

/* Plays its layers and aims into a pose that has been begun. */
LDG_API void ldg_animator_pose(const LdgAnimator *animator, LdgPose *pose);

LDG_API uint32_t ldg_animation_layer_count(const LdgAnimation *animation);
LDG_API const char *ldg_animation_layer_name(const LdgAnimation *animation, uint32_t layer);

/* The name of the state that a layer is in, or "". */
LDG_API const char *ldg_animator_state_name(const LdgAnimator *animator,
                                            const LdgAnimation *animation, uint32_t layer);

/* The clip of that state, which may be LDG_NO_INDEX, with its time and how much it shows. */
LDG_API LdgPlay ldg_animator_play(const LdgAnimator *animator, const LdgAnimation *animation,
                                  uint32_t layer);

/* ---- Characters of a level. Each answer depends on the tick alone, which may be negative, and
 * repeats with the lap ---- */

/* A character's animator at every so many ticks of its lap. */
typedef struct LdgScore LdgScore;

/* What moves its animator into that tick. It looks ahead along the lap: for jumps, for turns, and
 * past pauses and drops that are too short to show. */
LDG_API LdgMotion ldg_character_motion(const LdgCharacter *character, int64_t tick);

/* A game can step the result on, when the character leaves its patrol. */
LDG_API LdgAnimator ldg_character_animator(const LdgCharacter *character, int64_t tick);

/* The events on the way into that tick, as ldg_animator_step() gives them. */
LDG_API uint32_t ldg_character_events(const LdgCharacter *character, int64_t tick,
                                      LdgAnimatorEvent *events, uint32_t capacity);

/* Its finished pose at that tick, in ldg_pose_size() bytes of `memory`. It aims at `target`, or for
 * NULL at what the level says, unless that is behind it. With no `level` the ground is taken to be
 * flat. NULL if it has no animation. */
LDG_API LdgPose *ldg_character_pose(const LdgLevel *level, const LdgCharacter *character,
                                    int64_t tick, const LdgPoint *target, void *memory);

#ifdef __cplusplus
}
#endif

#endif
