/* How items move, seen from the world. A *motion* is an LdgItemSequence whose pivot and axis are
 * the world's, so that any number of items can be given the same. Items of one group that move
 * alike are a *convoy*: they are one thing to a designer. */
#ifndef LDG_MOTION_H
#define LDG_MOTION_H

#include "affine.h"
#include "edit.h"
#include "item_sequence.h"
#include "ledgework_sequences.h"

/* NULL for an item that stands still. */
LdgItemSequence *ldg_item_dup_motion(const LdgItem *item);

/* With NULL it stands still. Only a motion that turns or scales changes its pivot and its axis. */
void ldg_item_set_motion(LdgItem *item, const LdgItemSequence *motion);

/* Whether they keep their places to each other at every tick. Two that stand still do. */
bool ldg_items_move_alike(const LdgItem *a, const LdgItem *b);

/* For an item that `map` has just taken from the transform `before`: its way, its turns and its
 * pivot go along. */
void ldg_item_map_motion(LdgItem *item, LdgTransform before, LdgAffine map);

/* Where it is at that tick. One that stands still is not shifted. */
LdgShift ldg_item_shift(const LdgItem *item, int64_t tick);

/* Where a pose, which is a set of goals, has what follows a motion. */
LdgShift ldg_motion_shift(const LdgItemSequence *motion, LdgTransform pose);

/* Round the places to which a shift takes the corners of a box. */
LdgBox ldg_shift_box(const LdgShift *shift, LdgBox box);

#endif
