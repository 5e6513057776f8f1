#include "file_names.h"

#include "import.h"

#include <string.h>

static size_t length_of_stem(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    size_t count;
    const LdgFormat *formats = ldg_formats(&count);
    for (size_t i = 0; i < count; i++) {
        if (g_str_has_suffix(lower, formats[i].ending))
            return strlen(path) - strlen(formats[i].ending);
    }
    /* A chooser selects all but the last ending, so a name typed over "a.ldg.json" keeps it. */
    return strlen(path) - (g_str_has_suffix(lower, ".json") ? strlen(".json") : 0);
}

char *ldg_path_in_form(const char *path, LdgForm form)
{
    g_autofree char *stem = g_strndup(path, length_of_stem(path));
    return g_strconcat(stem, form == LDG_FORM_TEXT ? ".ldg.json" : ".ldg", NULL);
}

char *ldg_describe_folder(const char *path)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *inside = g_file_get_relative_path(home, file);
    g_autofree char *brief = inside ? g_build_filename("~", inside, NULL) : g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(brief);
    return g_filename_display_name(folder);
}

char *ldg_file_dup_path(GFile *file)
{
    char *path = g_file_get_path(file);
    return path ? path : g_file_get_uri(file);
}
