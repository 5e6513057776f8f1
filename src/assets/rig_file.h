/* Opens any file of animation, by what it holds: a rig in our text form, a sheet's JSON, a
 * DragonBones skeleton, or a picture that is cut by a grid. Any thread may call these. */
#ifndef LDG_RIG_FILE_H
#define LDG_RIG_FILE_H

#include "animation_spec.h"
#include "rig.h"
#include "rig_notes.h"

/* The rig has passed ldg_rig_check(). Of `spec`, only `rig` and the grid count, and it may be NULL.
 * A picture with no grid given, or a DragonBones atlas, leads to the JSON beside it if there is
 * one. `notes` is new. An error names the file. */
LdgRig *ldg_rig_file_open(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                          GError **error);

/* Reads our text form from memory. `name` stands for the file's path. */
LdgRig *ldg_rig_file_read(GBytes *bytes, const char *name, LdgRigNotes *notes, GError **error);

#endif
