#define _GNU_SOURCE

#include "export_folder.h"

#include "chunk_codec.h"
#include "document_source.h"
#include "files.h"
#include "level_limits.h"
#include "messages.h"
#include "paths.h"
#include "storage.h"
#include "wording.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define MOST_FILE_SIZE ((size_t)1 << 30)
#define LOCK_PAUSE 20000 /* µs */
#define SOURCE_ATTRIBUTE "xattr::ledgework.source"

/* ---- What lies there ---- */

static bool decode(GBytes *bytes, LdgSource *source)
{
    LdgError cause;
    return ldg_source_decode(source, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                             LDG_USE_PLAY, &cause);
}

static const char *find(GBytes *bytes, const char *from, const char *text)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    from = from ? from : data;
    return size ? memmem(from, size - (size_t)(from - data), text, strlen(text)) : NULL;
}

static bool is_work_of(const LdgWriter *writer, GBytes *bytes)
{
    if (writer->mark)
        return find(bytes, NULL, writer->mark) != NULL;
    g_auto(LdgSource) source = {0};
    return decode(bytes, &source) &&
           ((const LdgLevelRow *)ldg_source_row(&source, LDG_TABLE_LEVEL, 0))->has_outlines;
}

bool ldg_export_may_replace(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autoptr(GBytes) bytes = ldg_read_file(path, MOST_FILE_SIZE, NULL);
    for (const LdgWriter *const *writer = ldg_writers(); bytes && *writer; writer++)
        if (ldg_path_has_ending(path, (*writer)->ending) && is_work_of(*writer, bytes))
            return true;
    return bytes && g_bytes_get_size(bytes) == 0;
}

/* Whatever follows the subfolder's name anywhere in a text. */
static void find_names(GBytes *text, const char *subfolder, GHashTable *names)
{
    g_autofree char *prefix = g_strconcat(subfolder, "/", NULL);
    for (const char *at = NULL; (at = find(text, at, prefix));) {
        const char *end = (const char *)g_bytes_get_data(text, NULL) + g_bytes_get_size(text);
        const char *name = at += strlen(prefix);
        while (at < end && (g_ascii_isalnum(*at) || *at == '-' || *at == '_' || *at == '.'))
            at++;
        g_hash_table_add(names, g_strndup(name, (gsize)(at - name)));
    }
}

/* Adds the names of the files in the subfolder that a level of any format may use. False if there
 * is no telling. */
static bool add_names_used_by(const char *path, const char *subfolder, GHashTable *names)
{
    g_autoptr(GBytes) bytes = ldg_read_file(path, MOST_FILE_SIZE, NULL);
    if (!bytes)
        return false;
    if (ldg_form_of_path(path) != LDG_FORM_BINARY) {
        find_names(bytes, subfolder, names);
        return true;
    }
    g_auto(LdgSource) source = {0};
    if (!decode(bytes, &source))
        return g_bytes_get_size(bytes) == 0;
    for (uint32_t i = 0; i < ldg_source_count(&source, LDG_TABLE_PICTURES); i++) {
        const LdgPictureRow *row = ldg_source_row(&source, LDG_TABLE_PICTURES, i);
        g_autoptr(GBytes) text = g_bytes_new_static(row->path, row->path ? strlen(row->path) : 0);
        find_names(text, subfolder, names);
    }
    return true;
}

static GHashTable *new_name_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static const char *name_of(const LdgParcelFile *file)
{
    return strchr(file->path, '/') + 1;
}

GPtrArray *ldg_export_list_files_used(const LdgParcel *parcel, const char *subfolder, GBytes *text)
{
    g_autoptr(GHashTable) names = new_name_set();
    if (text)
        find_names(text, subfolder, names);
    const GPtrArray *files = ldg_parcel_get_files(parcel);
    GPtrArray *used = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++)
        if (!text || g_hash_table_contains(names, name_of(files->pdata[i])))
            g_ptr_array_add(used, files->pdata[i]);
    return used;
}

/* NULL if there is no telling. */
static GHashTable *list_names_in_use(const char *folder, const char *subfolder)
{
    g_autoptr(GHashTable) names = new_name_set();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries)
        return NULL;
    for (const char *entry; (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        bool is_level = ldg_writer_by_ending(entry) || ldg_form_of_path(entry) != LDG_FORM_OTHER;
        if (is_level && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            !add_names_used_by(path, subfolder, names))
            return NULL;
    }
    return g_steal_pointer(&names);
}

/* ---- Whose export it is ---- */

/* The path is relative, so it holds in a copy of a whole project. */
static void note_source(const char *path, const char *source)
{
    if (!source)
        return;
    g_autofree char *real = ldg_export_dup_real_path(source), *to = ldg_path_dup_folder(path);
    g_autofree char *relative = ldg_path_rebase(real, to, to);
    g_autofree char *text = g_uri_escape_string(relative, "/", FALSE);
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_file_set_attribute_string(file, SOURCE_ATTRIBUTE, text, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

char *ldg_export_dup_other_source(const char *path, const char *source)
{
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, SOURCE_ATTRIBUTE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    const char *text = info ? g_file_info_get_attribute_string(info, SOURCE_ATTRIBUTE) : NULL;
    g_autofree char *relative = text ? g_uri_unescape_string(text, NULL) : NULL;
    if (!relative)
        return NULL;
    g_autofree char *folder = ldg_path_dup_folder(path);
    g_autofree char *other = g_canonicalize_filename(relative, folder);
    g_autofree char *theirs = ldg_path_dup_folder(other);
    g_autofree char *ours = source ? ldg_path_dup_folder(source) : NULL;
    bool is_other = g_file_test(other, G_FILE_TEST_IS_REGULAR) && g_strcmp0(theirs, ours) != 0;
    return is_other ? g_steal_pointer(&other) : NULL;
}

/* ---- Sweeping ---- */

char *ldg_export_dup_real_path(const char *path)
{
    g_autofree char *target = ldg_path_follow_links(path), *name = g_path_get_basename(target);
    g_autofree char *folder = ldg_path_dup_folder(target);
    return g_build_filename(folder, name, NULL);
}

/* One that was changed since, or that is a link, has become the user's. */
static bool remove_if_ours(const char *path, GHashTable *spared)
{
    g_autofree char *real = ldg_export_dup_real_path(path);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || g_hash_table_contains(spared, real))
        return false;
    g_autoptr(GBytes) bytes = ldg_read_file(path, MOST_FILE_SIZE, NULL);
    return bytes && ldg_parcel_name_fits(path, bytes) && g_unlink(path) == 0;
}

static guint sweep(const LdgDelivery *delivery, const char *folder, GHashTable *old_names)
{
    g_autofree char *pictures = g_build_filename(folder, delivery->subfolder, NULL);
    if (g_file_test(pictures, G_FILE_TEST_IS_SYMLINK))
        return 0; /* levels in other folders may share it */
    const GPtrArray *files = delivery->files;
    for (guint i = 0; i < files->len; i++)
        g_hash_table_remove(old_names, name_of(files->pdata[i]));
    g_autoptr(GHashTable) in_use =
        g_hash_table_size(old_names) ? list_names_in_use(folder, delivery->subfolder) : NULL;
    if (!in_use)
        return 0;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(old_names, NULL);
    guint count = 0;
    for (const char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(pictures, *name, NULL);
        count += !g_hash_table_contains(in_use, *name) && remove_if_ours(path, delivery->spared);
    }
    if (count > 0)
        g_rmdir(pictures); /* if that was the last */
    return count;
}

/* ---- Writing. `made` gets the path of each new file and folder ---- */

static bool make_folder(const char *folder, GPtrArray *made, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return true;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_str_equal(parent, folder) && !make_folder(parent, made, error))
        return false;
    int cause = g_mkdir(folder, 0777) == 0 ? 0 : errno;
    if (cause == 0)
        g_ptr_array_add(made, g_strdup(folder));
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return true;
    if (cause == EEXIST)
        ldg_refuse(error, _("this is a file, not a folder"));
    else
        ldg_refuse(error, _("the folder cannot be made: %s"), g_strerror(cause));
    return ldg_blame_file(error, folder);
}

static bool write_file(const char *path, GBytes *bytes, GPtrArray *made, GError **error)
{
    g_autoptr(GBytes) old = ldg_read_file(path, g_bytes_get_size(bytes), NULL);
    if (old && g_bytes_equal(old, bytes))
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        ldg_refuse(error, _("this is a link to another picture; remove it, and export again"));
        return ldg_blame_file(error, path);
    }
    bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!make_folder(folder, made, error) || !ldg_save_file(path, bytes, error))
        return false;
    if (is_new)
        g_ptr_array_add(made, g_strdup(path));
    return true;
}

static bool write_all(const LdgDelivery *delivery, const char *folder, const LdgProgress *progress,
                      GPtrArray *made, GError **error)
{
    const GPtrArray *files = delivery->files;
    for (guint i = 0; i < files->len; i++) {
        const LdgParcelFile *file = files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        ldg_progress_report(progress, _("Writing files"), (double)i / (files->len + 1));
        if (ldg_progress_cancelled(progress, error) || !write_file(path, file->bytes, made, error))
            return false;
    }
    return !ldg_progress_cancelled(progress, error) &&
           ldg_save_file(delivery->file, delivery->bytes, error);
}

/* Gives what to close afterwards. Where a file system has no locks, it goes on without. */
static int wait_for_turn(const char *folder, const LdgProgress *progress)
{
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           !ldg_progress_cancelled(progress, NULL)) {
        ldg_progress_report(progress, _("Waiting for another export"), 0);
        g_usleep(LOCK_PAUSE);
    }
    return lock;
}

static void take_back(const GPtrArray *made)
{
    for (guint i = made->len; i-- > 0;)
        g_remove(made->pdata[i]);
}

bool ldg_export_deliver(const LdgDelivery *delivery, const LdgProgress *progress, guint *removed,
                        GError **error)
{
    g_autofree char *folder = g_path_get_dirname(delivery->file);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    if (!make_folder(folder, made, error)) {
        take_back(made);
        return false;
    }
    int lock = wait_for_turn(folder, progress);
    g_autoptr(GHashTable) old_names = new_name_set();
    add_names_used_by(delivery->file, delivery->subfolder, old_names);
    bool is_written = write_all(delivery, folder, progress, made, error);
    if (is_written) {
        note_source(delivery->file, delivery->source);
        *removed = sweep(delivery, folder, old_names);
    } else {
        take_back(made);
    }
    if (lock >= 0)
        close(lock);
    return is_written;
}
