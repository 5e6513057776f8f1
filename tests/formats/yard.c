#include "yard.h"

static const char *copy_from_yard(const char *name)
{
    g_autofree char *text =
        read_whole(g_test_get_filename(G_TEST_DIST, "formats", "yard", name, NULL));
    return scratch_write(name, text, -1);
}

static void copy_pictures(void)
{
    copy_from_yard("quarters.svg");
    copy_from_yard("fringe.svg");
}

const char *write_yard(void)
{
    copy_pictures();
    const char *level = copy_from_yard("yard.ldg.json");
    g_autoptr(Outcome) outcome = run_ledgework("patrol", level, NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    return level;
}

const char *write_works(void)
{
    copy_pictures();
    return copy_from_yard("works.ldg.json");
}

const char *write_beside_yard(const char *members)
{
    g_autofree char *text = level_text(members);
    copy_pictures();
    return scratch_write("level.ldg.json", text, -1);
}

const char *convert_to(const char *level, const char *name, const char *option)
{
    const char *path = scratch_path(name);
    g_autoptr(Outcome) outcome = run_ledgework("convert", level, path, option, NULL);
    if (outcome->status != 0)
        g_error("%s", outcome->err);
    return path;
}

bool has_peer(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    if (!path)
        g_test_skip_printf("%s is not installed", program);
    return path != NULL;
}

Outcome *run_peer(const char *const *argv)
{
    g_autofree char *home = g_path_get_dirname(scratch_path("home/file"));
    g_auto(GStrv) environment = g_environ_setenv(NULL, "QT_QPA_PLATFORM", "offscreen", TRUE);
    environment = g_environ_setenv(environment, "HOME", home, TRUE);
    environment = g_environ_setenv(environment, "XDG_RUNTIME_DIR", home, TRUE);
    environment = g_environ_setenv(environment, "LC_ALL", "C.UTF-8", TRUE);
    environment = g_environ_setenv(environment, "LANG", "en_US", TRUE); /* Godot complains of C */
    Outcome *outcome = g_new0(Outcome, 1);
    g_assert_true(g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &outcome->out, &outcome->err, &outcome->status, NULL));
    if (outcome->status != 0)
        g_error("%s failed: %s%s", argv[0], outcome->out, outcome->err);
    return outcome;
}
