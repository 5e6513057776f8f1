#include "rigging.h"

#include <math.h>

static LdgPoint point_at(double x, double y, double degrees, double distance)
{
    return (LdgPoint){(LdgFixed)lround((x + distance * cos(degrees * G_PI / 180)) * LDG_PIXEL),
                      (LdgFixed)lround((y + distance * sin(degrees * G_PI / 180)) * LDG_PIXEL)};
}

static void aim_over(Puppet *puppet, LdgPlacement placement, LdgPlay below, LdgPoint target,
                     float weight)
{
    puppet->pose = ldg_pose_begin(puppet->memory, &puppet->animation, placement);
    ldg_pose_play(puppet->pose, &below, 1);
    ldg_pose_aim(puppet->pose, 0, target, weight);
    ldg_pose_finish(puppet->pose);
}

static void aim_at(Puppet *puppet, LdgPoint target, float weight)
{
    aim_over(puppet, ldg_default_placement(), weighted(NONE, 0, 1), target, weight);
}

static double miss_of(const Puppet *puppet, LdgPoint target)
{
    LdgMatrix muzzle = puppet_node(puppet, "muzzle");
    double direction =
        atan2(target.y / 1000.0 - (double)muzzle.y, target.x / 1000.0 - (double)muzzle.x);
    return fabs(remainder(direction * 180 / G_PI - puppet_angle(puppet, "muzzle"), 360));
}

static void test_on_target(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new_fitted(rig, (LdgRigFit){.width = 24 * LDG_PIXEL});
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    LdgMovement movement = {.width = 36 * LDG_PIXEL, .height = 48 * LDG_PIXEL};
    for (int i = 0; i < 400; i++) {
        int facing = i % 2 ? -1 : 1;
        double angle = g_rand_double_range(random, -80, 80);
        LdgPoint target = point_at(500, 66, facing < 0 ? 180 - angle : angle,
                                   g_rand_double_range(random, 50, 900));
        aim_over(
            puppet,
            ldg_animation_place(&puppet->animation, &movement, (LdgPoint){500000, 100000}, facing),
            weighted(1, g_rand_double(random), 1), target, 1);
        g_assert_cmpfloat(miss_of(puppet, target), <, 0.1);
        LdgMatrix grip = puppet_node(puppet, "left_hand"),
                  trigger = puppet_node(puppet, "right_hand");
        assert_place(puppet_node(puppet, "left_hand_end"), grip.x, grip.y);
        assert_place(puppet_node(puppet, "right_hand_end"), trigger.x, trigger.y);
    }
}

/* The gun turns about (0, -34), and its line of fire passes 2 px above that. */
static void test_near_target(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    aim_at(puppet, (LdgPoint){10000, -36000}, 1);
    g_assert_cmpfloat_with_epsilon(puppet_angle(puppet, "gun"), 0, 0.05);
}

static void test_range(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    aim_at(puppet, point_at(0, -34, -150, 300), 1);
    assert_near(puppet_angle(puppet, "gun"), -100);
    assert_near(puppet_angle(puppet, "head"), -30);
    aim_at(puppet, point_at(0, -34, 150, 300), 0.5F);
    assert_near(puppet_angle(puppet, "gun"), 50);
}

/* Most of the turn is in one half of the range, as when an artist's middle pose is off. */
static void test_uneven_poses(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    add_joint(rig, "muzzle", add_joint(rig, "arm", NONE, 0, 0, 0), 10, 0, 0);
    const double angles[] = {-62, 9, 57};
    for (int i = 0; i < 3; i++) {
        add_clip(rig, "pose", 0);
        ADD_CONSTANT(rig, 0, ROTATION, angles[i]);
    }
    add_aim(rig, 1, -60, 60, 3);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    for (int angle = -55; angle <= 55; angle += 5) {
        aim_at(puppet, point_at(0, 0, angle, 200), 1);
        g_assert_cmpfloat_with_epsilon(puppet_angle(puppet, "arm"), angle, 0.05);
    }
}

/* Three sheets of two frames each, for up, ahead and down, over a clip of twice their length. */
static LdgRig *new_flipbook(void)
{
    LdgRig *rig = ldg_rig_new();
    for (int i = 0; i < 6; i++)
        add_rectangle(rig, 8, 8);
    add_quad(rig, "sprite", NONE, 0);
    add_clip(rig, "run", 2);
    for (int i = 0; i < 3; i++) {
        add_clip(rig, "sheet", 1);
        ADD_CURVE(rig, 0, FRAME, HOLD, 0, 2 * i, 0.5, 2 * i + 1);
    }
    add_aim(rig, 0, -60, 60, 3);
    return rig;
}

static void test_flipbook(void)
{
    static const int cases[][2] = {{-120, 0}, {-31, 0}, {-29, 2}, {0, 2},
                                   {29, 2},   {31, 4},  {170, 4}};
    g_autoptr(LdgRig) rig = new_flipbook();
    for (int left = 0; left < 2; left++) {
        rig->faces_left = left;
        g_autoptr(Puppet) puppet = puppet_new(rig);
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            aim_at(puppet, point_at(0, 0, left ? 180 - cases[i][0] : cases[i][0], 100), 1);
            g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, cases[i][1]);
        }
    }
}

static void test_in_step(void)
{
    g_autoptr(LdgRig) rig = new_flipbook();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    aim_over(puppet, ldg_default_placement(), weighted(0, 0.9, 1), point_at(0, 0, 0, 100), 1);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 2);
    aim_over(puppet, ldg_default_placement(), weighted(0, 1.1, 1), point_at(0, 0, 0, 100), 1);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 3);
}

static void test_not_with_ambient(void)
{
    g_autoptr(LdgRig) rig = new_flipbook();
    uint32_t flame = add_clip(rig, "flame", 1);
    clip_of(rig, flame)->ambient = true;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    const LdgPlay layers[] = {weighted(flame, 0.1, 1), weighted(0, 1.1, 1)};
    ldg_pose_play(puppet_begin(puppet), &layers[0], 1);
    ldg_pose_play(puppet->pose, &layers[1], 1);
    ldg_pose_aim(puppet->pose, 0, point_at(0, 0, 0, 100), 1);
    ldg_pose_finish(puppet->pose);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pose/aim/a-runner-is-on-target-with-both-hands-on-the-gun", test_on_target);
    g_test_add_func("/pose/aim/holds-for-a-target-nearer-than-the-muzzle", test_near_target);
    g_test_add_func("/pose/aim/stops-at-the-ends-of-its-range", test_range);
    g_test_add_func("/pose/aim/makes-up-for-uneven-poses", test_uneven_poses);
    g_test_add_func("/pose/aim/a-flipbook-shows-the-nearest-sheet", test_flipbook);
    g_test_add_func("/pose/aim/keeps-in-step-with-the-lowest-layer", test_in_step);
    g_test_add_func("/pose/aim/takes-no-step-from-an-ambient-clip", test_not_with_ambient);
    return g_test_run();
}
