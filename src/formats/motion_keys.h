/* A sequence as keys to go straight between, for tools that play no steps. Their ticks are the
 * game's, from 0. */
#ifndef LDG_MOTION_KEYS_H
#define LDG_MOTION_KEYS_H

#include "ledgework_sequences.h"

#include <glib.h>

typedef struct {
    uint32_t tick;
    LdgTransform progress; /* see ldg_sequence_progress() */
} LdgMotionKey;

typedef struct {
    uint32_t tick;
    const LdgSequenceStep *step;
} LdgStepEnding;

/* Its period; or, if it has none, a tick by which it has stopped for good. At least 1. */
uint32_t ldg_motion_ticks(const LdgSequence *sequence);

/* LdgMotionKeys from 0 to that tick. At each tick between, no part of the item is further than
 * about `tolerance` from where the runtime has it. */
GArray *ldg_motion_keys(const LdgSequence *sequence, LdgFixed tolerance);

/* LdgStepEndings before that tick, in order. */
GArray *ldg_motion_endings(const LdgSequence *sequence);

#endif
