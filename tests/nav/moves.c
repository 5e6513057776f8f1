/* The further moves in the search, each from both sides of its limit. The default body is 24 by 48,
 * and its full jump of 96 spans 156 px on the flat. */
#include "search.h"

#define assert_access(stage, point, beyond, access)                                                \
    g_assert_cmpint(access_to(stage, point), ==, (beyond) ? LDG_OUT_OF_REACH : (access))

static void double_jumps_onto_a_ledge_of_exactly_twice_its_height(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.air_jumps = 1;
        stage_box(stage, SOLID, 0, beyond ? -192.001 : -192, 300, 0);
        assert_access(stage, AT(200, -200), beyond, LDG_RETURNABLE);
    }
}

static void crosses_a_gap_of_as_many_jumps_as_it_has(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.air_jumps = 2;
        stage_box(stage, SOLID, beyond ? 505 : 480, 0, 900, 40);
        assert_access(stage, AT(800, -10), beyond, LDG_RETURNABLE);
    }
}

static void drops_under_a_wall_and_jumps_up_behind_it(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.air_jumps = 1;
    stage_box(stage, SOLID, 40, -900, 50, -10);
    stage_box(stage, SOLID, 90, 0, 400, 10);
    g_assert_cmpint(access_to(stage, AT(300, -10)), ==, LDG_RETURNABLE);
}

static void climbs_a_chimney_that_is_narrower_than_a_jump(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.wall_jump = true;
        stage_box(stage, SOLID, -320, -1200, -300, 0);
        stage_box(stage, SOLID, beyond ? -50 : -130, -700, 300, -60);
        stage_box(stage, SOLID, -300, -1200, -280, -60);
        assert_access(stage, AT(200, -710), beyond, LDG_REACHABLE);
    }
}

static void grabs_a_ledge_of_exactly_its_jump_and_its_height(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        for (int lean = 0; lean <= 20; lean += 20) {
            g_autoptr(Stage) stage = new_home();
            stage->movement.ledge_grab = true;
            double top = beyond ? -144.001 : -144;
            stage_polygon(stage, SOLID, AT(0, 0), AT(lean, top), AT(300, top), AT(300, 0));
            assert_access(stage, AT(200, -150), beyond, LDG_RETURNABLE);
        }
    }
}

static Stage *new_climber(void)
{
    Stage *stage = new_home();
    stage->movement.climb_speed = PX(90);
    return stage;
}

static void climbs_a_ladder_of_tiles_that_hugs_a_wall(void)
{
    g_autoptr(Stage) stage = new_climber();
    stage->movement.jump_height = 0;
    stage_box(stage, SOLID, 0, -400, 300, 0);
    for (int y = 0; y > -400; y -= 16)
        stage_box(stage, LADDER, -16, y - 16, 0, y);
    g_assert_cmpint(access_to(stage, AT(200, -410)), ==, LDG_RETURNABLE);
}

static void walks_into_a_leaning_ladder_and_climbs_it(void)
{
    g_autoptr(Stage) stage = new_climber();
    stage->movement.jump_height = 0;
    stage_polygon(stage, LADDER, AT(-60, 0), AT(80, -400), AT(100, -400), AT(-40, 0));
    stage_box(stage, SOLID, 100, -400, 300, -380);
    g_assert_cmpint(access_to(stage, AT(200, -410)), ==, LDG_RETURNABLE);
}

static void jumps_from_rope_to_rope(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_climber();
        stage_box(stage, HAZARD, 0, -400, 1200, -150); /* so that it cannot stand on them */
        for (int x = 150; x <= 750; x += 150)
            if (!beyond || x != 450)
                stage_box(stage, LADDER, x, -200, x + 4, -40);
        stage_box(stage, SOLID, 860, 0, 1200, 40);
        assert_access(stage, AT(1100, -10), beyond, LDG_RETURNABLE);
    }
}

static void goes_along_a_slanting_rope_and_across_a_net(void)
{
    g_autoptr(Stage) stage = new_climber();
    stage->movement.jump_height = 0;
    stage->movement.max_slope = 10 * LDG_DEGREE;
    stage_polygon(stage, LADDER, AT(-20, -30), AT(300, -330), AT(304, -328), AT(-16, -28));
    stage_box(stage, LADDER, 300, -600, 700, -300);
    stage_box(stage, SOLID, 700, -400, 1000, -380);
    g_assert_cmpint(access_to(stage, AT(900, -410)), ==, LDG_RETURNABLE);
}

static void touches_a_coin_on_a_ladder_or_between_two_jumps(void)
{
    g_autoptr(Stage) ladder = new_climber();
    stage_box(ladder, LADDER, -60, -900, -40, 0);
    g_assert_cmpint(access_to(ladder, AT(-50, -500)), ==, LDG_RETURNABLE);
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) high = new_home();
        high->movement.air_jumps = 1;
        assert_access(high, AT(-100, beyond ? -242 : -238), beyond, LDG_RETURNABLE);
        g_autoptr(Stage) far = new_home();
        far->movement.air_jumps = !beyond;
        assert_access(far, AT(150, -60), beyond, LDG_RETURNABLE);
    }
}

/* Top speed takes it 150 px, and so does stopping. */
static Stage *new_runner(void)
{
    Stage *stage = stage_new();
    stage->movement.acceleration = PX(192);
    stage->movement.air_acceleration = PX(10);
    return stage;
}

static void needs_room_to_run_up_and_to_brake(void)
{
    for (int lacks = 0; lacks <= 2; lacks++) {
        g_autoptr(Stage) stage = new_runner();
        stage_box(stage, SOLID, lacks == 1 ? -100 : -140, 0, 0, 40);
        stage_box(stage, SOLID, 168, 0, lacks == 2 ? 250 : 320, 40);
        assert_access(stage, AT(240, -10), lacks, LDG_RETURNABLE);
    }
}

static void lets_a_wall_do_its_braking(void)
{
    g_autoptr(Stage) stage = new_runner();
    stage_box(stage, SOLID, -300, 0, 0, 40);
    stage_box(stage, SOLID, 160, 0, 200, 40);
    stage_box(stage, SOLID, 200, -300, 220, 40);
    g_assert_cmpint(access_to(stage, AT(190, -10)), ==, LDG_REACHABLE);
}

static void takes_a_run_at_a_bevelled_step(void)
{
    g_autoptr(Stage) stage = new_runner();
    stage->movement.jump_height = 0;
    stage_box(stage, SOLID, -300, 0, 300, 40);
    stage_polygon(stage, SOLID, AT(0, 0), AT(2, -9), AT(300, -9), AT(300, 0));
    g_assert_cmpint(access_to(stage, AT(200, -20)), ==, LDG_RETURNABLE);
}

static void takes_only_links_with_its_least_margin(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.min_margin = beyond ? PX(24) : PX(16);
        stage_box(stage, SOLID, 140, 0, 500, 40); /* 40 px less than it can jump */
        assert_access(stage, AT(400, -10), beyond, LDG_RETURNABLE);
    }
}

static void says_so_when_ten_air_jumps_without_gravity_are_too_much(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.air_jumps = 10;
    stage->movement.gravity = PX(10);
    stage->movement.jump_height = PX(10000);
    stage->movement.max_fall = LDG_NO_LIMIT;
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-100, 0));
    g_assert_false(search->reach->complete);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nav/moves/double-jumps-onto-a-ledge-of-exactly-twice-its-height",
                    double_jumps_onto_a_ledge_of_exactly_twice_its_height);
    g_test_add_func("/nav/moves/crosses-a-gap-of-as-many-jumps-as-it-has",
                    crosses_a_gap_of_as_many_jumps_as_it_has);
    g_test_add_func("/nav/moves/drops-under-a-wall-and-jumps-up-behind-it",
                    drops_under_a_wall_and_jumps_up_behind_it);
    g_test_add_func("/nav/moves/climbs-a-chimney-that-is-narrower-than-a-jump",
                    climbs_a_chimney_that_is_narrower_than_a_jump);
    g_test_add_func("/nav/moves/grabs-a-ledge-of-exactly-its-jump-and-its-height",
                    grabs_a_ledge_of_exactly_its_jump_and_its_height);
    g_test_add_func("/nav/moves/climbs-a-ladder-of-tiles-that-hugs-a-wall",
                    climbs_a_ladder_of_tiles_that_hugs_a_wall);
    g_test_add_func("/nav/moves/walks-into-a-leaning-ladder-and-climbs-it",
                    walks_into_a_leaning_ladder_and_climbs_it);
    g_test_add_func("/nav/moves/jumps-from-rope-to-rope", jumps_from_rope_to_rope);
    g_test_add_func("/nav/moves/goes-along-a-slanting-rope-and-across-a-net",
                    goes_along_a_slanting_rope_and_across_a_net);
    g_test_add_func("/nav/moves/touches-a-coin-on-a-ladder-or-between-two-jumps",
                    touches_a_coin_on_a_ladder_or_between_two_jumps);
    g_test_add_func("/nav/moves/needs-room-to-run-up-and-to-brake",
                    needs_room_to_run_up_and_to_brake);
    g_test_add_func("/nav/moves/lets-a-wall-do-its-braking", lets_a_wall_do_its_braking);
    g_test_add_func("/nav/moves/takes-a-run-at-a-bevelled-step", takes_a_run_at_a_bevelled_step);
    g_test_add_func("/nav/moves/takes-only-links-with-its-least-margin",
                    takes_only_links_with_its_least_margin);
    g_test_add_func("/nav/moves/says-so-when-ten-air-jumps-without-gravity-are-too-much",
                    says_so_when_ten_air_jumps_without_gravity_are_too_much);
    return g_test_run();
}
