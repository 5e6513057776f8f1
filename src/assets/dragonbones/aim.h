/* Finds an aim from the names of a skeleton's clips. */
#ifndef LDG_DRAGONBONES_AIM_H
#define LDG_DRAGONBONES_AIM_H

#include "armature.h"

/* "aim_up" and "aim_down" make the aim "aim", by way of "aim_ahead". If there is no such clip, one
 * is added that changes nothing. */
void ldg_db_add_aim(LdgDbReader *reader, const LdgDbArmature *armature);

#endif
