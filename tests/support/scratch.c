#include "scratch.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

const char *scratch_path(const char *name)
{
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    return g_intern_string(path);
}

const char *scratch_write(const char *name, const void *data, gssize size)
{
    const char *path = scratch_path(name);
    g_unlink(path); /* GLib 2.74 would leave the end of a longer file */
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
