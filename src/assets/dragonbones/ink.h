/* Where a pose's art is solid. The corners of its images say little, since those are turned and
 * mostly clear. */
#ifndef LDG_DRAGONBONES_INK_H
#define LDG_DRAGONBONES_INK_H

#include "ledgework_pose.h"
#include "rig.h"

typedef struct {
    double left, top, right, bottom;
} LdgDbInk;

/* `pose` is of that rig, baked. False if nothing is solid. */
bool ldg_db_measure_ink(const LdgRig *rig, const LdgPose *pose, LdgDbInk *ink);

#endif
