#include "paths.h"
#include "scratch.h"

#include <gio/gio.h>

static void rebases_to_the_same_file(void)
{
    static const char *const cases[][4] = {
        {"art/a.png", "/g/levels", "/g", "levels/art/a.png"},
        {"art/a.png", "/g", "/g/out/deep", "../../art/a.png"},
        {"../art/./a.png", "/g/levels", "/g/art", "a.png"},
        {"a.png", "/g/level", "/g/levels", "../level/a.png"},
        {"a.png", "/g/levels", "/g/level", "../levels/a.png"},
        {"a.png", "/g", "/", "g/a.png"},
        {"a.png", "/", "/g", "../a.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = ldg_path_rebase(cases[i][0], cases[i][1], cases[i][2]);
        g_assert_cmpstr(path, ==, cases[i][3]);
    }
}

static void finds_the_folder_behind_a_link(void)
{
    g_autofree char *real = ldg_path_dup_folder(scratch_path("deep/real/a.ldg"));
    g_autoptr(GFile) link = g_file_new_for_path(scratch_path("link"));
    g_assert_true(g_file_make_symbolic_link(link, "deep/real", NULL, NULL));
    g_autofree char *linked = ldg_path_dup_folder(scratch_path("link/a.ldg"));
    g_assert_cmpstr(linked, ==, real);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/paths/rebases-to-the-same-file", rebases_to_the_same_file);
    g_test_add_func("/base/paths/finds-the-folder-behind-a-link", finds_the_folder_behind_a_link);
    return g_test_run();
}
