#define _XOPEN_SOURCE 700

#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks, and hides the MIME types that GdkPixbuf
 * tells formats apart by. */
static char *root;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static void remove_root(G_GNUC_UNUSED void *data)
{
    g_assert_no_errno(nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
    g_clear_pointer(&root, g_free);
}

const char *scratch_path(const char *name)
{
    if (!root) {
        g_autofree char *made = g_dir_make_tmp("ledgework-test-XXXXXX", NULL);
        root = realpath(made, NULL);
        g_assert_nonnull(root);
        g_test_queue_destroy(remove_root, NULL);
    }
    char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_test_queue_free(path);
    return path;
}

const char *scratch_write(const char *name, const void *data, gssize size)
{
    const char *path = scratch_path(name);
    remove(path); /* GLib 2.74 would leave the end of a longer file */
    g_assert_true(g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    return path;
}

char *read_whole(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

Outcome *run_ledgework(const char *argument, ...)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder,
                       g_test_get_filename(G_TEST_BUILT, "..", "src", "cli", "ledgework", NULL));
    va_list arguments;
    va_start(arguments, argument);
    for (; argument; argument = va_arg(arguments, const char *))
        g_strv_builder_add(builder, argument);
    va_end(arguments);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    Outcome *outcome = g_new0(Outcome, 1);
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome->out,
                               &outcome->err, &status, NULL));
    g_assert_true(WIFEXITED(status));
    outcome->status = WEXITSTATUS(status);
    return outcome;
}
