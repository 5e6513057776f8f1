/* The shared list of strokes, against a plain array. */
#include "strokes.h"

#include "fixed.h"

static void assert_same(const LdgStrokes *list, const GArray *xs, LdgBox box)
{
    g_assert_cmpuint(ldg_strokes_count(list), ==, xs->len);
    g_assert_cmpuint(ldg_strokes_summary(list).point_count, ==, xs->len);
    g_autoptr(GArray) found = ldg_strokes_find(list, box);
    guint hits = 0;
    for (guint i = 0; i < xs->len; i++) {
        LdgFixed x = g_array_index(xs, LdgFixed, i);
        g_assert_cmpint(ldg_strokes_get(list, i)->points[0].x, ==, x);
        if (x + 5 >= box.left && x - 5 <= box.right)
            g_assert_cmpuint(g_array_index(found, uint32_t, hits++), ==, i);
    }
    g_assert_cmpuint(found->len, ==, hits);
}

static void test_changes_like_an_array(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) xs = g_array_new(false, false, sizeof(LdgFixed));
    g_autoptr(LdgStrokes) list = NULL;
    for (int step = 0; step < 900 || xs->len; step++) {
        g_autoptr(LdgStrokes) before = ldg_strokes_ref(list);
        LdgPoint point = {g_rand_int_range(random, 0, 1000), 0};
        bool adds = step < 900 && (!xs->len || g_rand_int_range(random, 0, 3));
        guint at = (guint)g_rand_int_range(random, 0, (int)xs->len + adds);
        if (adds) {
            ldg_strokes_insert(&list, at, &(LdgStroke){0, 5, &point, 1, false});
            g_array_insert_val(xs, at, point.x);
        } else {
            ldg_strokes_remove(&list, at);
            g_array_remove_index(xs, at);
        }
        assert_same(list, xs, (LdgBox){point.x, 0, point.x + 50, 0});

        g_autoptr(GPtrArray) gone = g_ptr_array_new(), come = g_ptr_array_new();
        ldg_strokes_compare(before, list, gone, come);
        g_assert_cmpuint(gone->len, ==, !adds);
        g_assert_cmpuint(come->len, ==, adds);
        g_assert_true((adds ? come : gone)->pdata[0] == ldg_strokes_get(adds ? list : before, at));
    }
    g_assert_null(list);
}

static bool count_call(const LdgStroke *stroke, void *calls)
{
    ++*(int *)calls;
    return stroke->radius > 0;
}

static void test_checks_only_what_is_new(void)
{
    LdgPoint point = {0, 0};
    LdgStroke strokes[100];
    for (uint32_t i = 0; i < G_N_ELEMENTS(strokes); i++)
        strokes[i] = (LdgStroke){i, 5, &point, 1, false};
    g_autoptr(LdgStrokes) list = ldg_strokes_new(strokes, G_N_ELEMENTS(strokes));
    g_assert_cmpuint(ldg_strokes_summary(list).top_receiver, ==, 99);
    int calls = 0;
    g_assert_true(ldg_strokes_check(list, count_call, &calls));
    g_assert_cmpint(calls, ==, 100);
    ldg_strokes_set(&list, 40, &(LdgStroke){0, -1, &point, 1, false});
    g_assert_false(ldg_strokes_check(list, count_call, &calls));
    g_assert_false(ldg_strokes_check(list, count_call, &calls));
    g_assert_cmpint(calls, ==, 102);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/strokes/changes-like-an-array", test_changes_like_an_array);
    g_test_add_func("/level/strokes/checks-only-what-is-new", test_checks_only_what_is_new);
    return g_test_run();
}
