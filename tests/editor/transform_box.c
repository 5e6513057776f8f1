#include "transform_box.h"

static const LdgTransformBox wide = {{100, 50}, {40, 20}, 0};
static const LdgArea canvas = {0, 0, 800, 600};

static void assert_vector(LdgVector found, double x, double y)
{
    g_assert_cmpfloat_with_epsilon(found.x, x, 1e-4);
    g_assert_cmpfloat_with_epsilon(found.y, y, 1e-4);
}

static void stretches_from_the_far_corner_or_the_middle(void)
{
    LdgVector place = {220, 90};
    LdgStretch stretch = ldg_transform_box_stretch(wide, (LdgGrip){1, 1}, place, false, false);
    assert_vector(stretch.pivot, 60, 30);
    assert_vector(stretch.factors, 2, 1.5);
    assert_vector(stretch.result.middle, 140, 60);

    stretch = ldg_transform_box_stretch(wide, (LdgGrip){1, 1}, place, true, true);
    assert_vector(stretch.pivot, 100, 50);
    assert_vector(stretch.factors, 3, 3);
}

static void flips_through_zero_and_never_closes(void)
{
    LdgGrip right = {1, 0};
    assert_vector(ldg_transform_box_stretch(wide, right, (LdgVector){20, 0}, true, false).factors,
                  -0.5, 0.5);
    LdgStretch closed = ldg_transform_box_stretch(wide, right, (LdgVector){60, 0}, false, false);
    g_assert_cmpfloat(closed.result.half.x, >, 0.1);
}

static void stretches_a_rotated_box_along_its_own_axes(void)
{
    const LdgPoint corners[] = {{80000, 10000}, {120000, 90000}};
    LdgTransformBox box = ldg_transform_box_around(corners, 2, 90 * LDG_DEGREE);
    assert_vector(box.half, 40, 20);
    LdgGrip grip = ldg_transform_box_find_grip(box, (LdgVector){105, 91});
    g_assert_cmpstr(ldg_transform_box_get_cursor(box, grip), ==, "ns-resize");
    LdgStretch stretch = ldg_transform_box_stretch(box, grip, (LdgVector){0, 170}, false, false);
    assert_vector(stretch.factors, 2, 1);
    assert_vector(stretch.pivot, 100, 10);
}

static void leaves_room_to_take_a_tiny_selection(void)
{
    LdgTransformBox shown = ldg_transform_box_show(wide, (LdgView){{0, 0}, 0.01});
    LdgGrip grip = ldg_transform_box_find_grip(shown, (LdgVector){3, 3});
    g_assert_true(grip.x == 0 && grip.y == 0);
    LdgVector corner = ldg_transform_box_place_grip(shown, (LdgGrip){-1, 1}, canvas);
    grip = ldg_transform_box_find_grip(shown, corner);
    g_assert_true(grip.x == -1 && grip.y == 1);
}

static void keeps_handles_of_a_huge_selection_in_view(void)
{
    LdgVector root;
    LdgTransformBox shown = {{500000, 300100}, {900000, 300000}, 0};
    assert_vector(ldg_transform_box_place_grip(shown, (LdgGrip){0, -1}, canvas), 400, 100);
    g_assert_true(ldg_area_holds(canvas, ldg_transform_box_place_knob(shown, canvas, &root)));
    shown.middle.y = 0;
    g_assert_true(ldg_area_holds(canvas, ldg_transform_box_place_knob(shown, canvas, &root)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/transform-box/stretches-from-the-far-corner-or-the-middle",
                    stretches_from_the_far_corner_or_the_middle);
    g_test_add_func("/editor/transform-box/flips-through-zero-and-never-closes",
                    flips_through_zero_and_never_closes);
    g_test_add_func("/editor/transform-box/stretches-a-rotated-box-along-its-own-axes",
                    stretches_a_rotated_box_along_its_own_axes);
    g_test_add_func("/editor/transform-box/leaves-room-to-take-a-tiny-selection",
                    leaves_room_to_take_a_tiny_selection);
    g_test_add_func("/editor/transform-box/keeps-handles-of-a-huge-selection-in-view",
                    keeps_handles_of_a_huge_selection_in_view);
    return g_test_run();
}
