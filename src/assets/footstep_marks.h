/* The footsteps that a level marks in an artist's clips, and where to propose them. */
#ifndef LDG_FOOTSTEP_MARKS_H
#define LDG_FOOTSTEP_MARKS_H

#include "art.h"

#define LDG_FOOTSTEP "footstep"

/* Keeps them in order. It does nothing if that foot has the mark already, or is full. */
void ldg_marks_add(LdgFootstepMarks *marks, LdgSide side, LdgScale part);

/* The part of a clip that has passed at a time in it, rounded so as to lie in the same frame. */
LdgScale ldg_part_of_clip(LdgTime time, LdgTime duration);

/* Gives each clip that the spec marks those footsteps, in the place of its own. Marks for a clip
 * that is gone get a warning. */
void ldg_rig_mark_footsteps(LdgRig *rig, const LdgAnimationSpec *spec, LdgRigNotes *notes);

/* The footsteps that a clip has, wherever they came from. */
LdgFootstepMarks ldg_clip_read_footsteps(const LdgAnimation *animation, uint32_t clip);

/* Where a skeleton's feet come down. None if it has no feet, or they do not walk. */
LdgFootstepMarks ldg_clip_find_footfalls(const LdgAnimation *animation, uint32_t clip);

#endif
