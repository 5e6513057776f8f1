/* The bones and handles of a pose, as an overlay. */
#ifndef LDG_SKELETON_H
#define LDG_SKELETON_H

#include "ledgework_level.h"
#include "pen.h"

/* Nothing is drawn further than this from the bounds, in the picture's units. */
#define LDG_SKELETON_REACH 8.0

typedef struct {
    LdgVector root, tip; /* px */
} LdgBone;

LdgBone ldg_pose_bone(const LdgPose *pose, uint32_t node);

bool ldg_animation_has_bones(const LdgAnimation *animation);

/* Its only quad, as a sprite sheet has; or LDG_NO_INDEX. */
uint32_t ldg_animation_find_sprite(const LdgAnimation *animation);

/* In the picture's units. */
LdgArea ldg_skeleton_area(const LdgPose *pose, LdgView view);

/* Joints are tapering bones, and handles are rings. */
void ldg_draw_skeleton(cairo_t *cr, const LdgPose *pose, LdgView view);

#endif
