/* Changing the steps of a sequence that the caller owns. convoys.h gives it to items. Indices that
 * are passed in have to exist. */
#ifndef LDG_SEQUENCE_STEPS_H
#define LDG_SEQUENCE_STEPS_H

#include "item_sequence.h"

/* ---- Reading ---- */

bool ldg_sequence_has_action(const LdgItemSequence *sequence, LdgAction action);

/* Whether it turns or scales, so that its pivot matters. */
bool ldg_sequence_uses_pivot(const LdgItemSequence *sequence);

/* The goals that the steps before `end` leave it at. */
LdgTransform ldg_sequence_pose_before(const LdgItemSequence *sequence, uint32_t end);

/* Steps that start together, of which no two do the same. */
typedef struct {
    uint32_t first, end;
} LdgBeat;

LdgBeat ldg_sequence_find_beat(const LdgItemSequence *sequence, uint32_t step);

/* The one of its steps that does this, or LDG_NO_INDEX. */
uint32_t ldg_beat_find_step(const LdgItemSequence *sequence, LdgBeat beat, LdgAction action);

/* Fills in each step's `start` and `ticks`, and gives the ticks of them all. */
int32_t ldg_sequence_schedule(LdgItemSequence *sequence);

/* Whether it is a loop that ends elsewhere than it starts. Whole turns do not count. */
bool ldg_sequence_jumps_back(const LdgItemSequence *sequence);

/* ---- Adding. Each gives the step's index, or LDG_NO_INDEX if there is no room for more ---- */

/* One that comes after the beat of step `after`, or last for LDG_NO_INDEX. It has a goal that
 * shows, and the pace of the last of its sort. A first step also chooses how the sequence plays: a
 * rotation spins, and all else goes back and forth. */
uint32_t ldg_sequence_add_step(LdgItemSequence *sequence, uint32_t after, LdgAction action);

/* Has the beat of `step` end at that part of `goal`: its position, its scale or its rotation. If
 * none of its steps does that, one joins it. */
uint32_t ldg_sequence_aim_beat(LdgItemSequence *sequence, uint32_t step, LdgAction action,
                               LdgTransform goal);

/* Appends a beat that takes it to where it started, if it is not there. */
uint32_t ldg_sequence_add_way_back(LdgItemSequence *sequence);

/* ---- Removing and ordering. The other steps that started together still do ---- */

void ldg_sequence_remove_step(LdgItemSequence *sequence, uint32_t step);

typedef enum {
    LDG_PLACING_BEFORE,
    LDG_PLACING_WITH,
    LDG_PLACING_AFTER,
} LdgPlacing;

/* Puts a step before, with or after the beat of another, and gives its index there. That may be its
 * own beat, which it then leaves. */
uint32_t ldg_sequence_place_step(LdgItemSequence *sequence, uint32_t step, LdgPlacing placing,
                                 uint32_t other);

/* Changes places with the next step for a direction of 1, or with the one before for -1. */
void ldg_sequence_swap_step(LdgItemSequence *sequence, uint32_t step, int direction);

/* ---- Changing one ---- */

/* It keeps its time where it can, and gets a goal that shows. */
void ldg_sequence_set_action(LdgItemSequence *sequence, uint32_t step, LdgAction action);

/* To a whole number of ticks, and at least one. */
void ldg_sequence_set_ticks(LdgItemSequence *sequence, uint32_t step, int64_t ticks);

#endif
