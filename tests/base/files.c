#define _POSIX_C_SOURCE 200809L

#include "files.h"
#include "scratch.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static int calls_until_failure = -1; /* negative for never */
static bool disk_changes_bytes;

static bool fails_now(void)
{
    if (calls_until_failure < 0 || calls_until_failure-- > 0)
        return false;
    errno = ENOSPC;
    return true;
}

ssize_t __real_write(int file, const void *data, size_t size);
ssize_t __real_read(int file, void *data, size_t size);
int __real_fsync(int file);
int __real_fchmod(int file, mode_t mode);
int __real_close(int file);
int __real_rename(const char *from, const char *to);

/* Both take a few bytes at a time, as they may. */
ssize_t __wrap_write(int file, const void *data, size_t size)
{
    return fails_now() ? -1 : __real_write(file, disk_changes_bytes ? "????" : data, MIN(size, 4));
}

ssize_t __wrap_read(int file, void *data, size_t size)
{
    return fails_now() ? -1 : __real_read(file, data, MIN(size, 5));
}

int __wrap_fsync(int file)
{
    return fails_now() ? -1 : __real_fsync(file);
}

int __wrap_fchmod(int file, mode_t mode)
{
    return fails_now() ? -1 : __real_fchmod(file, mode);
}

int __wrap_close(int file)
{
    int result = __real_close(file);
    return fails_now() ? -1 : result;
}

int __wrap_rename(const char *from, const char *to)
{
    return fails_now() ? -1 : __real_rename(from, to);
}

static bool save(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("the new level", 13);
    return ldg_save_file(path, bytes, error);
}

static void assert_only_file(const char *path, const char *expected)
{
    g_autofree char *text = read_whole(path);
    g_assert_cmpstr(text, ==, expected);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(g_dir_read_name(entries));
    g_assert_null(g_dir_read_name(entries));
}

static void the_old_file_survives_each_failure(void)
{
    const char *path = scratch_write("a.ldg", "old", -1);
    int failures = 0;
    for (;; failures++) {
        g_autoptr(GError) error = NULL;
        calls_until_failure = failures;
        if (save(path, &error))
            break;
        assert_contains(error->message, "a.ldg: cannot be saved: No space left");
        assert_only_file(path, "old");
    }
    calls_until_failure = -1;
    g_assert_cmpint(failures, >=, 8);
    assert_only_file(path, "the new level");
}

static void notices_a_disk_that_changes_the_bytes(void)
{
    const char *path = scratch_write("a.ldg", "old", -1);
    disk_changes_bytes = true;
    g_assert_false(save(path, NULL));
    disk_changes_bytes = false;
    assert_only_file(path, "old");
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    g_assert_no_errno(stat(path, &status));
    return status.st_mode & 07777;
}

static void keeps_permissions(void)
{
    const char *path = scratch_path("a.ldg");
    umask(022);
    g_assert_true(save(path, NULL));
    g_assert_cmpuint(mode_of(path), ==, 0644);
    g_assert_no_errno(chmod(path, 0660));
    g_assert_true(save(path, NULL));
    g_assert_cmpuint(mode_of(path), ==, 0660);
}

static void leaves_a_read_only_file_alone(void)
{
    if (geteuid() == 0) {
        g_test_skip("root may write anything");
        return;
    }
    const char *path = scratch_write("a.ldg", "old", -1);
    g_assert_no_errno(chmod(path, 0444));
    g_assert_false(save(path, NULL));
    assert_only_file(path, "old");
}

static void saves_through_a_link(void)
{
    const char *real = scratch_path("real/a.ldg"), *link = scratch_path("link.ldg");
    g_assert_no_errno(symlink("real/a.ldg", link));
    for (int target_exists = 0; target_exists <= 1; target_exists++) {
        g_assert_true(save(link, NULL));
        g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
        assert_only_file(real, "the new level");
    }
}

static void neither_reads_nor_replaces_what_is_no_file(void)
{
    scratch_path("folder.ldg/inside");
    g_assert_no_errno(symlink("loop.ldg", scratch_path("loop.ldg")));
    g_assert_no_errno(mkfifo(scratch_path("pipe.ldg"), 0600));
    const char *const names[] = {"folder.ldg", "loop.ldg", "pipe.ldg", "absent/a.ldg"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(scratch_path("."), names[i], NULL);
        g_autoptr(GError) on_saving = NULL;
        g_autoptr(GError) on_reading = NULL;
        g_assert_false(save(path, &on_saving));
        g_assert_null(ldg_read_file(path, 1 << 20, &on_reading));
        g_assert_true(g_str_has_prefix(on_saving->message, path));
        g_assert_true(g_str_has_prefix(on_reading->message, path));
    }
}

static void reads_up_to_the_limit(void)
{
    const char *path = scratch_write("a.ldg", "", 0);
    g_assert_no_errno(truncate(path, 1 << 20));
    g_autoptr(GBytes) bytes = ldg_read_file(path, 1 << 20, NULL);
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, 1 << 20);

    g_assert_no_errno(truncate(path, (1 << 20) + 1));
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_read_file(path, 1 << 20, &error));
    assert_contains(error->message, "a.ldg: the file is larger than the limit of 1 MiB");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/files/the-old-file-survives-each-failure",
                    the_old_file_survives_each_failure);
    g_test_add_func("/base/files/notices-a-disk-that-changes-the-bytes",
                    notices_a_disk_that_changes_the_bytes);
    g_test_add_func("/base/files/keeps-permissions", keeps_permissions);
    g_test_add_func("/base/files/leaves-a-read-only-file-alone", leaves_a_read_only_file_alone);
    g_test_add_func("/base/files/saves-through-a-link", saves_through_a_link);
    g_test_add_func("/base/files/neither-reads-nor-replaces-what-is-no-file",
                    neither_reads_nor_replaces_what_is_no_file);
    g_test_add_func("/base/files/reads-up-to-the-limit", reads_up_to_the_limit);
    return g_test_run();
}
