#include "clip_loop.h"

#include <glib.h>

#define HELD_TICKS 24

LdgClipLoop ldg_clip_loop(const LdgAnimation *animation, uint32_t clip)
{
    LdgClipInfo info = ldg_animation_clip(animation, clip);
    int64_t nearest = ((int64_t)info.duration * LDG_TICKS_PER_SECOND + LDG_SECOND / 2) / LDG_SECOND;
    int32_t played = (int32_t)MAX(nearest, 1);
    bool is_held = !info.loops || info.duration == 0;
    return (LdgClipLoop){clip, info.duration, played, played + (is_held ? HELD_TICKS : 0)};
}

/* Rounded up, so that a tick on which a frame begins shows that frame. */
LdgTime ldg_clip_loop_time(LdgClipLoop loop, int64_t tick)
{
    int64_t within = (tick % loop.ticks + loop.ticks) % loop.ticks;
    return (LdgTime)((MIN(within, loop.played) * loop.duration + loop.played - 1) / loop.played);
}

int32_t ldg_clip_loop_tick(LdgClipLoop loop, LdgTime time)
{
    if (time <= 0 || loop.duration == 0)
        return 0;
    return (int32_t)(((int64_t)(time - 1) * loop.played / loop.duration + 1) % loop.ticks);
}
