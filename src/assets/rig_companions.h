/* An export is several files, and a designer may pick any of them. These find the one that holds
 * the animation. Each notes the files that it looks for, and gives a path or NULL. */
#ifndef LDG_RIG_COMPANIONS_H
#define LDG_RIG_COMPANIONS_H

#include "rig_notes.h"

bool ldg_is_dragonbones_atlas(const cJSON *root);

/* The sheet or DragonBones atlas that describes a picture. */
char *ldg_find_json_beside(const char *picture, LdgRigNotes *notes);

char *ldg_find_skeleton_beside(const char *atlas, LdgRigNotes *notes);

#endif
