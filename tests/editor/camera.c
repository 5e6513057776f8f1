#include "camera.h"

#include "fixed.h"
#include "picking.h"

#include <glib.h>
#include <math.h>

#define TRIALS 500

static LdgCamera random_camera(GRand *random)
{
    return (LdgCamera){
        .middle = {g_rand_double_range(random, -1e5, 1e5), g_rand_double_range(random, -1e5, 1e5)},
        .zoom = exp2(g_rand_double_range(random, -6, 5)),
        .size = {g_rand_int_range(random, 200, 2000), g_rand_int_range(random, 200, 1200)},
        .density = g_rand_int_range(random, 1, 4),
    };
}

static LdgBox random_box(GRand *random)
{
    LdgPoint corners[2];
    for (int i = 0; i < 2; i++)
        corners[i] = (LdgPoint){g_rand_int_range(random, -20000, 20000) * LDG_PIXEL,
                                g_rand_int_range(random, -20000, 20000) * LDG_PIXEL};
    return ldg_box_between(corners[0], corners[1]);
}

static void assert_shows(LdgCamera camera, LdgBox box)
{
    LdgArea area = ldg_view_from_box(ldg_camera_view(camera), box);
    g_assert_cmpfloat(area.left, >, 0);
    g_assert_cmpfloat(area.top, >, 0);
    g_assert_cmpfloat(area.right, <, camera.size.x);
    g_assert_cmpfloat(area.bottom, <, camera.size.y);
}

static void test_zooming_keeps_the_place_under_the_pointer(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < TRIALS; i++) {
        LdgCamera from = random_camera(random);
        LdgVector point = {g_rand_double(random) * from.size.x,
                           g_rand_double(random) * from.size.y};
        LdgVector offset = {point.x - from.size.x / 2, point.y - from.size.y / 2};
        LdgVector place = {from.middle.x + offset.x / from.zoom,
                           from.middle.y + offset.y / from.zoom};
        LdgCamera to = ldg_camera_zoom_about(from, exp2(g_rand_double_range(random, -6, 8)), point);
        g_assert_cmpfloat(to.zoom, <=, LDG_MAX_ZOOM);
        for (int step = 0; step <= 4; step++) {
            LdgView view = ldg_camera_view(ldg_camera_between(from, to, step / 4.0));
            g_assert_cmpfloat_with_epsilon(ldg_view_from_world(view, place).x, point.x, 0.51);
            g_assert_cmpfloat_with_epsilon(ldg_view_from_world(view, place).y, point.y, 0.51);
        }
    }
}

static void test_pans_by_whole_pixels_of_the_screen(void)
{
    LdgCamera camera = {.zoom = 2, .size = {100, 100}, .density = 2};
    LdgView view = ldg_camera_view(ldg_camera_pan(camera, (LdgVector){10.6, -3.1}));
    g_assert_cmpfloat(ldg_view_from_world(view, (LdgVector){0, 0}).x, ==, 60.5);
    g_assert_cmpfloat(ldg_view_from_world(view, (LdgVector){0, 0}).y, ==, 47);
}

static void test_stays_in_the_world(void)
{
    LdgCamera camera = {.zoom = 1, .size = {100, 100}, .density = 1};
    camera = ldg_camera_pan(camera, (LdgVector){1e12, -1e12});
    g_assert_cmpfloat(camera.middle.x, ==, -1e6);
    g_assert_cmpfloat(camera.middle.y, ==, 1e6);
}

static void test_steps_to_round_zooms(void)
{
    const double cases[][3] = {
        {1, 0.75, 1.5}, {0.5, 0.375, 0.75}, {0.6, 0.5, 0.75}, {0.99, 0.75, 1.5}, {32, 24, 32},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgCamera camera = {.zoom = cases[i][0]};
        g_assert_cmpfloat(ldg_camera_next_zoom(camera, -1), ==, cases[i][1]);
        g_assert_cmpfloat(ldg_camera_next_zoom(camera, 1), ==, cases[i][2]);
    }
}

static void test_fits_any_level(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    LdgCamera camera = {.size = {800, 600}, .density = 1};
    LdgBox world = {-LDG_WORLD_EXTENT, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, LDG_WORLD_EXTENT};
    const LdgBox boxes[] = {world, {5, 5, 5, 5}, random_box(random)};
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++)
        assert_shows(ldg_camera_fit(camera, boxes[i]), boxes[i]);
    g_assert_cmpfloat(ldg_camera_fit(camera, LDG_EMPTY_BOX).zoom, ==, 1);
}

static void test_reveals_with_the_least_change(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < TRIALS; i++) {
        LdgCamera from = random_camera(random);
        LdgBox box = random_box(random);
        LdgCamera to = ldg_camera_reveal(from, box);
        assert_shows(to, box);
        g_assert_cmpfloat(to.zoom, <=, from.zoom);
        to.zoom /= 2;
        g_assert_true(ldg_camera_equal(ldg_camera_reveal(to, box), to));
    }
}

static void assert_near(LdgVector a, LdgVector b, double slack)
{
    g_assert_cmpfloat(hypot(a.x - b.x, a.y - b.y), <=, slack);
}

static void test_a_pinch_keeps_the_place_between_the_fingers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < TRIALS; i++) {
        LdgCamera before = random_camera(random);
        LdgVector from = random_camera(random).size, to = random_camera(random).size;
        double scale = g_rand_double_range(random, 0.5, 2);
        LdgCamera after = ldg_camera_pinch(before, from, to, scale);
        g_assert_cmpfloat(after.zoom, ==, MIN(before.zoom * scale, LDG_MAX_ZOOM));
        LdgVector place = ldg_view_to_world(ldg_camera_view(before), from);
        assert_near(ldg_view_from_world(ldg_camera_view(after), place), to, 3);
    }
}

static void test_fingers_pan_and_a_wheel_zooms(void)
{
    static const struct {
        LdgScroll scroll; /* with the pointer at the top left */
        LdgVector middle;
        double zoom;
    } cases[] = {
        {{.amount = {10, -30}}, {5, -15}, 2},
        {{.amount = {0, 0.5}, .in_notches = true}, {0, 12}, 2},
        {{.amount = {0, -3 * 48}, .control = true}, {-50, -25}, 4},
        {{.amount = {0, -3}, .in_notches = true, .is_wheel = true}, {-50, -25}, 4},
        {{.amount = {0, 1}, .in_notches = true, .is_wheel = true, .shift = true}, {24, 0}, 2},
        {{.amount = {-1, 0}, .in_notches = true, .is_wheel = true}, {-24, 0}, 2},
    };
    const LdgCamera before = {.zoom = 2, .size = {400, 200}, .density = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgCamera after = ldg_camera_scroll(before, cases[i].scroll);
        assert_near(after.middle, cases[i].middle, 1e-9);
        g_assert_cmpfloat_with_epsilon(after.zoom, cases[i].zoom, 1e-9);
    }
}

static void test_a_wheel_comes_back_to_exactly_100_percent(void)
{
    LdgCamera camera = {.zoom = 1, .size = {400, 200}, .density = 1};
    for (int i = 0; i < 14; i++)
        camera = ldg_camera_scroll(
            camera,
            (LdgScroll){.amount = {0, i < 7 ? 1 : -1}, .in_notches = true, .is_wheel = true});
    g_assert_cmpfloat(camera.zoom, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/camera/zooming-keeps-the-place-under-the-pointer",
                    test_zooming_keeps_the_place_under_the_pointer);
    g_test_add_func("/editor/camera/pans-by-whole-pixels-of-the-screen",
                    test_pans_by_whole_pixels_of_the_screen);
    g_test_add_func("/editor/camera/stays-in-the-world", test_stays_in_the_world);
    g_test_add_func("/editor/camera/steps-to-round-zooms", test_steps_to_round_zooms);
    g_test_add_func("/editor/camera/fits-any-level", test_fits_any_level);
    g_test_add_func("/editor/camera/reveals-with-the-least-change",
                    test_reveals_with_the_least_change);
    g_test_add_func("/editor/camera/a-pinch-keeps-the-place-between-the-fingers",
                    test_a_pinch_keeps_the_place_between_the_fingers);
    g_test_add_func("/editor/camera/fingers-pan-and-a-wheel-zooms",
                    test_fingers_pan_and_a_wheel_zooms);
    g_test_add_func("/editor/camera/a-wheel-comes-back-to-exactly-100-percent",
                    test_a_wheel_comes_back_to_exactly_100_percent);
    return g_test_run();
}
