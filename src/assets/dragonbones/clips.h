/* Animations, as clips. What a nested armature plays by itself is an ambient clip, and what an
 * animation makes it play is written into that animation's clip. */
#ifndef LDG_DRAGONBONES_CLIPS_H
#define LDG_DRAGONBONES_CLIPS_H

#include "armature.h"

void ldg_db_add_clips(LdgDbReader *reader, const LdgDbArmature *armature);

#endif
