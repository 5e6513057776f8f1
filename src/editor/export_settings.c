#include "export_settings.h"

#include "file_names.h"
#include "memory_file.h"
#include "messages.h"
#include "paths.h"

#define MEMORY "exports.ini"
#define LEVELS "Levels"
#define FOLDERS "Folders"

enum {
    FOLDER,
    FORMAT,
    PATHS,
    ON_SAVE,
    VALUE_COUNT
};

LdgExportSettings ldg_export_settings_copy(const LdgExportSettings *settings)
{
    LdgExportSettings copy = *settings;
    copy.folder = g_strdup(settings->folder);
    return copy;
}

void ldg_export_settings_clear(LdgExportSettings *settings)
{
    g_clear_pointer(&settings->folder, g_free);
}

/* The same through any link. */
static char *dup_key(const char *group, const char *level)
{
    g_autofree char *target = ldg_path_follow_links(level), *folder = ldg_path_dup_folder(level);
    g_autofree char *name = g_path_get_basename(target);
    g_autofree char *path =
        g_build_filename(folder, g_str_equal(group, LEVELS) ? name : NULL, NULL);
    return ldg_memory_escape(path);
}

static LdgExportSettings recall(const char *group, const char *level)
{
    LdgExportSettings none = {.writer = &ldg_binary_writer};
    if (!level)
        return none;
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    g_autofree char *key = dup_key(group, level);
    gsize count = 0;
    g_auto(GStrv) values = g_key_file_get_string_list(memory, group, key, &count, NULL);
    if (!values || count < VALUE_COUNT)
        return none;
    g_autofree char *folder = g_uri_unescape_string(values[FOLDER], NULL);
    const LdgWriter *writer = ldg_writer_by_name(values[FORMAT]);
    if (!folder || !g_path_is_absolute(folder) || !writer)
        return none;
    return (LdgExportSettings){g_steal_pointer(&folder), writer, g_str_equal(values[PATHS], "1"),
                               g_str_equal(values[ON_SAVE], "1")};
}

LdgExportSettings ldg_recall_export_settings(const char *level)
{
    return recall(LEVELS, level);
}

static void note(GKeyFile *memory, const char *group, const char *level,
                 const LdgExportSettings *settings)
{
    g_autofree char *key = dup_key(group, level), *folder = ldg_memory_escape(settings->folder);
    const char *values[VALUE_COUNT] = {folder, settings->writer->name, settings->paths ? "1" : "0",
                                       settings->on_save ? "1" : "0"};
    ldg_memory_make_room(memory, group, key);
    g_key_file_set_string_list(memory, group, key, values, VALUE_COUNT);
}

void ldg_remember_export_settings(const char *level, const LdgExportSettings *settings)
{
    if (!level || !settings->folder)
        return;
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    note(memory, LEVELS, level, settings);
    note(memory, FOLDERS, level, settings);
    ldg_memory_write(memory, MEMORY);
}

LdgExportSettings ldg_suggest_export_settings(const char *level, const LdgDocument *document)
{
    LdgExportSettings settings = recall(FOLDERS, level);
    settings.on_save = false;
    if (settings.folder)
        return settings;
    g_autofree char *beside = !level                            ? g_strdup(document->folder)
                              : ldg_is_installed_example(level) ? g_strdup(g_get_home_dir())
                                                                : ldg_path_dup_folder(level);
    /* Translators: the name of a new folder. */
    settings.folder = g_build_filename(beside, _("export"), NULL);
    return settings;
}
