/* No device takes part: these are the events that libmanette gives for a standard gamepad. */
#include "controller.h"

#include <glib.h>
#include <linux/input-event-codes.h>

static LdgPad take(LdgController *controller)
{
    LdgMovement movement = ldg_default_movement();
    return ldg_controller_take_pad(controller, &movement);
}

static void push(LdgController *controller, uint16_t button)
{
    ldg_controller_press(controller, ldg_button_source(button), ldg_control_of_button(button));
}

static void test_buttons(void)
{
    LdgController controller = {0};
    push(&controller, BTN_DPAD_LEFT);
    push(&controller, BTN_DPAD_DOWN);
    push(&controller, BTN_SOUTH);
    LdgPad pad = take(&controller);
    g_assert_true(pad.across == -LDG_SCALE_ONE && pad.down == LDG_SCALE_ONE && pad.jump);
    push(&controller, BTN_DPAD_RIGHT);
    push(&controller, BTN_DPAD_UP);
    ldg_controller_release(&controller, ldg_button_source(BTN_SOUTH));
    pad = take(&controller);
    g_assert_true(pad.across == 0 && pad.down == 0 && !pad.jump);

    g_assert_cmpint(ldg_control_of_button(BTN_EAST), ==, LDG_CONTROL_JUMP);
    g_assert_cmpint(ldg_control_of_button(BTN_WEST), ==, LDG_CONTROL_REWIND);
    g_assert_cmpint(ldg_control_of_button(BTN_TL), ==, LDG_CONTROL_REWIND);
    g_assert_cmpint(ldg_control_of_button(BTN_TR), ==, LDG_CONTROL_WALK);
    g_assert_cmpint(ldg_control_of_button(BTN_NORTH), ==, LDG_CONTROL_NEXT_KIND);
    g_assert_cmpint(ldg_control_of_button(BTN_START), ==, LDG_CONTROL_PAUSE);
    g_assert_cmpint(ldg_control_of_button(BTN_SELECT), ==, LDG_CONTROL_RESTART);
    g_assert_cmpint(ldg_control_of_button(BTN_THUMBL), ==, LDG_CONTROL_NONE);
}

static LdgPad tilt(uint16_t axis, double value)
{
    LdgController controller = {0};
    ldg_controller_tilt(&controller, axis, value);
    return take(&controller);
}

static void test_axes(void)
{
    g_assert_cmpint(tilt(ABS_X, 0.24).across, ==, 0);
    g_assert_cmpint(tilt(ABS_X, -0.475).across, ==, -LDG_SCALE_ONE / 2);
    g_assert_cmpint(tilt(ABS_X, 0.71).across, ==, LDG_SCALE_ONE);
    g_assert_cmpint(tilt(ABS_Y, 0.45).down, ==, 0);
    g_assert_cmpint(tilt(ABS_Y, -1).down, ==, -LDG_SCALE_ONE);
    g_assert_cmpint(tilt(ABS_HAT0X, -1).across, ==, -LDG_SCALE_ONE);
    g_assert_cmpint(tilt(ABS_HAT0Y, 1).down, ==, LDG_SCALE_ONE);
    g_assert_cmpint(tilt(ABS_RX, 1).across, ==, 0);
}

static void test_tap(void)
{
    LdgController controller = {0};
    ldg_controller_press(&controller, 65, LDG_CONTROL_JUMP);
    ldg_controller_release(&controller, 65);
    g_assert_true(take(&controller).jump);
    g_assert_false(take(&controller).jump);
}

static void test_two_keys(void)
{
    LdgController controller = {0};
    g_assert_true(ldg_controller_press(&controller, 40, LDG_CONTROL_RIGHT));
    g_assert_false(ldg_controller_press(&controller, 40, LDG_CONTROL_RIGHT));
    ldg_controller_press(&controller, 114, LDG_CONTROL_RIGHT);
    ldg_controller_tilt(&controller, ABS_X, 1);
    g_assert_cmpint(take(&controller).across, ==, LDG_SCALE_ONE);
    ldg_controller_tilt(&controller, ABS_X, 0);
    ldg_controller_release(&controller, 40);
    ldg_controller_press(&controller, 50, LDG_CONTROL_WALK);
    g_assert_cmpint(take(&controller).across, ==, LDG_SCALE_ONE * 90 / 240);
    ldg_controller_release(&controller, 114);
    g_assert_false(ldg_controller_steers(&controller));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/controller/maps-a-gamepads-buttons", test_buttons);
    g_test_add_func("/editor/controller/maps-its-stick-and-its-hat", test_axes);
    g_test_add_func("/editor/controller/a-tap-between-ticks-counts-once", test_tap);
    g_test_add_func("/editor/controller/holds-while-any-key-does", test_two_keys);
    return g_test_run();
}
