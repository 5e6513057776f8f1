#include "confined_path.h"

#include <glib.h>

static void test_inside(void)
{
    static const char *const paths[] = {"",
                                        "a.png",
                                        "art/a.png",
                                        "./a.png",
                                        "art//a.png",
                                        "art/./a.png",
                                        ".hidden",
                                        "..a",
                                        "a..",
                                        "a..b/c",
                                        "H\xc3\xb6hle 1.png",
                                        "console.png",
                                        "auxiliary/nully.png",
                                        "com.png",
                                        "com10.png",
                                        "lpt",
                                        "art/icon.png",
                                        "my con.png",
                                        "a.con",
                                        "com\xc2\xb5"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (!ldg_path_is_confined(paths[i]))
            g_error("refuses \"%s\"", paths[i]);
}

static void test_outside(void)
{
    static const char *const paths[] = {"..",
                                        "../a.png",
                                        "art/../../a.png",
                                        "art/../a.png",
                                        "art/..",
                                        ".. /a.png",
                                        ".../a.png",
                                        "/",
                                        "/a.png",
                                        "//host/share/a.png",
                                        "..\\a.png",
                                        "art\\a.png",
                                        "\\\\?\\C:\\a.png",
                                        "C:/a.png",
                                        "C:a.png",
                                        "a.png:stream",
                                        "res://a.png",
                                        "a\n.png",
                                        "con",
                                        "NUL.png",
                                        "art/Aux.tar.gz",
                                        "prn/a.png",
                                        "nul .png",
                                        "COM1",
                                        "lpt9.png",
                                        "com\xc2\xb9.png",
                                        "conin$",
                                        "CONOUT$.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (ldg_path_is_confined(paths[i]))
            g_error("accepts \"%s\"", paths[i]);
}

static void test_agrees_with_joining(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char path[10] = "";
        for (int i = g_rand_int_range(random, 0, sizeof path); i-- > 0;)
            path[i] = "../a "[g_rand_int_range(random, 0, 5)];
        g_autofree char *joined = g_canonicalize_filename(path, "/game/level");
        if (!ldg_path_is_confined(path))
            continue;
        accepted++;
        g_assert_true(g_str_equal(joined, "/game/level") ||
                      g_str_has_prefix(joined, "/game/level/"));
    }
    g_assert_cmpint(accepted, >, 5000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/core/confined-path/accepts-what-stays-inside", test_inside);
    g_test_add_func("/core/confined-path/refuses-each-way-out", test_outside);
    g_test_add_func("/core/confined-path/agrees-with-joining-paths", test_agrees_with_joining);
    return g_test_run();
}
