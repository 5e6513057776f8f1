#include "drawn.h"
#include "scratch.h"

#include <glib/gstdio.h>
#include <sys/xattr.h>

#define FLOOR "{'type': 'polygon', 'points': [[-200, 0], [200, 0], [200, 40], [-200, 40]]}"

static const char *write_yard(void)
{
    g_autofree char *text = level_text(
        "'kinds': {'guard': {'paths': true}, 'cook': {}, 'ghost': {}}, 'layers': [{'items': [" FLOOR
        ", {'type': 'character', 'name': 'ada', 'kind': 'guard', 'position': [0, 0]},"
        "{'type': 'character', 'name': 'bo', 'kind': 'cook', 'position': [90, 0], 'patrol': false}"
        "]}]");
    return scratch_write("levels/yard.ldg.json", text, -1);
}

static const char *write_stale_yard(void)
{
    const char *path = write_yard();
    outcome_free(run_ledgework("patrol", path, NULL));
    g_autofree char *text = read_whole(path);
    g_autoptr(GString) narrowed = g_string_new(text);
    g_assert_cmpuint(g_string_replace(narrowed, "[-200, 0]", "[-20, 0]", 0), ==, 1);
    return scratch_write("levels/yard.ldg.json", narrowed->str, -1);
}

static void says_what_it_wrote(void)
{
    g_autoptr(Outcome) outcome = run_ledgework("export", write_yard(), scratch_path("game"), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->out, "game: yard.ldg, ");
    assert_contains(outcome->out, "paths for chasing: guard\n");
    assert_contains(outcome->err, "warning: \"ada\" should patrol but has no lap");
    g_autoptr(Outcome) all =
        run_ledgework("export", write_yard(), scratch_path("game"), "--paths", NULL);
    assert_contains(all->out, "paths for chasing: guard, cook\n");
}

static void refuses_a_stale_patrol_unless_forced(void)
{
    const char *level = write_stale_yard(), *folder = scratch_path("game");
    g_autoptr(Outcome) refused = run_ledgework("export", level, folder, NULL);
    g_assert_cmpint(refused->status, ==, 1);
    assert_contains(refused->err, "yard.ldg.json: the patrol of \"ada\" is stale");
    assert_contains(refused->err, "ledgework patrol");
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));

    g_autoptr(Outcome) forced = run_ledgework("export", level, folder, "--force", NULL);
    g_assert_cmpint(forced->status, ==, 0);
    assert_contains(forced->err, "warning: the patrol of \"ada\" is stale");
    g_assert_true(g_file_test(scratch_path("game/yard.ldg"), G_FILE_TEST_EXISTS));
}

static int export_to(const char *level, const char *folder, const char *option)
{
    g_autoptr(Outcome) outcome =
        run_ledgework("export", scratch_path(level), scratch_path(folder), option, NULL);
    if (outcome->status != 0)
        assert_contains(outcome->err, "yard.ldg: this is the export of another level, /");
    return outcome->status;
}

static void keeps_the_export_of_another_level_with_that_name(void)
{
    if (setxattr(write_yard(), "user.test", "", 0, 0) != 0) {
        g_test_skip("the file system has no extended attributes");
        return;
    }
    g_autofree char *empty = level_text("'layers': []");
    const char *other = scratch_write("é 100%/yard.ldg.json", empty, -1);
    g_assert_cmpint(export_to("levels/yard.ldg.json", "game", NULL), ==, 0);
    g_assert_cmpint(export_to("é 100%/yard.ldg.json", "game", NULL), ==, 2);
    g_autoptr(Outcome) kept = run_ledgework("info", scratch_path("game/yard.ldg"), NULL);
    assert_contains(kept->out, "ada");

    outcome_free(run_ledgework("convert", write_yard(), scratch_path("levels/yard.ldg"), NULL));
    g_assert_cmpint(export_to("levels/yard.ldg", "game", NULL), ==, 0);
    g_assert_cmpint(export_to("é 100%/yard.ldg.json", "game", "--force"), ==, 0);
    g_assert_cmpint(export_to("levels/yard.ldg", "game", NULL), ==, 2);
    g_assert_no_errno(g_remove(other));
    g_assert_cmpint(export_to("levels/yard.ldg", "game", NULL), ==, 0);
}

static void convert_picks_a_writer_by_the_ending(void)
{
    static const char *const cases[][3] = {
        {"a.json", NULL, "ledgework"}, {"a.TMJ", NULL, "tilesets"},         {"a.tmx", NULL, "<map"},
        {"a.tscn", NULL, "format=3"},  {"a.tscn", "--godot=3", "format=2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *out = scratch_path(cases[i][0]);
        g_autoptr(Outcome) outcome = run_ledgework("convert", write_yard(), out, cases[i][1], NULL);
        g_assert_cmpint(outcome->status, ==, 0);
        g_autofree char *text = read_whole(out);
        assert_contains(text, cases[i][2]);
    }
}

static void explains_bad_usage(void)
{
    static const char *const cases[][4] = {
        {"export", "game", "--format=unity", "they are ldg, json, tmj, tmx, godot3, godot4"},
        {"export", "levels", NULL, "the level's own folder"},
        {"export", "a.tmx", NULL, "give a folder and --format"},
        {"convert", "a.tscn", "--godot=5", "--godot takes 3 or 4"},
        {"convert", "a.tmx", "--godot=3", "must end in .tscn"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome =
            run_ledgework(cases[i][0], write_yard(), scratch_path(cases[i][1]), cases[i][2], NULL);
        g_assert_cmpint(outcome->status, ==, 2);
        assert_contains(outcome->err, cases[i][3]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/export/says-what-it-wrote", says_what_it_wrote);
    g_test_add_func("/cli/export/refuses-a-stale-patrol-unless-forced",
                    refuses_a_stale_patrol_unless_forced);
    g_test_add_func("/cli/export/convert-picks-a-writer-by-the-ending",
                    convert_picks_a_writer_by_the_ending);
    g_test_add_func("/cli/export/keeps-the-export-of-another-level-with-that-name",
                    keeps_the_export_of_another_level_with_that_name);
    g_test_add_func("/cli/export/explains-bad-usage", explains_bad_usage);
    return g_test_run();
}
