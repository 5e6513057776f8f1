/* IK constraints, as handles. */
#ifndef LDG_DRAGONBONES_LIMBS_H
#define LDG_DRAGONBONES_LIMBS_H

#include "armature.h"

/* After its bones are read. */
void ldg_db_read_limbs(LdgDbReader *reader, LdgDbArmature *armature);

/* Sets the weight and the bend in `values`, from a constraint or one of its keys. */
void ldg_db_read_reach(LdgDbReader *reader, const cJSON *json, double *values);

#endif
