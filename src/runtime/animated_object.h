/* Objects whose model loops a clip. */
#ifndef LDG_ANIMATED_OBJECT_H
#define LDG_ANIMATED_OBJECT_H

#include "ledgework_level.h"
#include "source.h"

/* The finished pose of a clip that is played over and over, at a time in millionths of a second. */
LdgPose *ldg_pose_scenery(void *memory, const LdgAnimation *animation, LdgPlacement placement,
                          uint32_t clip, int64_t time);

/* An object of an animated model, but for its layer and its meshes. */
LdgAnimatedObject ldg_place_scenery(const LdgItemShape *shape, const LdgAnimation *animation);

#endif
