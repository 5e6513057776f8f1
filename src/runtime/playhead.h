/* A state's clip as it plays: how far a tick moves it, its time, and the events that it passes. */
#ifndef LDG_PLAYHEAD_H
#define LDG_PLAYHEAD_H

#include "animation.h"
#include "ledgework_animator.h"

#define LDG_TICK_PROGRESS 1000

/* What a playhead plays. */
typedef struct {
    const LdgAnimation *animation;
    const LdgStateRow *state;
    uint32_t clip;
    LdgTime duration;
    int32_t length; /* in progress; 0 for a still, or no clip */
    bool loops;     /* only if it has a length */
} LdgReel;

static inline int32_t ldg_progress_of(LdgTime time)
{
    return (int32_t)((int64_t)time * LDG_TICKS_PER_SECOND * LDG_TICK_PROGRESS / LDG_SECOND);
}

static inline bool ldg_state_walks(const LdgStateRow *state)
{
    return state->pace == LDG_PACE_WALK || state->pace == LDG_PACE_RUN;
}

static inline bool ldg_state_goes_by_distance(const LdgStateRow *state)
{
    return ldg_state_walks(state) || state->pace == LDG_PACE_CLIMB;
}

static inline LdgReel ldg_reel(const LdgAnimation *animation, const LdgPlayhead *head)
{
    LdgReel reel = {animation, &animation->network.states[head->state], head->clip, 0, 0, false};
    if (head->clip == LDG_NO_INDEX)
        return reel;
    const LdgClipRow *clip = &animation->rig.clips[head->clip];
    reel.duration = clip->duration;
    reel.length = ldg_progress_of(clip->duration);
    reel.loops = reel.length > 0 && (reel.state->loops < 0 ? clip->loops : reel.state->loops);
    return reel;
}

/* Whether a layer's playheads are those of this animation, as they may not be after a reload. */
bool ldg_layer_is_sound(const LdgAnimatorLayer *layer, const LdgAnimation *animation,
                        uint32_t index);

/* From 0 to 1, with its parameter. */
float ldg_layer_weight(const LdgAnimator *animator, const LdgNetworkRows *network, uint32_t layer);

/* How far a tick moves it on from `progress`; backwards for a body that backs or climbs down. */
int64_t ldg_reel_advance(const LdgReel *reel, int32_t progress, const LdgMovement *movement,
                         const LdgMotion *motion);

/* Round its loop, or held to its ends. */
int32_t ldg_reel_wrap(const LdgReel *reel, int64_t progress);

/* The time in its clip. In a loop it goes on beyond both ends. */
int64_t ldg_reel_time(const LdgReel *reel, int64_t progress);

/* The caller's room for events. */
typedef struct {
    LdgAnimatorEvent *events;
    uint32_t count, capacity;
} LdgEventList;

/* Adds the events after the time `from`, up to and with `to`, which may be the earlier. */
void ldg_reel_list_events(const LdgReel *reel, uint32_t layer, int64_t from, int64_t to,
                          LdgEventList *list);

#endif
