/* Opens any file of animation, by what it holds: a rig in our text form, a sheet's JSON, a
 * DragonBones skeleton, or a picture that is cut by a grid. Any thread may call these. */
#ifndef LDG_RIG_FILE_H
#define LDG_RIG_FILE_H

#include "animation_spec.h"
#include "rig.h"
#include "sheet.h"

typedef enum {
    LDG_RIG_FORMAT_UNKNOWN,
    LDG_RIG_FORMAT_TEXT,
    LDG_RIG_FORMAT_SHEET,
    LDG_RIG_FORMAT_DRAGONBONES,
    LDG_RIG_FORMAT_GRID,
} LdgRigFormat;

/* What was learnt on the way, which is there even if the file was refused. */
typedef struct {
    LdgRigFormat format;
    char *path; /* absolute: the file that held the rig, which may lie beside the one given */
    GPtrArray
        *rigs; /* char *: the names that a spec's `rig` can have; none if there is no choice */
    GPtrArray *warnings; /* char *: translated lines, each of which names its file */
    GPtrArray *files;    /* char *, absolute: all that was read or looked for, pictures too */
    LdgSheetGrid grid;   /* of a picture: the one given, or else the one guessed */
} LdgRigNotes;

LdgRigNotes *ldg_rig_notes_new(void);
void ldg_rig_notes_free(LdgRigNotes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRigNotes, ldg_rig_notes_free)

/* The rig has passed ldg_rig_check(). Of `spec`, only `rig` and the grid count, and it may be NULL.
 * A picture with no grid given, or a DragonBones atlas, leads to the JSON beside it if there is
 * one. `notes` is new. An error names the file. */
LdgRig *ldg_rig_file_open(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                          GError **error);

/* Reads our text form from memory. `name` stands for the file's path. */
LdgRig *ldg_rig_file_read(GBytes *bytes, const char *name, LdgRigNotes *notes, GError **error);

#endif
