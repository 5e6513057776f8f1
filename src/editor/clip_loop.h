/* One clip, played over and over on the timeline's ticks. */
#ifndef LDG_CLIP_LOOP_H
#define LDG_CLIP_LOOP_H

#include "ledgework_level.h"

/* All zeros is none. */
typedef struct {
    uint32_t clip;
    LdgTime duration;
    int32_t played; /* the ticks that the clip takes */
    int32_t ticks;  /* of a round: after a clip that does not loop, its end is held for a moment */
} LdgClipLoop;

LdgClipLoop ldg_clip_loop(const LdgAnimation *animation, uint32_t clip);

/* The time in the clip at any tick. */
LdgTime ldg_clip_loop_time(LdgClipLoop loop, int64_t tick);

/* The first tick of a round that is at or past a time in the clip. */
int32_t ldg_clip_loop_tick(LdgClipLoop loop, LdgTime time);

#endif
