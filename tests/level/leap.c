#include "leap.h"

#include "stage.h"

/* By default a jump of 96 px lasts 0.65 s, at 4 px a tick. Only its numbers are kept. */
static LdgLeap leap_of(LdgMovement movement, bool is_standing)
{
    LdgMover mover;
    g_assert_true(ldg_mover_init(&mover, &movement, NULL));
    LdgLeap leap = ldg_play_leap(&mover, (LdgLeapPlan){movement.jump_height, mover.run_stride,
                                                       movement.air_jumps, is_standing});
    ldg_leap_clear(&leap);
    return leap;
}

static void goes_as_high_and_as_far_as_the_numbers_say(void)
{
    LdgMovement movement = ldg_default_movement();
    LdgLeap leap = leap_of(movement, false);
    g_assert_cmpint(leap.height, ==, PX(96));
    g_assert_cmpfloat_with_epsilon(leap.reach, PX(157), PX(4));
    g_assert_cmpint(leap.run_up + leap.braking, ==, 0);

    movement.fall_gravity = 4 * movement.gravity; /* which halves the fall */
    movement.max_fall_speed = PX(5000);
    g_assert_cmpfloat_with_epsilon(leap_of(movement, false).reach, PX(118), PX(4));
    movement.air_jumps = 2;
    g_assert_cmpint(leap_of(movement, false).height, ==, PX(288));
    movement.max_jump_distance = PX(100);
    g_assert_cmpfloat_with_epsilon(leap_of(movement, false).reach, PX(99.9), PX(0.101));
}

static void momentum_takes_room(void)
{
    LdgMovement movement = ldg_default_movement();
    movement.acceleration = PX(600); /* 240 * 240 / 2 / 600 = 48 */
    movement.air_acceleration = PX(300);
    LdgLeap leap = leap_of(movement, false);
    g_assert_cmpfloat_with_epsilon(leap.run_up, PX(48), PX(7));
    g_assert_cmpfloat_with_epsilon(leap.braking, PX(48), PX(7));
    g_assert_cmpfloat_with_epsilon(leap_of(movement, true).reach, PX(69), PX(4));
}

static void an_endless_flight_is_cut_off(void)
{
    LdgMovement movement = ldg_default_movement();
    movement.gravity = movement.max_fall_speed = PX(10);
    movement.jump_height = PX(10000);
    movement.run_speed = PX(20000);
    movement.air_jumps = 10;
    g_assert_cmpint(leap_of(movement, false).reach, <=, LDG_WORLD_EXTENT);
    movement.max_jump_distance = PX(500);
    movement.acceleration = 1;
    g_assert_cmpint(leap_of(movement, false).reach, <=, PX(500));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/leap/goes-as-high-and-as-far-as-the-numbers-say",
                    goes_as_high_and_as_far_as_the_numbers_say);
    g_test_add_func("/level/leap/momentum-takes-room", momentum_takes_room);
    g_test_add_func("/level/leap/an-endless-flight-is-cut-off", an_endless_flight_is_cut_off);
    return g_test_run();
}
