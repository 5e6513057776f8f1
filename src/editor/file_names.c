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
    return strlen(path);
}

char *ldg_path_in_form(const char *path, LdgForm form)
{
    g_autofree char *stem = g_strndup(path, length_of_stem(path));
    return g_strconcat(stem, form == LDG_FORM_TEXT ? ".ldg.json" : ".ldg", NULL);
}

char *ldg_file_dup_path(GFile *file)
{
    char *path = g_file_get_path(file);
    return path ? path : g_file_get_uri(file);
}
