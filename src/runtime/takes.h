/* What a score is made of. A *take* is one way through a lap, as checkpoints of the animator. */
#ifndef LDG_TAKES_H
#define LDG_TAKES_H

#include "cues.h"

typedef enum {
    LDG_TAKE_UNAIMED,
    LDG_TAKE_AIMED,  /* it has a target ahead all the time */
    LDG_TAKE_MARKED, /* its target is the score's, which it passes and turns from */
    LDG_TAKE_COUNT,
} LdgTakeKind;

typedef struct {
    LdgTakeKind kind;
    uint32_t ticks;   /* after which it repeats */
    uint32_t spacing; /* ticks between checkpoints */
    char *checkpoints;
} LdgTake;

struct LdgScore {
    LdgTake takes[LDG_TAKE_COUNT]; /* those that would play alike are one */
    const LdgCue *cues;            /* NULL with no track */
    LdgPoint target;
    LdgPoint placed;
    LdgFrame standing;
    uint32_t phase; /* with no track: ticks into a take at tick 0, before wrapping */
};

/* What plays a take. */
typedef struct {
    const LdgCharacter *character;
    const LdgScore *score;
    const LdgTake *take;
} LdgPlayer;

size_t ldg_checkpoint_size(const LdgAnimation *animation);

/* At a tick that has a checkpoint. Returns whether that was the same already. */
bool ldg_player_save(const LdgPlayer *player, uint32_t tick, const LdgAnimator *animator);

/* Any tick of the take. The animator has no target. */
void ldg_player_seek(const LdgPlayer *player, uint32_t tick, LdgAnimator *animator);

/* Into a tick of the take. */
LdgMotion ldg_player_motion(const LdgPlayer *player, uint32_t tick);
void ldg_player_step(const LdgPlayer *player, uint32_t tick, LdgAnimator *animator);

static inline bool ldg_is_behind(LdgPoint target, LdgPoint place, int32_t facing)
{
    return facing < 0 ? target.x > place.x : target.x < place.x;
}

#endif
