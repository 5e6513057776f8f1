#include "soldat_pictures.h"

#include <glib.h>
#include <string.h>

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

/* `path` as the disk spells it, or NULL. */
static char *find_path(const char *folder, const char *path)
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

static char *dup_written_path(const char *shelf, const char *name)
{
    return g_strdelimit(g_strconcat("../", shelf, "/", name, NULL), "\\", '/');
}

static char *find_picture(const char *folder, const char *written)
{
    const char *dot = strrchr(strrchr(written, '/'), '.');
    int stem = (int)(dot ? (size_t)(dot - written) : strlen(written));
    g_autofree char *png = g_strdup_printf("%.*s.png", stem, written);
    char *found = find_path(folder, png);
    return found || g_str_has_suffix(written, "/") ? found : find_path(folder, written);
}

char *ldg_soldat_find_texture(const char *folder, const char *name)
{
    g_autofree char *written = dup_written_path("textures", name);
    char *found = find_picture(folder, written);
    found = found ? found : find_picture(folder, "../textures/default.bmp");
    return found || !*name ? found : g_steal_pointer(&written);
}

char *ldg_soldat_find_scenery(const char *folder, const char *name)
{
    g_autofree char *written = dup_written_path("scenery-gfx", name);
    char *found = find_picture(folder, written);
    return found ? found : g_steal_pointer(&written);
}
