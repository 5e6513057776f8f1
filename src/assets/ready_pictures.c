#include "ready_pictures.h"

#include "files.h"
#include "ready_files.h"
#include "wording.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* For a level's path, or NULL. */
static GBytes *look_up(const char *path)
{
    if (!g_str_has_prefix(path, LDG_READY_FOLDER "/"))
        return NULL;
    g_autofree char *name = g_strconcat("/org/ledgework/", path, NULL);
    return g_str_has_suffix(path, ".png")
               ? g_resource_lookup_data(ldg_ready_files_get_resource(), name,
                                        G_RESOURCE_LOOKUP_FLAGS_NONE, NULL)
               : NULL;
}

/* A link that leads nowhere is there too. */
static bool is_there(const char *file)
{
    return g_file_test(file, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

GBytes *ldg_ready_picture_stand_in(const char *file)
{
    const char *ending = g_strrstr(file, "/" LDG_READY_FOLDER "/");
    return ending && !is_there(file) ? look_up(ending + 1) : NULL;
}

bool ldg_ready_picture_is_intact(const char *path, const char *folder)
{
    g_autoptr(GBytes) own = look_up(path);
    if (!own)
        return false;
    g_autofree char *file = g_build_filename(folder, path, NULL);
    if (!is_there(file))
        return true;
    g_autoptr(GBytes) found = ldg_read_file(file, g_bytes_get_size(own), NULL);
    return found && g_bytes_equal(found, own);
}

bool ldg_ready_picture_write(const char *path, const char *folder, GError **error)
{
    g_autoptr(GBytes) own = look_up(path);
    g_autofree char *file = g_build_filename(folder, path, NULL);
    if (!own || is_there(file))
        return true;
    g_autofree char *parent = g_path_get_dirname(file);
    if (g_mkdir(parent, 0777) == 0 || errno == EEXIST)
        return ldg_save_file(file, own, error);
    ldg_refuse(error, "%s", g_strerror(errno));
    return ldg_blame_file(error, parent);
}
