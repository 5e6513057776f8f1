#include "file_names.h"

#include "import.h"
#include "messages.h"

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
    return strlen(path);
}

char *ldg_path_in_form(const char *path, LdgForm form)
{
    g_autofree char *stem = g_strndup(path, length_of_stem(path));
    return g_strconcat(stem, form == LDG_FORM_TEXT ? ".ldg.json" : ".ldg", NULL);
}

char *ldg_describe_path(const char *path)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *inside = g_file_get_relative_path(home, file);
    g_autofree char *brief = inside ? g_build_filename("~", inside, NULL) : g_strdup(path);
    return g_filename_display_name(brief);
}

char *ldg_describe_folder(const char *path)
{
    g_autofree char *brief = ldg_describe_path(path);
    return g_path_get_dirname(brief);
}

char *ldg_file_dup_path(GFile *file)
{
    char *path = g_file_get_path(file);
    return path ? path : g_file_get_uri(file);
}

/* ---- Examples ---- */

static char *dup_installed_examples(void)
{
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        g_autofree char *folder = g_build_filename(*data, "ledgework", "examples", NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return g_build_filename(LDG_DATA_DIR, "examples", NULL);
}

bool ldg_is_installed_example(const char *path)
{
    g_autofree char *examples = dup_installed_examples();
    g_autoptr(GFile) folder = g_file_new_for_path(examples);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_has_prefix(file, folder);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each has a folder, and is named after it. */
GStrv ldg_list_examples(void)
{
    const char *chosen = g_getenv("LEDGEWORK_EXAMPLES");
    g_autofree char *folder = chosen ? g_strdup(chosen) : dup_installed_examples();
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new();
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *stem = g_build_filename(folder, name, name, NULL);
        g_autofree char *path = ldg_path_in_form(stem, LDG_FORM_TEXT);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, compare_paths);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}
