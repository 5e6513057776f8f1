#include "pose_state.h"
#include "rigging.h"

static Puppet *pose_at_rest(const LdgRig *rig)
{
    Puppet *puppet = puppet_new(rig);
    puppet_show(puppet, NONE, 0);
    return puppet;
}

static void assert_matrix(LdgMatrix m, LdgMatrix wanted)
{
    assert_near(m.a, wanted.a);
    assert_near(m.b, wanted.b);
    assert_near(m.c, wanted.c);
    assert_near(m.d, wanted.d);
    assert_place(m, wanted.x, wanted.y);
}

static void test_directions(void)
{
    for (int quarter = -3000; quarter <= 3000; quarter++) {
        LdgVector v = ldg_direction((float)quarter / 4);
        g_assert_cmpfloat_with_epsilon((double)v.x, cos(quarter * G_PI / 720), 1e-6);
        g_assert_cmpfloat_with_epsilon((double)v.y, sin(quarter * G_PI / 720), 1e-6);
    }
    g_assert_true(ldg_direction(-90).x == 0 && ldg_direction(-90).y == -1);
}

static void test_skew(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    double *rest = node_of(rig, add_joint(rig, "it", NONE, 1, 2, 0))->rest;
    rest[LDG_CHANNEL_ROTATION] = 90;
    rest[LDG_CHANNEL_SKEW] = -60;
    rest[LDG_CHANNEL_SCALE_X] = 3;
    rest[LDG_CHANNEL_SCALE_Y] = 2;
    g_autoptr(Puppet) puppet = pose_at_rest(rig);
    assert_matrix(puppet_node(puppet, "it"), (LdgMatrix){0, 3, -1, 1.732F, 1, 2});
}

/* The parent is at (100, 0), turned a quarter and scaled. Its child is at (5, 0), turned a quarter.
 */
static void test_inheritance(void)
{
    static const struct {
        uint32_t keeps;
        double scale_x, scale_y;
        LdgMatrix space;
    } cases[] = {
        {0, 2, 2, {-2, 0, 0, -2, 100, 10}},
        {LDG_KEEPS_POSITION, 2, 2, {-2, 0, 0, -2, 5, 0}},
        {LDG_KEEPS_ROTATION, 2, 2, {0, 2, -2, 0, 100, 10}},
        {LDG_KEEPS_SCALE, 2, 3, {-1, 0, 0, -1, 100, 10}},
        {LDG_KEEPS_SCALE, 0, 0, {-1, 0, 0, -1, 100, 0}},
        {LDG_KEEPS_SCALE | LDG_KEEPS_ROTATION, 2, 3, {0, 1, -1, 0, 100, 10}},
        {LDG_KEEPS_SCALE, 2, -2, {1, 0, 0, -1, 100, 10}},
        {LDG_KEEPS_SCALE | LDG_KEEPS_REFLECTION, 2, -2, {1, 0, 0, 1, 100, 10}},
        {LDG_KEEPS_REFLECTION, 2, -2, {2, 0, 0, 2, 100, 10}},
        {LDG_KEEPS_ROTATION, -2, 2, {0, 2, 2, 0, 100, -10}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LdgRig) rig = ldg_rig_new();
        double *rest = node_of(rig, add_joint(rig, "parent", NONE, 100, 0, 0))->rest;
        rest[LDG_CHANNEL_ROTATION] = 90;
        rest[LDG_CHANNEL_SCALE_X] = cases[i].scale_x;
        rest[LDG_CHANNEL_SCALE_Y] = cases[i].scale_y;
        LdgRigNode *child = node_of(rig, add_joint(rig, "child", 0, 5, 0, 0));
        child->rest[LDG_CHANNEL_ROTATION] = 90;
        child->keeps = cases[i].keeps;
        g_autoptr(Puppet) puppet = pose_at_rest(rig);
        assert_matrix(puppet_node(puppet, "child"), cases[i].space);
    }
}

static void test_nesting(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    LdgRigNode *nest = node_of(rig, add_joint(rig, "nest", NONE, 100, 0, 0));
    nest->keeps = LDG_KEEPS_WITHIN;
    nest->rest[LDG_CHANNEL_SCALE_X] = -2;
    double *rest = node_of(rig, add_joint(rig, "parent", 0, 1, 0, 0))->rest;
    rest[LDG_CHANNEL_ROTATION] = 90;
    rest[LDG_CHANNEL_SCALE_X] = 7;
    node_of(rig, add_joint(rig, "child", 1, 5, 0, 0))->keeps = LDG_KEEPS_SCALE | LDG_KEEPS_POSITION;
    g_autoptr(Puppet) puppet = pose_at_rest(rig);
    assert_matrix(puppet_node(puppet, "child"), (LdgMatrix){0, 1, 2, 0, 90, 0});
}

enum {
    HIPS,
    THIGH,
    SHIN,
    TOE,
    FOOT
};

/* It lies along x, with a thigh of 30 and a shin of 40. */
static LdgRig *new_leg(double x, double y)
{
    LdgRig *rig = ldg_rig_new();
    add_joint(rig, "hips", NONE, 0, 0, 0);
    add_joint(rig, "thigh", HIPS, 0, 0, 30);
    add_joint(rig, "shin", THIGH, 30, 0, 40);
    add_joint(rig, "toe", SHIN, 40, 0, 5);
    add_handle(rig, "foot", HIPS, SHIN, x, y);
    return rig;
}

static void test_bends(void)
{
    for (int bend = -1; bend <= 1; bend += 2) {
        for (int mirror = -1; mirror <= 1; mirror += 2) {
            g_autoptr(LdgRig) rig = new_leg(0, 50);
            node_of(rig, FOOT)->rest[LDG_CHANNEL_BEND] = bend;
            node_of(rig, HIPS)->rest[LDG_CHANNEL_SCALE_X] = mirror;
            g_autoptr(Puppet) puppet = pose_at_rest(rig);
            assert_place(puppet_node(puppet, "shin"), 24 * bend * mirror, 18);
            assert_place(puppet_node(puppet, "toe"), 0, 50);
        }
    }
}

static void test_any_target(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int i = 0; i < 300; i++) {
        double angle = g_rand_double_range(random, 0, 7),
               distance = g_rand_double_range(random, 1, 90);
        g_autoptr(LdgRig) rig = new_leg(distance * cos(angle), distance * sin(angle));
        node_of(rig, THIGH)->rest[LDG_CHANNEL_ROTATION] = g_rand_double_range(random, -400, 400);
        node_of(rig, SHIN)->rest[LDG_CHANNEL_ROTATION] = g_rand_double_range(random, -400, 400);
        g_autoptr(Puppet) puppet = pose_at_rest(rig);
        double reached = CLAMP(distance, 10, 70);
        assert_place(puppet_node(puppet, "toe"), reached * cos(angle), reached * sin(angle));
    }
}

static void test_target_at_the_root(void)
{
    g_autoptr(LdgRig) rig = new_leg(0, 0);
    g_autoptr(Puppet) puppet = pose_at_rest(rig);
    assert_place(puppet_node(puppet, "toe"), -10, 0);
}

/* In full, the thigh turns 36.87 degrees. From half of that, the handle lies at 125.09. */
static void test_weight(void)
{
    g_autoptr(LdgRig) rig = new_leg(0, 50);
    node_of(rig, FOOT)->rest[LDG_CHANNEL_WEIGHT] = 0.5;
    g_autoptr(Puppet) half = pose_at_rest(rig);
    assert_near(puppet_angle(half, "thigh"), 18.435);
    assert_near(puppet_angle(half, "shin") - puppet_angle(half, "thigh"), (125.088 - 36.87) / 2);
    node_of(rig, FOOT)->rest[LDG_CHANNEL_WEIGHT] = 0;
    g_autoptr(Puppet) none = pose_at_rest(rig);
    assert_place(puppet_node(none, "toe"), 70, 0);
}

static void test_one_bone(void)
{
    g_autoptr(LdgRig) rig = new_leg(30, 100);
    node_of(rig, FOOT)->chain = 1;
    g_autoptr(Puppet) whole = pose_at_rest(rig);
    assert_place(puppet_node(whole, "toe"), 30, 40);
    node_of(rig, FOOT)->rest[LDG_CHANNEL_WEIGHT] = 0.5;
    g_autoptr(Puppet) half = pose_at_rest(rig);
    assert_near(puppet_angle(half, "shin"), 45);
}

static void test_order_of_limbs(void)
{
    g_autoptr(LdgRig) rig = new_leg(100, 50);
    node_of(rig, FOOT)->limb = TOE;
    node_of(rig, FOOT)->chain = 1;
    add_handle(rig, "ankle", HIPS, SHIN, 0, 50);
    g_autoptr(Puppet) puppet = pose_at_rest(rig);
    assert_place(puppet_node(puppet, "toe"), 0, 50);
    assert_near(puppet_angle(puppet, "toe"), 0);
}

static void test_shifting(void)
{
    g_autoptr(LdgRig) rig = new_leg(20, 0);
    node_of(rig, HIPS)->rest[LDG_CHANNEL_ROTATION] = 90;
    node_of(rig, HIPS)->rest[LDG_CHANNEL_SCALE_Y] = -1;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    ldg_pose_locate(puppet_begin(puppet));
    ldg_pose_shift(puppet->pose, FOOT, (LdgVector){3, 4});
    ldg_pose_turn(puppet->pose, FOOT, 10);
    ldg_pose_finish(puppet->pose);
    assert_place(puppet_node(puppet, "toe"), 3, 24);
    assert_near(puppet_angle(puppet, "foot"), 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pose/bones/directions-agree-with-libm", test_directions);
    g_test_add_func("/pose/bones/skew-turns-the-y-axis", test_skew);
    g_test_add_func("/pose/bones/a-node-keeps-what-it-says", test_inheritance);
    g_test_add_func("/pose/bones/a-nested-node-keeps-things-within-its-rig", test_nesting);
    g_test_add_func("/pose/bones/a-knee-bends-to-its-side", test_bends);
    g_test_add_func("/pose/bones/a-limb-comes-as-near-as-it-can", test_any_target);
    g_test_add_func("/pose/bones/a-limb-folds-for-a-handle-at-its-root", test_target_at_the_root);
    g_test_add_func("/pose/bones/a-weight-is-a-part-of-each-turn", test_weight);
    g_test_add_func("/pose/bones/one-bone-points-at-its-handle", test_one_bone);
    g_test_add_func("/pose/bones/a-limb-is-solved-after-one-that-carries-it", test_order_of_limbs);
    g_test_add_func("/pose/bones/a-handle-is-moved-in-the-rigs-space", test_shifting);
    return g_test_run();
}
