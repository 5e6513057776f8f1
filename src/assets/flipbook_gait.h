/* The strides and footsteps that a flipbook's file does not give. */
#ifndef LDG_FLIPBOOK_GAIT_H
#define LDG_FLIPBOOK_GAIT_H

#include "rig.h"

/* For a rig that began with ldg_flipbook_add(), once all its clips are as they will stay. */
void ldg_flipbook_guess_gaits(LdgRig *rig);

#endif
