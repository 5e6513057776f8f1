/* A plain cross-fade between standing and walking drags both feet along the ground. This has them
 * step instead, one at a time. */
#ifndef LDG_FOOTWORK_H
#define LDG_FOOTWORK_H

#include "ledgework_pose.h"
#include "rig_rows.h"

/* Whether any limb's handle is a foot. */
bool ldg_rig_has_feet(const LdgRigRows *rig);

/* As ldg_pose_play(), for a fade from the later plays to the first, whose weights add up to 1.
 * `walks` says of each whether it goes by the distance covered. */
void ldg_pose_play_stepping(LdgPose *pose, const LdgPlay *plays, const bool *walks, uint32_t count);

#endif
