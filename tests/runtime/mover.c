#include "playing.h"

#include "mover.h"

#include <string.h>

/* The default body is 24 by 48. It runs 4 px a tick, steps 12, jumps 96 and may fall 240. */
#define RUN PX(4)

static void runs_no_faster_than_run_speed(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_open(stage);
    LdgBody body = hold(stage, put(stage, AT(0, -500)), (LdgInput){.move = PX(50)}, 60);
    assert_at(body.position, 240, 0);
    g_assert_cmpuint(body.underfoot, ==, 0);
}

static void peaks_at_exactly_the_height_asked_for(void)
{
    for (int gravity = 10; gravity < 200000; gravity *= 3) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.gravity = PX(gravity);
        stage->movement.min_jump_height = PX(2);
        stage_open(stage);
        for (LdgFixed height = 1; height < PX(120); height = height * 2 + 77) {
            LdgBody body = fly(stage, put(stage, AT(0, 0)), (LdgInput){.jump = height});
            g_assert_cmpint(-body.peak, ==, CLAMP(height, PX(2), PX(96)));
        }
    }
}

static void cuts_a_jump_short_but_not_below_the_least(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.min_jump_height = PX(30);
    stage_open(stage);
    LdgBody rising = hold(stage, put(stage, AT(0, 0)), (LdgInput){.jump = PX(96)}, 1);
    LdgBody body = fly(stage, rising, (LdgInput){.buttons = LDG_BUTTON_CUT_JUMP});
    g_assert_cmpint(body.peak, ==, PX(-30));
}

static void takes_a_step_of_its_step_height_at_any_speed(void)
{
    for (LdgFixed stride = 30; stride <= RUN; stride *= 2) {
        g_autoptr(Stage) stage = new_floor();
        stage_box(stage, SOLID, 20, -12, 1000, 0);
        stage_box(stage, SOLID, 50, -24.001, 1000, 0);
        stage_open(stage);
        LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = stride}, 2000);
        assert_at(body.position, 38, -12);
        body = hold(stage, body, (LdgInput){.move = -stride}, PX(50) / stride);
        g_assert_cmpint(body.position.y, ==, 0);
        g_assert_cmphex(body.events, ==, 0);
    }
}

static void walks_up_max_slope_and_no_steeper(void)
{
    for (int rise = 100; rise <= 101; rise++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.max_slope = 45 * LDG_DEGREE;
        stage->movement.step_height = 0;
        stage_polygon(stage, SOLID, AT(50, 0), AT(150, -rise), AT(1000, -rise), AT(1000, 0));
        stage_open(stage);
        LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN}, 50);
        assert_at(body.position, rise == 100 ? 200 : 38, rise == 100 ? -100 : 0);
    }
}

static void gets_onto_a_ledge_level_with_its_peak(void)
{
    for (int extra = 0; extra <= 1; extra++) {
        g_autoptr(Stage) stage = new_floor();
        stage_box(stage, SOLID, 20, -96 - extra / 1000.0, 1000, 0);
        stage_open(stage);
        LdgBody body = fly(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN, .jump = PX(96)});
        g_assert_cmpint(body.position.y, ==, extra ? 0 : PX(-96));
    }
}

static void passes_an_exact_fit(void)
{
    for (int extra = 0; extra <= 1; extra++) {
        g_autoptr(Stage) stage = new_floor();
        stage_box(stage, SOLID, 50, -200, 100, -48 + extra / 1000.0);
        stage_box(stage, SOLID, -300, -200, -212, 0);
        stage_box(stage, SOLID, -188 - extra / 1000.0, -200, -100, 0);
        stage_open(stage);
        LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN}, 50);
        assert_at(body.position, extra ? 38 : 200, 0);
        LdgFooting footing = ldg_mover_place(&stage->mover, stage->scene, AT(-200, -300), &body);
        g_assert_cmpint(footing == LDG_FOOTING_FOUND && body.position.y == 0, ==, !extra);
    }
}

static void stands_only_a_tenth_of_a_pixel_inside_a_corner(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, SOLID, 0, -100, 100, 0);
    stage_open(stage);
    assert_at(put(stage, AT(-11.9, -150)).position, -11.9, -100);
    g_assert_cmpint(put(stage, AT(-11.91, -150)).position.y, ==, 0);
}

static void stops_rising_at_a_ceiling(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, SOLID, -1000, -70.5, 1000, -70);
    stage_open(stage);
    LdgBody body = fly(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN, .jump = PX(96)});
    g_assert_cmpint(body.peak, ==, PX(-22));
    g_assert_cmphex(body.events, ==, LDG_EVENT_JUMP | LDG_EVENT_CEILING | LDG_EVENT_LAND);
}

static void slides_down_a_steep_face_past_its_joints(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_polygon(stage, SOLID, AT(0, 0), AT(40, -100), AT(500, -100), AT(500, 0));
    stage_polygon(stage, SOLID, AT(40, -100), AT(80, -200), AT(500, -200), AT(500, -100));
    stage_open(stage);
    LdgBody body = put(stage, AT(60, -220));
    g_assert_cmpint(body.position.y, ==, 0);
    g_assert_cmpint(ABS(body.position.x - PX(-12)), <=, 5);
    body = fly(stage, body, (LdgInput){.move = RUN, .jump = PX(96)});
    g_assert_cmpint(body.peak, ==, PX(-96));
    g_assert_cmpint(body.position.y, ==, 0);
}

static void cannot_tunnel_however_small_and_fast(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage->movement.width = stage->movement.height = PX(1);
    stage->movement.run_speed = stage->movement.max_fall_speed = PX(20000);
    stage_box(stage, SOLID, -1000, 0, 1000, 0.01);
    stage_box(stage, SOLID, 100, -200, 100.01, 0);
    stage_open(stage);
    LdgBody body = put(stage, AT(0, -100000));
    assert_at(hold(stage, body, (LdgInput){.move = PX(300)}, 3).position, 99.5, 0);
    assert_at(fly(stage, body, (LdgInput){.move = PX(300), .jump = PX(96)}).position, 99.5, 0);
}

static void goes_up_through_a_platform_and_down_only_if_it_can(void)
{
    for (int can = 0; can <= 1; can++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.drop_through = can;
        stage_box(stage, ONE_WAY, -100, -80, 100, -70);
        stage_open(stage);
        LdgBody body = fly(stage, put(stage, AT(0, 0)), (LdgInput){.jump = PX(96)});
        assert_at(body.position, 0, -80);
        LdgInput drop = {.buttons = LDG_BUTTON_DROP};
        body = fly(stage, body, drop);
        assert_at(body.position, 0, can ? 0 : -80);
        g_assert_cmphex(hold(stage, body, drop, 1).events, ==, 0);
    }
}

static void is_held_by_a_sloped_platform_that_it_meets_sideways(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_polygon(stage, ONE_WAY, AT(20, 10), AT(320, -290), AT(320, -285), AT(20, 15));
    stage_open(stage);
    LdgBody body = fly(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN, .jump = PX(20)});
    g_assert_cmpint(body.position.y, <, PX(-10));
    g_assert_cmpint(body.position.x + body.position.y, ==, PX(18));
}

static void lands_on_the_very_joint_of_a_sloped_platform(void)
{
    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(Stage) stage = new_floor();
        stage_polygon(stage, ONE_WAY, AT(0, -100), AT(side * 100, -140), AT(side * 200, -170),
                      AT(side * 200, -100));
        stage_open(stage);
        LdgPoint joint = {side * (PX(100) - stage->movement.width / 2), PX(-140)};
        for (int dx = -2; dx <= 2; dx++) {
            LdgBody body = {.position = {joint.x - PX(dx), joint.y - PX(4)},
                            .speed_y = PX(8) * LDG_SPEED_UNIT,
                            .mode = LDG_MODE_AIR};
            body = hold(stage, body, (LdgInput){.move = PX(2 * dx)}, 1);
            g_assert_true(body.events & LDG_EVENT_LAND);
            g_assert_true(ldg_point_equal(body.position, joint));
        }
    }
}

static void reports_what_no_route_may_do(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.max_jump_distance = PX(100);
    stage_box(stage, HAZARD, 100, -1, 101, 0);
    stage_box(stage, HAZARD, -100, 0, 0, 10); /* only touched */
    stage_box(stage, SOLID, -900, -200, -800, 0);
    stage_open(stage);
    LdgBody body = put(stage, AT(-200, 0));
    g_assert_cmphex(hold(stage, body, (LdgInput){.move = RUN}, 72).events, ==, 0);
    g_assert_cmphex(hold(stage, body, (LdgInput){.move = RUN}, 73).events, ==, LDG_EVENT_HAZARD);
    g_assert_cmphex(fly(stage, body, (LdgInput){.move = RUN, .jump = PX(96)}).events &
                        LDG_EVENTS_HARMFUL,
                    ==, LDG_EVENT_TOO_FAR);

    body = put(stage, AT(-790, -200));
    g_assert_cmphex(fly(stage, body, (LdgInput){.move = PX(1), .jump = PX(40)}).events &
                        LDG_EVENTS_HARMFUL,
                    ==, 0);
    g_assert_cmphex(fly(stage, body, (LdgInput){.move = PX(1), .jump = PX(40.001)}).events &
                        LDG_EVENTS_HARMFUL,
                    ==, LDG_EVENT_TOO_DEEP);
}

static void tells_why_a_place_gives_no_footing(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_polygon(stage, SOLID, AT(-300, 0), AT(0, 0), AT(40, 160), AT(80, 0), AT(300, 0),
                  AT(300, 200), AT(-300, 200));
    stage_box(stage, HAZARD, 200, -8, 300, 0);
    stage_open(stage);
    LdgBody body;
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, AT(30, -50), &body), ==,
                    LDG_FOOTING_WEDGED);
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, AT(-200, 90), &body), ==,
                    LDG_FOOTING_BURIED);
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, AT(250, -50), &body), ==,
                    LDG_FOOTING_HAZARD);
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, AT(400, -50), &body), ==,
                    LDG_FOOTING_NONE);
    assert_at(put(stage, AT(-200, 5)).position, -200, 0);
}

static void falls_when_its_ground_is_switched_off(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, SOLID, -50, -100, 50, -90);
    stage_open(stage);
    LdgBody body = put(stage, AT(0, -100));
    g_assert_cmpuint(body.underfoot, ==, 1);
    uint8_t switched_off = 1 << 1;
    stage->scene.switched_off = &switched_off;
    assert_at(fly(stage, body, (LdgInput){0}).position, 0, 0);
}

static void refuses_a_field_out_of_range_by_name(void)
{
    LdgMovement movement = ldg_default_movement();
    LdgMover mover;
    LdgError error;
    movement.air_jumps = 50;
    g_assert_false(ldg_mover_init(&mover, &movement, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_VALUE);
    g_assert_cmpstr(error.place, ==, "air_jumps");
    movement.gravity = -5;
    g_assert_false(ldg_mover_init(&mover, &movement, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_VALUE);
    g_assert_cmpstr(error.place, ==, "gravity");
}

static void stays_in_the_world_at_its_far_corner(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_polygon(stage, SOLID, AT(-1000000, 1000000), AT(1000000, -999000), AT(1000000, 1000000));
    stage_open(stage);
    LdgBody body = put(stage, AT(999900, -1000000));
    body = hold(stage, body, (LdgInput){.move = RUN}, 60);
    assert_at(body.position, 1000000, -999000);
    g_assert_cmphex(body.events, ==, LDG_EVENT_OUTSIDE);
}

/* Mashes the buttons. Standing is on ground, and a probe that is kept changes nothing. */
static void never_enters_a_solid_on_random_levels(void)
{
    for (uint32_t seed = 1; seed <= 150; seed++) {
        g_autoptr(Stage) stage = stage_new_random(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        LdgProbe probe;
        ldg_probe_init(&probe, &stage->mover, stage->scene, LDG_FORESIGHT);
        LdgBody body = {.position = AT(0, 1000)};
        LdgInput input = {0};
        for (int tick = 0; tick < 4000; tick++) {
            if (body.position.y > PX(100) || body.events & LDG_EVENT_WEDGED)
                ldg_mover_place(&stage->mover, stage->scene, AT(tick % 1000 - 500, -700), &body);
            if (g_rand_int_range(random, 0, 20) == 0)
                input.move = g_rand_int_range(random, -PX(6), PX(6));
            input.jump = g_rand_int_range(random, 0, 30) ? 0 : g_rand_int_range(random, 1, PX(200));
            input.buttons = g_rand_int_range(random, 0, 40) ? 0 : g_rand_int_range(random, 1, 4);

            LdgBody fresh = ldg_mover_step(&stage->mover, stage->scene, body, input);
            ldg_mover_advance(&probe, &body, input);
            g_assert_cmpmem(&body, sizeof body, &fresh, sizeof fresh);
            LdgPoint feet = body.position;
            LdgContact ground;
            g_assert_false(ldg_probe_overlaps(&probe, SOLID, feet, feet));
            g_assert_true(body.mode == LDG_MODE_AIR ||
                          ldg_probe_ground(&probe, feet.x, feet.y, feet.y, NULL, NULL, &ground));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/mover/runs-no-faster-than-run-speed", runs_no_faster_than_run_speed);
    g_test_add_func("/runtime/mover/peaks-at-exactly-the-height-asked-for",
                    peaks_at_exactly_the_height_asked_for);
    g_test_add_func("/runtime/mover/cuts-a-jump-short-but-not-below-the-least",
                    cuts_a_jump_short_but_not_below_the_least);
    g_test_add_func("/runtime/mover/takes-a-step-of-its-step-height-at-any-speed",
                    takes_a_step_of_its_step_height_at_any_speed);
    g_test_add_func("/runtime/mover/walks-up-max-slope-and-no-steeper",
                    walks_up_max_slope_and_no_steeper);
    g_test_add_func("/runtime/mover/gets-onto-a-ledge-level-with-its-peak",
                    gets_onto_a_ledge_level_with_its_peak);
    g_test_add_func("/runtime/mover/passes-an-exact-fit", passes_an_exact_fit);
    g_test_add_func("/runtime/mover/stands-only-a-tenth-of-a-pixel-inside-a-corner",
                    stands_only_a_tenth_of_a_pixel_inside_a_corner);
    g_test_add_func("/runtime/mover/stops-rising-at-a-ceiling", stops_rising_at_a_ceiling);
    g_test_add_func("/runtime/mover/slides-down-a-steep-face-past-its-joints",
                    slides_down_a_steep_face_past_its_joints);
    g_test_add_func("/runtime/mover/cannot-tunnel-however-small-and-fast",
                    cannot_tunnel_however_small_and_fast);
    g_test_add_func("/runtime/mover/goes-up-through-a-platform-and-down-only-if-it-can",
                    goes_up_through_a_platform_and_down_only_if_it_can);
    g_test_add_func("/runtime/mover/is-held-by-a-sloped-platform-that-it-meets-sideways",
                    is_held_by_a_sloped_platform_that_it_meets_sideways);
    g_test_add_func("/runtime/mover/lands-on-the-very-joint-of-a-sloped-platform",
                    lands_on_the_very_joint_of_a_sloped_platform);
    g_test_add_func("/runtime/mover/reports-what-no-route-may-do", reports_what_no_route_may_do);
    g_test_add_func("/runtime/mover/tells-why-a-place-gives-no-footing",
                    tells_why_a_place_gives_no_footing);
    g_test_add_func("/runtime/mover/falls-when-its-ground-is-switched-off",
                    falls_when_its_ground_is_switched_off);
    g_test_add_func("/runtime/mover/refuses-a-field-out-of-range-by-name",
                    refuses_a_field_out_of_range_by_name);
    g_test_add_func("/runtime/mover/stays-in-the-world-at-its-far-corner",
                    stays_in_the_world_at_its_far_corner);
    g_test_add_func("/runtime/mover/never-enters-a-solid-on-random-levels",
                    never_enters_a_solid_on_random_levels);
    return g_test_run();
}
