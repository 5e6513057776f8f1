/* The strides and footsteps that a flipbook's file does not give. */
#ifndef LDG_FLIPBOOK_GAIT_H
#define LDG_FLIPBOOK_GAIT_H

#include "animation_spec.h"
#include "rig.h"

/* For a rig that began with ldg_flipbook_add(), once all its clips are as they will stay. */
void ldg_flipbook_guess_gaits(LdgRig *rig);

/* The footsteps that it would guess if the clip were named as a walk. None if it is no cycle. */
LdgFootstepMarks ldg_flipbook_find_footfalls(const LdgRig *rig, const LdgRigClip *clip);

#endif
