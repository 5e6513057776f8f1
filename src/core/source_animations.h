/* The part of verifying a source that concerns its animations. */
#ifndef LDG_SOURCE_ANIMATIONS_H
#define LDG_SOURCE_ANIMATIONS_H

#include "source.h"

/* Once its columns and counts are known to be sound. Points each animation to its rows, and
 * verifies those and the models' clips. */
bool ldg_source_link_animations(LdgSource *source, LdgError *error);

/* Adds to `extra_points` what a loader spends on the stills of its animated objects and the scores
 * of its characters, and fails past the limits. The tracks count, so they come first. */
bool ldg_source_weigh_animations(LdgSource *source, LdgError *error);

#endif
