#include "rigging.h"

#include <math.h>

enum {
    LEFT,
    RIGHT
};

/* Two feet with no legs, and a clip of one second for them. */
static LdgRig *new_feet(void)
{
    LdgRig *rig = ldg_rig_new();
    rig->height = 48;
    node_of(rig, add_joint(rig, "left", NONE, 0, 0, 0))->foot = LDG_FOOT_LEFT;
    node_of(rig, add_joint(rig, "right", NONE, 0, 0, 0))->foot = LDG_FOOT_RIGHT;
    add_clip(rig, "go", 1);
    return rig;
}

static LdgRig *new_walker(LdgEase ease, double forwards)
{
    LdgRig *rig = new_feet();
    rig->faces_left = forwards < 0;
    add_keys(rig, LEFT, LDG_CHANNEL_X, ease, (double[]){0, 10 * forwards, 0.5, -10 * forwards}, 4);
    add_keys(rig, RIGHT, LDG_CHANNEL_X, ease, (double[]){0, -10 * forwards, 0.5, 10 * forwards}, 4);
    ADD_CURVE(rig, LEFT, Y, LINEAR, 0, 0, 0.5, 0, 0.75, -4);
    ADD_CURVE(rig, RIGHT, Y, LINEAR, 0, 0, 0.25, -4, 0.5, 0);
    return rig;
}

static LdgMovement body(double width, double height)
{
    LdgMovement movement = ldg_default_movement();
    movement.width = (LdgFixed)(width * LDG_PIXEL);
    movement.height = (LdgFixed)(height * LDG_PIXEL);
    return movement;
}

static float stride_of(const Puppet *puppet)
{
    return ldg_animation_clip(&puppet->animation, 0).stride;
}

/* How far a node wanders in the world while a body walks through a span of a clip's time. */
static double measure_drift(Puppet *puppet, const char *foot, LdgMovement movement, double from,
                            double to)
{
    const LdgAnimation *animation = &puppet->animation;
    LdgFixed stride = ldg_clip_stride(animation, 0, &movement);
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (LdgFixed x = 0; x < stride; x += stride / 997) {
        LdgPlay play =
            ldg_default_play(0, ldg_clip_time_at_stride(animation, 0, (float)x / (float)stride));
        if (play.time < from * LDG_SECOND || play.time > to * LDG_SECOND)
            continue;
        LdgPlacement placement = ldg_animation_place(animation, &movement, (LdgPoint){x, 0}, 1);
        puppet->pose = ldg_pose_begin(puppet->memory, animation, placement);
        ldg_pose_play(puppet->pose, &play, 1);
        ldg_pose_finish(puppet->pose);
        least = fmin(least, puppet_node(puppet, foot).x);
        most = fmax(most, puppet_node(puppet, foot).x);
    }
    g_assert_cmpfloat(most, >=, least);
    return most - least;
}

static void test_even_walk(void)
{
    g_autoptr(LdgRig) rig = new_walker(LDG_EASE_LINEAR, 1);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(stride_of(puppet), 40);
    g_assert_cmpuint(puppet->baked->rows.counts[LDG_RIG_PACES], ==, 0);
    g_assert_cmpint(ldg_clip_time_at_stride(&puppet->animation, 0, 0.25F), ==, 250000);
}

static void test_eased_walk(void)
{
    for (int forwards = -1; forwards <= 1; forwards += 2) {
        g_autoptr(LdgRig) rig = new_walker(LDG_EASE_SMOOTH, forwards);
        g_autoptr(Puppet) puppet = puppet_new(rig);
        assert_near(stride_of(puppet), 40);
        g_assert_cmpfloat(measure_drift(puppet, "left", body(80, 480), 0, 0.5), <, 0.1);
        g_assert_cmpfloat(measure_drift(puppet, "right", body(80, 480), 0.5, 1), <, 0.1);
    }
}

static void test_legs(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) puppet = puppet_new_fitted(rig, (LdgRigFit){.width = 24 * LDG_PIXEL});
    assert_near(stride_of(puppet), 28);
    g_assert_cmpfloat(measure_drift(puppet, "left_foot_end", body(72, 96), 0, 0.4), <, 0.1);
    g_assert_cmpfloat(measure_drift(puppet, "right_foot_end", body(72, 96), 0.4, 0.8), <, 0.1);
}

/* Each foot is down for a fifth of the loop and covers 20 px, so the loop covers 100. */
static void test_run(void)
{
    g_autoptr(LdgRig) rig = new_feet();
    ADD_CURVE(rig, LEFT, X, LINEAR, 0, 10, 0.2, -10);
    ADD_CURVE(rig, LEFT, Y, LINEAR, 0, 0, 0.2, 0, 0.6, -10);
    ADD_CURVE(rig, RIGHT, X, LINEAR, 0.5, 10, 0.7, -10);
    ADD_CURVE(rig, RIGHT, Y, LINEAR, 0.1, -10, 0.5, 0, 0.7, 0);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(stride_of(puppet), 100);

    clip_of(rig, 0)->stride = 130;
    g_autoptr(Puppet) leaping = puppet_new(rig);
    assert_near(stride_of(leaping), 130);
    g_assert_cmpfloat(measure_drift(leaping, "right", body(24, 48), 0.5, 0.7), <, 0.1);
}

static void test_climb(void)
{
    g_autoptr(LdgRig) rig = new_feet();
    ADD_CURVE(rig, LEFT, Y, LINEAR, 0, -12, 0.5, 0);
    ADD_CURVE(rig, RIGHT, Y, LINEAR, 0, 0, 0.5, -12);
    g_autoptr(Puppet) puppet = puppet_new_fitted(rig, (LdgRigFit){.width = 24 * LDG_PIXEL});
    LdgMovement tall = body(24, 96);
    assert_near(ldg_clip_stride(&puppet->animation, 0, &tall) / 1000.0, 48);
}

static void test_shuffle(void)
{
    g_autoptr(LdgRig) rig = new_walker(LDG_EASE_SMOOTH, 0.05);
    g_array_set_size(clip_of(rig, 0)->curves, 2);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(stride_of(puppet), 0);
}

static void test_stated(void)
{
    g_autoptr(LdgRig) rig = new_walker(LDG_EASE_SMOOTH, 1);
    clip_of(rig, 0)->stride = 90;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(stride_of(puppet), 90);
    g_assert_cmpint(ldg_clip_time_at_stride(&puppet->animation, 0, 0.1F), ==, 100000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stride/is-what-the-planted-feet-cover", test_even_walk);
    g_test_add_func("/stride/an-eased-foot-does-not-drift", test_eased_walk);
    g_test_add_func("/stride/legs-do-not-drift-on-a-stretched-body", test_legs);
    g_test_add_func("/stride/a-run-flies-on-between-footfalls", test_run);
    g_test_add_func("/stride/a-climb-is-measured-upwards", test_climb);
    g_test_add_func("/stride/a-shuffle-has-none", test_shuffle);
    g_test_add_func("/stride/a-stated-one-stands", test_stated);
    return g_test_run();
}
