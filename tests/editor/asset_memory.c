#include "asset_memory.h"

#include "scratch.h"

#include <glib/gstdio.h>

static char *memory_path;

static char *make_folder(const char *name)
{
    char *path = g_strdup(scratch_path(name));
    g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
    return path;
}

static void assert_folder(const char *level, const char *expected)
{
    g_autofree char *folder = ldg_recall_asset_folder(level);
    g_assert_cmpstr(folder, ==, expected);
}

static void test_keeps_a_folder_for_each_level(void)
{
    g_remove(memory_path);
    g_autofree char *odd = make_folder("[a]=b\n\xff"), *plain = make_folder("art");
    assert_folder(NULL, NULL);
    ldg_remember_asset_folder("/[1] =\xfe.ldg", odd);
    ldg_remember_asset_folder("/2.ldg", plain);
    assert_folder("/[1] =\xfe.ldg", odd);
    assert_folder("/3.ldg", NULL);
    assert_folder(NULL, plain);
    g_rmdir(plain);
    assert_folder("/2.ldg", NULL);
}

static void test_forgets_the_oldest_cutting(void)
{
    g_remove(memory_path);
    for (int i = 0; i <= LDG_MAX_REMEMBERED; i++) {
        g_autofree char *sheet = g_strdup_printf("/%d.png", i);
        ldg_remember_cutting(sheet, (LdgCutting){.grid = {8, 8, 0, 0}});
        if (i == 1)
            ldg_remember_cutting("/0.png", (LdgCutting){true, {16, 24, 1, 2}, 3});
    }
    LdgCutting cutting;
    g_assert_false(ldg_recall_cutting("/1.png", &cutting));
    g_assert_true(ldg_recall_cutting("/0.png", &cutting));
    g_assert_true(cutting.by_grid);
    g_assert_cmpmem(&cutting.grid, sizeof cutting.grid, (&(LdgSheetGrid){16, 24, 1, 2}),
                    sizeof(LdgSheetGrid));
    g_assert_cmpint(cutting.gap, ==, 3);
}

static void test_passes_over_damage(void)
{
    g_remove(memory_path);
    ldg_remember_cutting("/a", (LdgCutting){0});
    g_assert_true(g_file_set_contents(
        memory_path, "[Cuttings]\n/a=1;0;-5;0;0;0\n/b=1;2\n/c=x\n[Folders]\nlast=%zz\n", -1, NULL));
    LdgCutting cutting;
    g_assert_true(ldg_recall_cutting("/a", &cutting));
    g_assert_cmpint(cutting.grid.width, ==, 1);
    g_assert_cmpint(cutting.grid.height, ==, 1);
    g_assert_false(ldg_recall_cutting("/b", &cutting));
    g_assert_false(ldg_recall_cutting("/c", &cutting));
    assert_folder(NULL, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *state = g_dir_make_tmp(NULL, NULL);
    g_autofree char *folder = g_build_filename(state, "ledgework", NULL);
    g_setenv("XDG_STATE_HOME", state, TRUE);
    memory_path = g_build_filename(folder, "assets.ini", NULL);
    g_test_add_func("/editor/asset-memory/keeps-a-folder-for-each-level",
                    test_keeps_a_folder_for_each_level);
    g_test_add_func("/editor/asset-memory/forgets-the-oldest-cutting",
                    test_forgets_the_oldest_cutting);
    g_test_add_func("/editor/asset-memory/passes-over-damage", test_passes_over_damage);
    int status = g_test_run();
    g_remove(memory_path);
    g_rmdir(folder);
    g_rmdir(state);
    g_free(memory_path);
    return status;
}
