#include "arrange.h"

#include "item_geometry.h"
#include "mockup.h"

#include <math.h>

static void assert_pose(const LdgEdit *edit, LdgId id, double scale_x, double scale_y, int degrees)
{
    LdgTransform transform = mockup_item(edit, id)->transform;
    g_assert_cmpint(transform.scale_x, ==, lround(scale_x * LDG_SCALE_ONE));
    g_assert_cmpint(transform.scale_y, ==, lround(scale_y * LDG_SCALE_ONE));
    g_assert_cmpint(transform.rotation, ==, (int64_t)degrees * LDG_DEGREE);
}

static void scales_and_rotates_about_a_pivot(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 110, 0);
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 100, 10);
    LdgId area = mockup_add(edit, LDG_ITEM_MARKER, 100, 0);
    ldg_edit_item(edit, area)->marker->size = (LdgPoint){10, 100};
    LdgDisplacement motion = {{100 * LDG_PIXEL, 0}, 2, 3, 0, 90 * LDG_DEGREE, {0, LDG_PIXEL}};
    ldg_edit_transform(edit, MOCKUP_IDS(crate, guard, area), motion);
    mockup_assert_at(edit, crate, 100, 21);
    assert_pose(edit, crate, 2, 3, 90);
    mockup_assert_at(edit, guard, 70, 1);
    assert_pose(edit, guard, 1, 1, 0);
    g_assert_cmpint(mockup_item(edit, area)->marker->size.x, ==, 300);
    g_assert_cmpint(mockup_item(edit, area)->marker->size.y, ==, 20);
}

static void scales_a_turned_object_along_its_own_axes(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_rotate(edit, MOCKUP_IDS(crate), 30 * LDG_DEGREE);
    ldg_edit_transform(edit, MOCKUP_IDS(crate),
                       (LdgDisplacement){.scale_x = 2, .scale_y = 1, .axes = 30 * LDG_DEGREE});
    assert_pose(edit, crate, 2, 1, 30);
}

static void stretches_a_turned_polygon_exactly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 200; round++) {
        g_autoptr(LdgEdit) edit = mockup_begin("/level");
        LdgId id = mockup_add(edit, LDG_ITEM_POLYGON, 50, -20);
        ldg_edit_rotate(edit, MOCKUP_IDS(id), g_rand_int_range(random, -360000, 360000));
        g_autoptr(GArray) before = ldg_item_outline(ldg_edit_peek(edit), mockup_item(edit, id));
        double x = g_rand_double_range(random, -3, 3), y = g_rand_double_range(random, -3, 3);
        ldg_edit_transform(edit, MOCKUP_IDS(id), (LdgDisplacement){.scale_x = x, .scale_y = y});
        g_autoptr(GArray) after = ldg_item_outline(ldg_edit_peek(edit), mockup_item(edit, id));
        for (uint32_t i = 0; i < 3; i++) {
            LdgPoint was = g_array_index(before, LdgPoint, i),
                     is = g_array_index(after, LdgPoint, i);
            g_assert_cmpfloat_with_epsilon(is.x, was.x * x, 5);
            g_assert_cmpfloat_with_epsilon(is.y, was.y * y, 5);
        }
    }
}

static void flips_in_place_and_back(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId a = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0), b = mockup_add(edit, LDG_ITEM_OBJECT, 90, 7);
    ldg_edit_flip(edit, MOCKUP_IDS(a, b), LDG_AXIS_X);
    mockup_assert_at(edit, a, 90, 0);
    assert_pose(edit, a, -1, 1, 0);
    ldg_edit_rotate(edit, MOCKUP_IDS(b), 20 * LDG_DEGREE);
    ldg_edit_flip(edit, MOCKUP_IDS(b), LDG_AXIS_Y);
    assert_pose(edit, b, -1, -1, -20);
    ldg_edit_flip(edit, MOCKUP_IDS(b), LDG_AXIS_X);
    assert_pose(edit, b, 1, -1, 20);

    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 5, 6);
    ldg_edit_flip(edit, MOCKUP_IDS(guard), LDG_AXIS_Y);
    mockup_assert_at(edit, guard, 5, 6);
}

static void raises_past_the_next_item_that_overlaps(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId a = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    LdgId beside = mockup_add(edit, LDG_ITEM_OBJECT, 20, 0);
    LdgId over = mockup_add(edit, LDG_ITEM_OBJECT, -5, 0);
    LdgId far = mockup_add(edit, LDG_ITEM_OBJECT, 500, 0);
    ldg_edit_restack(edit, MOCKUP_IDS(a), LDG_RESTACK_RAISE);
    mockup_assert_order(edit, 0, MOCKUP_IDS(beside, over, a, far));
    ldg_edit_restack(edit, MOCKUP_IDS(a), LDG_RESTACK_RAISE);
    mockup_assert_order(edit, 0, MOCKUP_IDS(beside, over, a, far));
    ldg_edit_restack(edit, MOCKUP_IDS(a, far), LDG_RESTACK_LOWER);
    mockup_assert_order(edit, 0, MOCKUP_IDS(beside, a, far, over));
    ldg_edit_restack(edit, MOCKUP_IDS(far, beside), LDG_RESTACK_FRONT);
    mockup_assert_order(edit, 0, MOCKUP_IDS(a, over, beside, far));
    ldg_edit_restack(edit, MOCKUP_IDS(far), LDG_RESTACK_BACK);
    mockup_assert_order(edit, 0, MOCKUP_IDS(far, a, over, beside));
}

static void lines_up_a_group_as_one(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId first = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    LdgId a = mockup_add(edit, LDG_ITEM_OBJECT, 30, 50),
          b = mockup_add(edit, LDG_ITEM_OBJECT, 70, 60);
    LdgId last = mockup_add(edit, LDG_ITEM_OBJECT, 200, 20);
    ldg_edit_group(edit, MOCKUP_IDS(a, b));
    LdgIds all = MOCKUP_IDS(last, a, first, b);
    g_assert_cmpuint(ldg_document_count_units(ldg_edit_peek(edit), all, 9), ==, 3);
    ldg_edit_distribute(edit, all, LDG_AXIS_X);
    ldg_edit_align(edit, all, LDG_AXIS_Y, LDG_ALIGN_END);
    mockup_assert_at(edit, first, 0, 60);
    mockup_assert_at(edit, a, 80, 50);
    mockup_assert_at(edit, b, 120, 60);
    mockup_assert_at(edit, last, 200, 60);
}

static void widens_to_groups_across_layers(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId a = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0), b = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_move_items(edit, MOCKUP_IDS(b), (LdgLocation){1, 0});
    ldg_edit_group(edit, MOCKUP_IDS(a, b));
    g_autoptr(GArray) whole = ldg_document_widen_to_groups(mockup_step(&edit), MOCKUP_IDS(b));
    g_assert_cmpmem(whole->data, whole->len * sizeof(LdgId), MOCKUP_IDS(b, a).ids, 2 * sizeof a);
    ldg_edit_ungroup(edit, ldg_ids_of(whole));
    g_autoptr(GArray) alone = ldg_document_widen_to_groups(mockup_step(&edit), MOCKUP_IDS(b));
    g_assert_cmpuint(alone->len, ==, 1);
}

static void frees_what_was_locked_or_hidden(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId a = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0), b = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    ldg_edit_set_locked(edit, MOCKUP_IDS(a, b), true);
    ldg_edit_set_hidden(edit, MOCKUP_IDS(b), true);
    mockup_step(&edit);
    g_autoptr(GArray) unlocked = ldg_edit_unlock_all(edit);
    g_assert_cmpuint(unlocked->len, ==, 2);
    g_assert_true(!mockup_item(edit, b)->locked && mockup_item(edit, b)->hidden);
    g_autoptr(GArray) shown = ldg_edit_show_all(edit);
    g_assert_cmpuint(shown->len, ==, 1);
    g_assert_false(mockup_item(edit, b)->hidden);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arrange/scales-and-rotates-about-a-pivot", scales_and_rotates_about_a_pivot);
    g_test_add_func("/arrange/scales-a-turned-object-along-its-own-axes",
                    scales_a_turned_object_along_its_own_axes);
    g_test_add_func("/arrange/stretches-a-turned-polygon-exactly",
                    stretches_a_turned_polygon_exactly);
    g_test_add_func("/arrange/flips-in-place-and-back", flips_in_place_and_back);
    g_test_add_func("/arrange/raises-past-the-next-item-that-overlaps",
                    raises_past_the_next_item_that_overlaps);
    g_test_add_func("/arrange/lines-up-a-group-as-one", lines_up_a_group_as_one);
    g_test_add_func("/arrange/widens-to-groups-across-layers", widens_to_groups_across_layers);
    g_test_add_func("/arrange/frees-what-was-locked-or-hidden", frees_what_was_locked_or_hidden);
    return g_test_run();
}
