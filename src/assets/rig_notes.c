#include "rig_notes.h"

#include "files.h"
#include "messages.h"
#include "picture_file.h"

#define MOST_WARNINGS 40

LdgRigNotes *ldg_rig_notes_new(void)
{
    LdgRigNotes *notes = g_new0(LdgRigNotes, 1);
    notes->rigs = g_ptr_array_new_with_free_func(g_free);
    notes->warnings = g_ptr_array_new_with_free_func(g_free);
    notes->files = g_ptr_array_new_with_free_func(g_free);
    return notes;
}

void ldg_rig_notes_free(LdgRigNotes *notes)
{
    g_free(notes->path);
    g_ptr_array_unref(notes->rigs);
    g_ptr_array_unref(notes->warnings);
    g_ptr_array_unref(notes->files);
    g_free(notes);
}

void ldg_rig_notes_warn(LdgRigNotes *notes, char *line)
{
    if (notes->warnings->len >= MOST_WARNINGS ||
        g_ptr_array_find_with_equal_func(notes->warnings, line, g_str_equal, NULL))
        g_free(line);
    else
        g_ptr_array_add(notes->warnings, line);
}

void ldg_rig_notes_add_file(LdgRigNotes *notes, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!g_ptr_array_find_with_equal_func(notes->files, absolute, g_str_equal, NULL))
        g_ptr_array_add(notes->files, g_steal_pointer(&absolute));
}

LdgJson *ldg_rig_notes_read_json(LdgRigNotes *notes, const char *path, GError **error)
{
    ldg_rig_notes_add_file(notes, path);
    g_autoptr(GBytes) bytes = ldg_read_file(path, LDG_MAX_RIG_FILE_SIZE, error);
    g_autofree char *name = g_filename_display_name(path);
    return bytes ? ldg_json_parse_loosely(bytes, name, error) : NULL;
}

bool ldg_rig_notes_measure_picture(LdgRigNotes *notes, const LdgJson *json, const cJSON *at,
                                   const char *path, double *width, double *height)
{
    g_autoptr(GError) error = NULL;
    int across = 0, down = 0;
    ldg_rig_notes_add_file(notes, path);
    if (ldg_picture_file_measure(path, &across, &down, &error)) {
        *width = across;
        *height = down;
        return true;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *shown = ldg_excerpt(name);
    ldg_rig_notes_warn(notes,
                       ldg_json_dup_message(json, at, _("cannot show the picture \"%s\": %s"),
                                            shown, error->message));
    return false;
}
