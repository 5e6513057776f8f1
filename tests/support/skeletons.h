/* DragonBones files of a test's own, written with ' for each ". They have 10 frames in a second. */
#ifndef LDG_TEST_SKELETONS_H
#define LDG_TEST_SKELETONS_H

#include "rig_file.h"
#include "rigging.h"
#include "scratch.h"

/* It lasts as long as the test. */
typedef struct {
    LdgRig *rig;    /* NULL if it was refused */
    Puppet *puppet; /* likewise */
    LdgRigNotes *notes;
    const char *error, *warnings; /* "" for none */
} Skeleton;

const char *skeleton_write(const char *name, const char *text);

/* Writes an atlas for a_ske.json, with a solid picture of 100 by 100. */
void skeleton_write_atlas(const char *members);

/* `choice` may be NULL. */
Skeleton skeleton_open_file(const char *path, const char *choice);

/* a_ske.json, with these armatures. Unless the test has written an atlas, it has the images "box"
 * of 20 by 10 and "dot" of 2 by 2. */
Skeleton skeleton_open_all(const char *armatures, const char *choice);

/* The members of its only armature. The second asserts that there is no error and no warning. */
Skeleton skeleton_try(const char *format, ...) G_GNUC_PRINTF(1, 2);
Skeleton skeleton_open(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Poses it at that frame of a clip, over its ambient ones, and draws it. Returns how many meshes
 * its puppet then has. `clip` is NULL for the rest pose. */
uint32_t skeleton_show(Skeleton skeleton, const char *clip, double frame);

/* Such as "0 footstep left; 2 fire@muzzle", in frames. */
const char *skeleton_events(Skeleton skeleton, const char *clip);

#endif
