/* What follows from the steps of a sequence. docs/moving-things.md has the rules. */
#ifndef LDG_SEQUENCE_H
#define LDG_SEQUENCE_H

#include "fixed.h"

#define LDG_MAX_SEQUENCES 4096
#define LDG_MAX_SEQUENCE_STEPS 128 /* of one */

#define LDG_MAX_STEP_TIME (600 * 1000) /* ms */

/* A step never mirrors, so an outline keeps its winding. */
#define LDG_LEAST_STEP_SCALE (LDG_SCALE_ONE / 100)
#define LDG_MOST_STEP_SCALE (100 * LDG_SCALE_ONE)

/* Fills in when each step starts and how long it takes, and gives the ticks of them all. */
int32_t ldg_schedule_steps(LdgSequenceStep *steps, uint32_t count);

/* Ticks after which a sequence is as it was; 0 if it never is. */
static inline int32_t ldg_sequence_period(const LdgSequence *sequence)
{
    return sequence->play == LDG_PLAY_ONCE ? 0
                                           : sequence->ticks << (sequence->play != LDG_PLAY_LOOP);
}

/* Holds all that lies in `box` where the item was placed, wherever the sequence takes it. */
LdgBox ldg_sequence_cover(const LdgSequence *sequence, LdgBox box);

#endif
