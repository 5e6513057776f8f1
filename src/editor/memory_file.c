#include "memory_file.h"

static char *dup_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), "ledgework", name, NULL);
}

GKeyFile *ldg_memory_read(const char *name)
{
    g_autofree char *path = dup_path(name);
    GKeyFile *memory = g_key_file_new();
    g_key_file_load_from_file(memory, path, G_KEY_FILE_NONE, NULL);
    return memory;
}

void ldg_memory_write(GKeyFile *memory, const char *name)
{
    g_autofree char *path = dup_path(name), *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(memory, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0) /* without waiting for the disk */
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

char *ldg_memory_escape(const char *path)
{
    return g_uri_escape_string(path, "/", FALSE);
}

void ldg_memory_make_room(GKeyFile *memory, const char *group, const char *key)
{
    g_key_file_remove_key(memory, group, key, NULL);
    gsize count = 0;
    g_auto(GStrv) keys = g_key_file_get_keys(memory, group, &count, NULL);
    for (gsize i = 0; i + LDG_MAX_REMEMBERED <= count; i++)
        g_key_file_remove_key(memory, group, keys[i], NULL);
}
