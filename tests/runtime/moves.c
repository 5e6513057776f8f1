/* The further moves. The default body is 24 by 48. It runs 4 px a tick and jumps 96. */
#include "playing.h"

#define RUN PX(4)

static const LdgInput full_jump = {.jump = PX(96)};

/* A full jump peaks after 20 ticks. */
static LdgBody jump_to_peak(const Stage *stage, LdgBody body, LdgFixed move)
{
    body = hold(stage, body, (LdgInput){.move = move, .jump = PX(96)}, 1);
    return hold(stage, body, (LdgInput){.move = move}, 19);
}

static void speeds_up_and_brakes_at_its_acceleration(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.acceleration = PX(360); /* 0.1 px a tick in each tick */
    stage_open(stage);
    LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN}, 50);
    assert_at(body.position, 82 + 40, 0);
    body = hold(stage, body, (LdgInput){0}, 50);
    assert_at(body.position, 122 + 78, 0);
    g_assert_cmpint(body.speed_x, ==, 0);
}

static void gathers_speed_by_less_than_a_thousandth_of_a_pixel(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.acceleration = PX(0.36);
    stage_open(stage);
    assert_at(hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN}, 999).position, 49.95, 0);
}

static void keeps_its_momentum_in_the_air_and_as_it_lands(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.acceleration = PX(14400);
    stage->movement.air_acceleration = PX(0.001);
    stage_open(stage);
    LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.move = RUN, .jump = PX(50)}, 1);
    while (body.mode == LDG_MODE_AIR) {
        LdgFixed x = body.position.x;
        body = hold(stage, body, (LdgInput){0}, 1);
        g_assert_cmpint(body.position.x - x, >=, RUN - 1);
    }
}

static void falls_by_its_fall_gravity(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.fall_gravity = PX(7200); /* 2 px a tick in each tick */
    stage_open(stage);
    LdgBody body = jump_to_peak(stage, put(stage, AT(0, 0)), 0);
    assert_at(body.position, 0, -96);
    LdgFixed speed = body.speed_y;
    g_assert_cmpint(hold(stage, body, (LdgInput){0}, 3).speed_y - speed, ==,
                    PX(6) * LDG_SPEED_UNIT);
}

static void jumps_in_the_air_only_so_often(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.air_jumps = 1;
    stage_open(stage);
    LdgBody body = jump_to_peak(stage, jump_to_peak(stage, put(stage, AT(0, 0)), 0), 0);
    assert_at(body.position, 0, -192);
    body = fly(stage, body, full_jump);
    g_assert_cmphex(body.events, ==, LDG_EVENT_LAND);
    body = hold(stage, jump_to_peak(stage, body, 0), full_jump, 1);
    g_assert_cmphex(body.events, ==, LDG_EVENT_AIR_JUMP);
}

static void measures_a_fall_from_the_peak_of_the_whole_flight(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.air_jumps = 1;
    stage->movement.max_fall = PX(191);
    stage_open(stage);
    LdgBody body = fly(stage, jump_to_peak(stage, put(stage, AT(0, 0)), 0), full_jump);
    g_assert_true(body.events & LDG_EVENT_TOO_DEEP);
}

static void never_jumps_twice_running_off_the_same_side(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.wall_jump = true;
    stage_box(stage, SOLID, 20, -900, 40, 0);
    stage_box(stage, SOLID, -40, -900, -20, 0);
    stage_open(stage);
    LdgBody body = jump_to_peak(stage, jump_to_peak(stage, put(stage, AT(0, 0)), RUN), RUN);
    assert_at(body.position, 8, -192);
    g_assert_cmphex(hold(stage, body, full_jump, 1).events, ==, 0);
    body = hold(stage, hold(stage, body, (LdgInput){.move = -RUN}, 4), full_jump, 1);
    g_assert_cmphex(body.events, ==, LDG_EVENT_WALL_JUMP);
}

static void sets_its_speed_at_once_off_a_solid_wall_only(void)
{
    for (int solid = 0; solid <= 1; solid++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.wall_jump = true;
        stage->movement.air_acceleration = PX(36);
        stage_polygon(stage, solid ? SOLID : ONE_WAY, AT(20, 0), AT(20.1, -900), AT(40, 0));
        stage_open(stage);
        LdgBody body = jump_to_peak(stage, put(stage, AT(0, 0)), RUN);
        body = hold(stage, body, (LdgInput){.move = -RUN, .jump = PX(96)}, 1);
        g_assert_cmpint(body.speed_x == -RUN * LDG_SPEED_UNIT, ==, solid);
    }
}

static void grabs_a_ledge_that_its_head_reaches(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.ledge_grab = true;
        stage_box(stage, SOLID, 20, beyond ? -144.001 : -144, 200, 0);
        stage_open(stage);
        LdgBody body = jump_to_peak(stage, put(stage, AT(0, 0)), RUN);
        body = hold(stage, body, (LdgInput){.move = RUN, .buttons = LDG_BUTTON_GRAB}, 1);
        g_assert_cmpuint(body.mode, ==, beyond ? LDG_MODE_AIR : LDG_MODE_HANG);
        body = hold(stage, body, (LdgInput){0}, 60);
        g_assert_cmpuint(body.mode, ==, LDG_MODE_GROUND);
        assert_at(body.position, beyond ? 8 : 20, beyond ? 0 : -144);
    }
}

static Stage *new_ladder(double bottom)
{
    Stage *stage = new_floor();
    stage->movement.climb_speed = PX(120);
    stage_box(stage, LADDER, -8, -200, 8, bottom);
    return stage;
}

static void climbs_out_at_the_top_and_down_again_through_a_platform(void)
{
    g_autoptr(Stage) stage = new_ladder(0);
    stage_box(stage, ONE_WAY, -100, -100, 100, -90);
    stage_open(stage);
    LdgBody body = hold(stage, put(stage, AT(0, 0)), (LdgInput){.climb = -PX(50)}, 30);
    assert_at(body.position, 0, -60);
    g_assert_cmpuint(body.mode, ==, LDG_MODE_CLIMB);
    body = hold(stage, body, (LdgInput){.climb = -PX(2)}, 100);
    assert_at(body.position, 0, -200);
    g_assert_cmpuint(body.mode, ==, LDG_MODE_GROUND);
    body = hold(stage, body, (LdgInput){.climb = PX(2)}, 110);
    assert_at(body.position, 0, 0);
    g_assert_cmpuint(body.mode, ==, LDG_MODE_GROUND);
}

static void stops_climbing_down_at_the_platform_that_its_ladder_stands_on(void)
{
    g_autoptr(Stage) stage = new_ladder(-100);
    stage_box(stage, ONE_WAY, -100, -100, 100, -90);
    stage_open(stage);
    LdgBody body = hold(stage, put(stage, AT(0, -200)), (LdgInput){.climb = PX(2)}, 100);
    assert_at(body.position, 0, -100);
    g_assert_cmpuint(body.mode, ==, LDG_MODE_GROUND);
}

static void catches_a_rope_in_flight_and_jumps_off_it(void)
{
    g_autoptr(Stage) stage = new_ladder(-140);
    stage_open(stage);
    LdgBody body = jump_to_peak(stage, put(stage, AT(0, 0)), 0);
    body = hold(stage, hold(stage, body, (LdgInput){.climb = -1}, 1), (LdgInput){0}, 60);
    g_assert_cmpuint(body.mode, ==, LDG_MODE_CLIMB);
    assert_at(jump_to_peak(stage, body, RUN).position, 80, -192);
    assert_at(fly(stage, body, (LdgInput){.buttons = LDG_BUTTON_DROP}).position, 0, 0);
}

static void is_held_at_the_joint_where_a_platform_turns_steep(void)
{
    for (LdgFixed stride = 7; stride <= RUN; stride = stride * 3 / 2) {
        g_autoptr(Stage) stage = new_floor();
        stage_polygon(stage, ONE_WAY, AT(0, 9), AT(40.3, -3), AT(45, -90), AT(90, 9));
        stage_open(stage);
        LdgBody body = hold(stage, put(stage, AT(10, -50)), (LdgInput){.move = stride}, 3000);
        g_assert_cmpint(body.position.x, <=, PX(28.3));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/moves/speeds-up-and-brakes-at-its-acceleration",
                    speeds_up_and_brakes_at_its_acceleration);
    g_test_add_func("/runtime/moves/gathers-speed-by-less-than-a-thousandth-of-a-pixel",
                    gathers_speed_by_less_than_a_thousandth_of_a_pixel);
    g_test_add_func("/runtime/moves/keeps-its-momentum-in-the-air-and-as-it-lands",
                    keeps_its_momentum_in_the_air_and_as_it_lands);
    g_test_add_func("/runtime/moves/falls-by-its-fall-gravity", falls_by_its_fall_gravity);
    g_test_add_func("/runtime/moves/jumps-in-the-air-only-so-often",
                    jumps_in_the_air_only_so_often);
    g_test_add_func("/runtime/moves/measures-a-fall-from-the-peak-of-the-whole-flight",
                    measures_a_fall_from_the_peak_of_the_whole_flight);
    g_test_add_func("/runtime/moves/never-jumps-twice-running-off-the-same-side",
                    never_jumps_twice_running_off_the_same_side);
    g_test_add_func("/runtime/moves/sets-its-speed-at-once-off-a-solid-wall-only",
                    sets_its_speed_at_once_off_a_solid_wall_only);
    g_test_add_func("/runtime/moves/grabs-a-ledge-that-its-head-reaches",
                    grabs_a_ledge_that_its_head_reaches);
    g_test_add_func("/runtime/moves/climbs-out-at-the-top-and-down-again-through-a-platform",
                    climbs_out_at_the_top_and_down_again_through_a_platform);
    g_test_add_func("/runtime/moves/stops-climbing-down-at-the-platform-that-its-ladder-stands-on",
                    stops_climbing_down_at_the_platform_that_its_ladder_stands_on);
    g_test_add_func("/runtime/moves/catches-a-rope-in-flight-and-jumps-off-it",
                    catches_a_rope_in_flight_and_jumps_off_it);
    g_test_add_func("/runtime/moves/is-held-at-the-joint-where-a-platform-turns-steep",
                    is_held_at_the_joint_where_a_platform_turns_steep);
    return g_test_run();
}
