#include "file_names.h"

static void test_gives_a_name_the_ending_of_a_form(void)
{
    const char *const names[] = {"a/v1.2", "a/v1.2.PMS", "a/v1.2.ldg", "a/v1.2.ldg.json",
                                 "a/v1.2.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *binary = ldg_path_in_form(names[i], LDG_FORM_BINARY);
        g_autofree char *text = ldg_path_in_form(names[i], LDG_FORM_TEXT);
        g_assert_cmpstr(binary, ==, "a/v1.2.ldg");
        g_assert_cmpstr(text, ==, "a/v1.2.ldg.json");
    }
}

static void test_shortens_the_home_folder(void)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), "game", "keep.ldg", NULL);
    g_autofree char *inside = ldg_describe_folder(path);
    g_autofree char *outside = ldg_describe_folder("/srv/game/keep.ldg");
    g_assert_cmpstr(inside, ==, "~/game");
    g_assert_cmpstr(outside, ==, "/srv/game");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/file-names/gives-a-name-the-ending-of-a-form",
                    test_gives_a_name_the_ending_of_a_form);
    g_test_add_func("/editor/file-names/shortens-the-home-folder", test_shortens_the_home_folder);
    return g_test_run();
}
