/* What the network from clips' names needs to know of a rig's build. */
#ifndef LDG_RIG_TRAITS_H
#define LDG_RIG_TRAITS_H

#include "rig_rows.h"

/* Otherwise it only changes frames, which cannot fade. */
bool ldg_rig_is_skeletal(const LdgRigRows *rig);

/* The name of a node that carries the legs but not their feet's handles, or NULL. */
const char *ldg_rig_find_trunk(const LdgRigRows *rig);

/* The part of a walk's stride that is the most like standing in `idle`, which may be LDG_NO_INDEX:
 * where to set off from. */
double ldg_rig_find_passing(const LdgRigRows *rig, uint32_t walk, uint32_t idle);

/* The part of a walk's time at which its legs are apart: its first footstep, or else its start. */
double ldg_rig_find_leap(const LdgRigRows *rig, uint32_t walk);

#endif
