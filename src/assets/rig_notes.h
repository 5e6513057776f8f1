/* What a reader of animation tells beside the rig. */
#ifndef LDG_RIG_NOTES_H
#define LDG_RIG_NOTES_H

#include "json_reader.h"
#include "sheet.h"

#define LDG_MAX_RIG_FILE_SIZE (64 << 20)
#define LDG_MAX_RIG_PICTURES 1024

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
    char *path;      /* absolute: the file that held the rig, which may lie beside the one given */
    GPtrArray *rigs; /* char *: what a spec's `rig` can be; none if there is no choice */
    GPtrArray *warnings; /* char *: translated lines, each of which names its file */
    GPtrArray *files;    /* char *, absolute: all that was read or looked for, pictures too */
    LdgSheetGrid grid;   /* of a picture: the one given, or else the one guessed */
} LdgRigNotes;

LdgRigNotes *ldg_rig_notes_new(void);
void ldg_rig_notes_free(LdgRigNotes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRigNotes, ldg_rig_notes_free)

/* Takes the line. One that is there already is dropped, and so are those past a screenful. */
void ldg_rig_notes_warn(LdgRigNotes *notes, char *line);

void ldg_rig_notes_add_file(LdgRigNotes *notes, const char *path);

/* Notes the file, and parses it with ldg_json_parse_loosely(). */
LdgJson *ldg_rig_notes_read_json(LdgRigNotes *notes, const char *path, GError **error);

/* Notes the file. One that cannot be read leaves the size as it is, with a warning about `at`. */
bool ldg_rig_notes_measure_picture(LdgRigNotes *notes, const LdgJson *json, const cJSON *at,
                                   const char *path, double *width, double *height);

#endif
