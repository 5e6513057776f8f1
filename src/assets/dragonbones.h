/* Reads the JSON that DragonBones 4.5 to 5.5 exports. docs/dragonbones.md says what is kept. */
#ifndef LDG_DRAGONBONES_H
#define LDG_DRAGONBONES_H

#include "json_reader.h"
#include "rig.h"

/* Whether it is meant as a skeleton, of any version. */
bool ldg_dragonbones_is_skeleton(const cJSON *root);

/* `json` is the file at `path`, and gets the error. `armature` is NULL for the main one.
 *
 * Both lists own their strings. `warnings` gets whole messages, and `files` the absolute paths of
 * the atlases and pictures that were read or missed, even on failure. */
LdgRig *ldg_dragonbones_read(const LdgJson *json, const char *path, const char *armature,
                             GPtrArray *warnings, GPtrArray *files);

/* What a sound skeleton offers as `armature`, the main one first. */
GStrv ldg_dragonbones_dup_armatures(const LdgJson *json);

#endif
