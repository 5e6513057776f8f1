#define _POSIX_C_SOURCE 200809L

#include "files.h"

#include "messages.h"
#include "paths.h"
#include "wording.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool ldg_blame_file(GError **error, const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
    return false;
}

static bool check_regular(const struct stat *status, GError **error)
{
    if (S_ISDIR(status->st_mode))
        return ldg_refuse(error, _("this is a folder, not a file"));
    return S_ISREG(status->st_mode) || ldg_refuse(error, _("this is not an ordinary file"));
}

static bool check_readable(const char *path, size_t limit, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return ldg_refuse(error, _("cannot be read: %s"), g_strerror(errno));
    if ((uint64_t)status.st_size > limit)
        return ldg_refuse(error, _("the file is larger than the limit of %zu MiB"), limit >> 20);
    return check_regular(&status, error);
}

GBytes *ldg_read_file(const char *path, size_t limit, GError **error)
{
    char *data = NULL;
    size_t size = 0;
    if (check_readable(path, limit, error) && g_file_get_contents(path, &data, &size, error))
        return g_bytes_new_take(data, size);
    ldg_blame_file(error, path);
    return NULL;
}

static bool fail_to_save(GError **error)
{
    return ldg_refuse(error, _("cannot be saved: %s"), g_strerror(errno));
}

static bool write_all(int file, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, data + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool reads_back(int file, const char *data, size_t size)
{
    if (lseek(file, 0, SEEK_SET) != 0)
        return false;
    char block[1 << 14];
    for (size_t done = 0; done < size;) {
        ssize_t count = read(file, block, MIN(sizeof block, size - done));
        if (count < 0)
            return false;
        if (count == 0 || memcmp(block, data + done, (size_t)count) != 0) {
            errno = EIO;
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

/* Only root may give a file away, and some file systems have neither owners nor permissions. */
static bool keep_access(int file, const struct stat *old)
{
    bool owned =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & (owned ? 07777 : 0777);
    return fchmod(file, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

/* Closes `file`. `old` is NULL for a new file. */
static bool fill(int file, GBytes *bytes, const struct stat *old, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if ((old && !keep_access(file, old)) || !write_all(file, data, size) || fsync(file) != 0 ||
        !reads_back(file, data, size)) {
        fail_to_save(error);
        close(file);
        return false;
    }
    return close(file) == 0 || fail_to_save(error);
}

/* Makes the rename last through a power cut. It is too late to fail: the new file is in place. */
static void sync_folder(const char *folder)
{
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static bool replace(const char *target, GBytes *bytes, const struct stat *old, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".ledgework-XXXXXX", NULL);
    int file = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0)
        return fail_to_save(error);
    if (fill(file, bytes, old, error) && (rename(temporary, target) == 0 || fail_to_save(error))) {
        sync_folder(folder);
        return true;
    }
    unlink(temporary);
    return false;
}

static bool save(const char *target, GBytes *bytes, GError **error)
{
    struct stat old;
    if (stat(target, &old) != 0)
        return errno == ENOENT ? replace(target, bytes, NULL, error) : fail_to_save(error);
    /* A rename would replace even a file that is marked read-only. */
    if (access(target, W_OK) != 0)
        return fail_to_save(error);
    return check_regular(&old, error) && replace(target, bytes, &old, error);
}

bool ldg_save_file(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *target = ldg_path_follow_links(path);
    return save(target, bytes, error) || ldg_blame_file(error, path);
}
