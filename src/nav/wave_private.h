/* What the parts of a wave share: wave.c spreads it, wave_holds.c finds what it can catch or jump
 * off, and wave_trace.c follows a landing back. */
#ifndef LDG_WAVE_PRIVATE_H
#define LDG_WAVE_PRIVATE_H

#include "wave.h"

#define LDG_MAX_RANGES 48

/* The ranges of one tick, from left to right, apart. */
typedef struct {
    LdgRange ranges[LDG_MAX_RANGES];
    int count;
} LdgFront;

typedef struct {
    LdgLaunch launch;
    guint first; /* in the wave's `firsts`: its tick 0 */
} LdgWaveRun;

typedef struct {
    LdgFixed x;
    int side;
    int32_t lead; /* see LdgLaunch */
} LdgWallContact;

/* The latest run, at the end of one of its ticks. */
typedef struct {
    int32_t tick;
    LdgFixed y, peak;
    int32_t falling;    /* ticks since the apex; negative before it */
    int32_t fastest[2]; /* see LdgLaunch */
    bool has_touched;
    LdgWallContact walls[2 * LDG_MAX_RANGES];
    int wall_count;
} LdgCrest;

static inline const LdgWaveRun *ldg_wave_latest(const LdgWave *wave)
{
    return &g_array_index(wave->runs, LdgWaveRun, wave->runs->len - 1);
}

void ldg_wave_note_landing(LdgWave *wave, LdgLanding landing);

/* Notes the poles and ledges that the front can catch, and offers its branches. */
void ldg_wave_find_holds(LdgWave *wave, const LdgFront *front, bool is_obstructed, LdgCrest *crest);

#endif
