/* What the format does not say of a character: which bones are its feet, where it stands, and which
 * way it faces. */
#ifndef LDG_DRAGONBONES_STANCE_H
#define LDG_DRAGONBONES_STANCE_H

#include "armature.h"

/* Of the main armature, once the rig has its clips. */
void ldg_db_find_stance(LdgDbReader *reader, const LdgDbArmature *armature);

#endif
