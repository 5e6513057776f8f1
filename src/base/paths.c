#define _XOPEN_SOURCE 700

#include "paths.h"

#include <stdlib.h>
#include <string.h>

char *ldg_path_dup_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = realpath(folder, NULL);
    return real ? real : g_canonicalize_filename(folder, NULL);
}

char *ldg_path_rebase(const char *path, const char *from, const char *to)
{
    g_autofree char *target = g_canonicalize_filename(path, from);
    g_autofree char *base = g_build_filename(to, "/", NULL);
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
