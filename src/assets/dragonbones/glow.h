/* Stands in for additive blending, which a game's meshes do not have. Such an image is often dark,
 * since black adds nothing, and would look like soot. It becomes a mesh without a picture, whose
 * corners have its hue, and its brightness as their opacity. Over black the two agree. */
#ifndef LDG_DRAGONBONES_GLOW_H
#define LDG_DRAGONBONES_GLOW_H

#include "reader.h"

/* Remakes the frames in the reader's `glows`. One that is bright already keeps its picture. */
void ldg_db_light_glows(LdgDbReader *reader);

#endif
