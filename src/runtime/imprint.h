/* What patrols and trails agree on: which steps leave prints and puffs, and how those fade. */
#ifndef LDG_IMPRINT_H
#define LDG_IMPRINT_H

#include "ledgework_level.h"

typedef enum {
    LDG_IMPRINT_PRINT,
    LDG_IMPRINT_PUFF,
    LDG_IMPRINT_SORTS,
} LdgImprintSort;

/* One of a receiver's sizes, for the body that made a step. */
static inline LdgFixed ldg_step_size(const LdgFootstep *step, LdgFixed size)
{
    return (LdgFixed)(((int64_t)size * step->scale + LDG_SCALE_ONE - 1) / LDG_SCALE_ONE);
}

/* Whether a step leaves one of that sort, which `entry` then gets, with an age of `-now`. `earlier`
 * are those that its character has left, oldest first, as they were `now` ticks ago. */
bool ldg_imprint_begin(const LdgLevel *level, LdgImprintSort sort, const LdgFootstep *step,
                       const LdgTrailEntry *earlier, uint32_t count, int32_t now,
                       LdgTrailEntry *entry);

/* Writes those of the entries that show, and returns how many. */
uint32_t ldg_imprint_show(const LdgLevel *level, LdgImprintSort sort, const LdgTrailEntry *entries,
                          uint32_t count, LdgImprint *imprints);

#endif
