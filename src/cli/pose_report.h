/* What `ledgework pose` prints, as JSON or for people. */
#ifndef LDG_POSE_REPORT_H
#define LDG_POSE_REPORT_H

#include "rig_file.h"

/* The file's rigs, and this one's clips with their events and the movements that they suggest. */
void ldg_print_clips(const LdgAnimation *animation, const GPtrArray *rigs, bool as_json);

/* A sprite's frame, or else each joint and handle. */
void ldg_print_pose(const LdgPose *pose, bool is_sheet, bool as_json);

#endif
