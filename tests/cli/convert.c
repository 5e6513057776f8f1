#include "scratch.h"

static const char level[] = "{\"format\": \"ledgework-level\", \"version\": 1, \"models\": "
                            "{\"crate\": {\"size\": [8, 8], \"image\": \"crate.png\"}}}";

static void goes_by_the_endings_and_says_nothing(void)
{
    scratch_write("crate.png", "", 0);
    const char *paths[] = {scratch_write("a.ldg.json", level, -1), scratch_path("out/b.LDG"),
                           scratch_path("mein Level ü.ldg.json")};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Outcome) outcome = run_ledgework("convert", paths[i], paths[i + 1], NULL);
        g_assert_cmpint(outcome->status, ==, 0);
        g_assert_cmpstr(outcome->out, ==, "");
        g_assert_cmpstr(outcome->err, ==, "");
    }
    g_autofree char *text = read_whole(paths[2]);
    assert_contains(text, "\"crate\": {\"size\": [8, 8], \"image\": \"crate.png\"}");
}

static void a_missing_picture_is_only_a_warning(void)
{
    g_autoptr(Outcome) outcome = run_ledgework("convert", scratch_write("a.ldg.json", level, -1),
                                               scratch_path("b.ldg"), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->err, "a.ldg.json: warning: ");
    assert_contains(outcome->err, "crate.png");
    g_assert_true(g_file_test(scratch_path("b.ldg"), G_FILE_TEST_EXISTS));
}

static void a_failure_names_the_file_and_leaves_the_output(void)
{
    static const char *const cases[][3] = {
        {"absent.ldg", "b.ldg", "absent.ldg: cannot be read"},
        {"bad.ldg.json", "b.ldg", "bad.ldg.json:1:2: "},
        {"a.txt", "b.ldg", "a.txt: the name does not have a level's ending"},
        {"a.ldg.json", "b.pms", "b.pms: a level's name has to end in .ldg"},
    };
    scratch_write("a.ldg.json", level, -1);
    scratch_write("bad.ldg.json", "{", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *out = scratch_write(cases[i][1], "old", -1);
        g_autoptr(Outcome) outcome = run_ledgework("convert", scratch_path(cases[i][0]), out, NULL);
        g_assert_cmpint(outcome->status, ==, 2);
        assert_contains(outcome->err, cases[i][2]);
        g_autofree char *text = read_whole(out);
        g_assert_cmpstr(text, ==, "old");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/convert/goes-by-the-endings-and-says-nothing",
                    goes_by_the_endings_and_says_nothing);
    g_test_add_func("/cli/convert/a-missing-picture-is-only-a-warning",
                    a_missing_picture_is_only_a_warning);
    g_test_add_func("/cli/convert/a-failure-names-the-file-and-leaves-the-output",
                    a_failure_names_the_file_and_leaves_the_output);
    return g_test_run();
}
