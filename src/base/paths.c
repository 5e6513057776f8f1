#define _XOPEN_SOURCE 700

#include "paths.h"

#include <stdlib.h>
#include <string.h>

#define MOST_LINKS 40 /* as in Linux, which then reports the loop when the file is opened */

char *ldg_path_follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *next = g_file_read_link(target, NULL);
        if (!next)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return target;
}

char *ldg_path_dup_folder(const char *path)
{
    g_autofree char *target = ldg_path_follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    char *real = realpath(folder, NULL);
    return real ? real : g_canonicalize_filename(folder, NULL);
}

char *ldg_path_rebase(const char *path, const char *from, const char *to)
{
    g_autofree char *target = g_canonicalize_filename(path, from);
    g_autofree char *base = g_strconcat(to, g_str_has_suffix(to, "/") ? "" : "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; base[i] && base[i] == target[i]; i++)
        if (base[i] == '/')
            shared = i + 1;

    GString *way = g_string_new(NULL);
    for (const char *rest = base + shared; *rest; rest++)
        if (*rest == '/')
            g_string_append(way, "../");
    g_string_append(way, target + shared);
    return g_string_free(way, FALSE);
}

bool ldg_path_has_ending(const char *path, const char *ending)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ending);
}

/* The folder's entry of that name in any case, or NULL. Of several, the first in byte order. */
static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    char *found = NULL;
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folded =
            g_utf8_validate(entry, -1, NULL) ? g_utf8_casefold(entry, -1) : NULL;
        if (g_strcmp0(folded, wanted) == 0 && (!found || strcmp(entry, found) < 0)) {
            g_free(found);
            found = g_strdup(entry);
        }
    }
    return found;
}

char *ldg_path_find_in_any_case(const char *folder, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) walked = g_string_new(folder);
    for (char **part = parts; *part; part++) {
        g_autofree char *entry = find_entry(walked->str, *part);
        if (!entry)
            return NULL;
        g_string_append_printf(walked, "/%s", entry);
    }
    return g_strdup(walked->str + strlen(folder) + 1);
}
