#include "soldat_pictures.h"

#include "paths.h"

#include <glib.h>
#include <string.h>

static char *dup_written_path(const char *shelf, const char *name)
{
    return g_strdelimit(g_strconcat("../", shelf, "/", name, NULL), "\\", '/');
}

static char *find_picture(const char *folder, const char *written)
{
    const char *dot = strrchr(strrchr(written, '/'), '.');
    int stem = (int)(dot ? (size_t)(dot - written) : strlen(written));
    g_autofree char *png = g_strdup_printf("%.*s.png", stem, written);
    char *found = ldg_path_find_in_any_case(folder, png);
    return found || g_str_has_suffix(written, "/") ? found
                                                   : ldg_path_find_in_any_case(folder, written);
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
