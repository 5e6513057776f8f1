/* Bones, their keys and IK. */
#include "skeletons.h"

#include <math.h>

/* The bone "b", and a clip "go" of 10 frames with this track for it. */
static Skeleton open_track(int plays, const char *track)
{
    return skeleton_open("'bone': [{'name': 'b'}], 'animation': [{'name': 'go', 'duration': 10,"
                         "'playTimes': %d, 'bone': [{'name': 'b', %s}]}]",
                         plays, track);
}

static LdgMatrix bone_at(Skeleton skeleton, const char *name, double frame)
{
    skeleton_show(skeleton, "go", frame);
    return puppet_node(skeleton.puppet, name);
}

static double angle_at(Skeleton skeleton, double frame)
{
    skeleton_show(skeleton, "go", frame);
    return puppet_angle(skeleton.puppet, "b");
}

static void test_keys_are_relative_to_the_rest_pose_in_both_forms(void)
{
    const char *tracks[] = {
        "'frame': [{'transform': {'x': 1, 'y': 2, 'skX': 60, 'skY': 60, 'scX': 3}}]",
        "'translateFrame': [{'x': 1, 'y': 2}], 'rotateFrame': [{'rotate': 60}], 'scaleFrame': "
        "[{'x': 3}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        Skeleton skeleton = skeleton_open(
            "'bone': [{'name': 'b', 'transform': {'x': 10, 'skX': 30, 'skY': 30, 'scX': 2}}],"
            "'animation': [{'name': 'go', 'bone': [{'name': 'b', %s}]}]",
            tracks[i]);
        LdgMatrix bone = bone_at(skeleton, "b", 0);
        assert_place(bone, 11, 2);
        assert_near(bone.b, 6);
        assert_near(bone.c, -1);
    }
}

static void test_skew_turns_the_y_axis_alone(void)
{
    const char *transforms[] = {"'skX': 90", "'skew': 90"};
    for (size_t i = 0; i < G_N_ELEMENTS(transforms); i++) {
        Skeleton skeleton =
            skeleton_open("'bone': [{'name': 'b', 'transform': {%s}}]", transforms[i]);
        skeleton_show(skeleton, NULL, 0);
        assert_near(puppet_node(skeleton.puppet, "b").a, 1);
        assert_near(puppet_node(skeleton.puppet, "b").c, -1);
    }
}

static void test_bones_inherit_what_their_flags_say(void)
{
    static const struct {
        const char *flags;
        double y, a, b, c;
    } cases[] = {
        {"'length': 0", 25, 0, 2, 2},
        {"'inheritScale': false", 25, 0, 1, 1},
        {"'inheritScale': 'false', 'inheritReflection': 0", 25, 0, 1, -1},
        {"'inheritReflection': false", 25, 0, 2, 2},
        {"'inheritScale': false, 'inheritRotation': false", 25, 1, 0, 0},
        {"'inheritTranslation': false", 0, 0, 2, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Skeleton skeleton = skeleton_open(
            "'bone': [{'name': 'b', 'parent': 'later', 'transform': {'x': 10}, %s},"
            "{'name': 'later', 'transform': {'y': 5, 'rotate': 90, 'scX': 2, 'scY': -2}}]",
            cases[i].flags);
        skeleton_show(skeleton, NULL, 0);
        LdgMatrix bone = puppet_node(skeleton.puppet, "b");
        assert_near(bone.y, cases[i].y);
        assert_near(bone.a, cases[i].a);
        assert_near(bone.b, cases[i].b);
        assert_near(bone.c, cases[i].c);
    }
}

static void test_each_easing_has_its_shape(void)
{
    static const struct {
        const char *easing;
        double frame, x;
    } cases[] = {
        {"'y': 0", 9.9, 0},
        {"'tweenEasing': null", 9.9, 0},
        {"'tweenEasing': 'NaN'", 9.9, 0},
        {"'tweenEasing': -2", 9.9, 0},
        {"'tweenEasing': 0", 2.5, 25},
        {"'tweenEasing': -1", 5, 25},
        {"'tweenEasing': -0.5", 5, 37.5},
        {"'tweenEasing': 1", 5, 75},
        {"'tweenEasing': 2", 2.5, 14.645},
        {"'tweenEasing': 0, 'curve': [0.333333, 0, 0.666667, 0]", 5, 12.5},
        {"'curve': [0, 0, 0.333333, 0, 0.666667, 0, 1, 1]", 5, 12.5},
        {"'curve': [0, 0, 0.5, 2, 0.5, 2, 0.5, 2, 1, 1]", 2.5, 100},
        {"'curve': [0, 0, 0.5, 2, 0.5, 2, 0.5, 2, 1, 1]", 7.5, 150},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *track = g_strdup_printf(
            "'translateFrame': [{'duration': 10, %s}, {'x': 100}]", cases[i].easing);
        Skeleton skeleton = open_track(1, track);
        assert_near(bone_at(skeleton, "b", cases[i].frame).x, cases[i].x);
        assert_near(bone_at(skeleton, "b", 10).x, 100);
    }
}

static void test_the_last_key_heads_for_the_first_only_if_a_round_follows(void)
{
    const char *track = "'translateFrame': [{'duration': 2}, {'x': 80, 'tweenEasing': 0}]";
    assert_near(bone_at(open_track(0, track), "b", 8).x, 20);
    assert_near(bone_at(open_track(1, track), "b", 8).x, 80);

    Skeleton twice = open_track(2, track);
    assert_near(bone_at(twice, "b", 8).x, 20);
    assert_near(bone_at(twice, "b", 11).x, 0);
    assert_near(bone_at(twice, "b", 18).x, 80);
    assert_near(bone_at(twice, "b", 31).x, 80);
}

static void test_a_key_beyond_the_end_is_only_headed_for(void)
{
    Skeleton skeleton =
        open_track(1, "'translateFrame': [{'duration': 20, 'tweenEasing': 0}, {'x': 100}]");
    assert_near(bone_at(skeleton, "b", 15).x, 50);
}

static void test_rotation_goes_the_short_way_unless_it_is_forced(void)
{
    static const struct {
        int from, to, turns;
        double swept;
    } cases[] = {{170, -170, 0, 20}, {0, 90, 1, 90},     {0, -90, 1, 270}, {0, 90, -1, -270},
                 {0, 90, 2, 450},    {0, -90, -3, -810}, {0, 0, 1, 0},     {0, 0, 2, 360}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int from = cases[i].from, to = cases[i].to, turns = cases[i].turns;
        g_autofree char *split =
            g_strdup_printf("'rotateFrame': [{'duration': 10, 'tweenEasing': 0, 'rotate': %d, "
                            "'clockwise': %d}, {'rotate': %d}]",
                            from, turns, to);
        g_autofree char *whole =
            g_strdup_printf("'frame': [{'duration': 10, 'tweenEasing': 0, 'transform': {'rotate': "
                            "%d}, 'tweenRotate': %d}, {'transform': {'rotate': %d}}]",
                            from, turns, to);
        assert_near(angle_at(open_track(1, split), 1), from + cases[i].swept / 10);
        assert_near(angle_at(open_track(1, whole), 1), from + cases[i].swept / 10);
    }
}

static void test_a_track_has_its_own_scale_and_offset(void)
{
    Skeleton skeleton = open_track(0, "'scale': 0.5, 'offset': 0.2, 'translateFrame': "
                                      "[{'duration': 10, 'tweenEasing': 0}, {'x': 100}]");
    assert_near(bone_at(skeleton, "b", 0).x, 20);
    assert_near(bone_at(skeleton, "b", 3).x, 80);
    assert_near(bone_at(skeleton, "b", 4.5).x, 10);
}

static void test_a_clip_lasts_by_its_rate_its_scale_and_its_rounds(void)
{
    Skeleton skeleton =
        skeleton_open("'frameRate': 20, 'animation': [{'name': 'still', 'duration': 0},"
                      "{'name': 'slow', 'duration': 10, 'scale': 2, 'playTimes': 3}, {'name': 'a "
                      "loop', 'duration': 5, 'playTimes': 0}]");
    assert_near(clip_of(skeleton.rig, 0)->duration, 0);
    assert_near(clip_of(skeleton.rig, 1)->duration, 3);
    assert_near(clip_of(skeleton.rig, 2)->duration, 0.25);
    g_assert_true(!clip_of(skeleton.rig, 1)->loops && clip_of(skeleton.rig, 2)->loops);
    assert_near(clip_of(skeleton_open("'frameRate': 0, 'animation': [{'name': 'x'}]").rig, 0)->rate,
                24);
}

/* Two bones of 50 from the origin, and a target at 60, 0. */
static Skeleton open_leg(const char *constraint, const char *keys)
{
    return skeleton_open(
        "'bone': [{'name': 'thigh'}, {'name': 'b', 'parent': 'thigh', 'length': 50, 'transform': "
        "{'x': 50}},"
        "{'name': 'target', 'transform': {'x': 60}}],"
        "'ik': [{'name': 'k', 'bone': 'b', 'target': 'target', %s}],"
        "'animation': [{'name': 'go', 'duration': 10, 'ik': [{'name': 'k', 'frame': [%s]}]}]",
        constraint, keys);
}

static void test_ik_bends_to_the_side_that_is_given(void)
{
    assert_place(bone_at(open_leg("'chain': 1", ""), "b", 0), 30, -40);
    assert_place(bone_at(open_leg("'chain': 5, 'bendPositive': false", ""), "b", 0), 30, 40);
    assert_place(bone_at(open_leg("'chain': 1, 'bendPositive': 'false'", ""), "b", 0), 30, 40);
    assert_place(bone_at(open_leg("'chain': 0", ""), "b", 0), 50, 0);
}

static void test_ik_keys_change_the_weight_and_the_bend(void)
{
    Skeleton skeleton =
        open_leg("'chain': 1", "{'duration': 4, 'weight': 0, 'tweenEasing': 0}, {'duration': 4, "
                               "'tweenEasing': 0}, {'bendPositive': false}");
    assert_place(bone_at(skeleton, "b", 0), 50, 0);
    assert_place(bone_at(skeleton, "b", 2), 100 / sqrt(5), -50 / sqrt(5));
    assert_place(bone_at(skeleton, "b", 7.9), 30, -40);
    assert_place(bone_at(skeleton, "b", 8), 30, 40);
}

static void test_two_limbs_reach_for_one_target(void)
{
    Skeleton skeleton =
        skeleton_open("'bone': [{'name': 'a', 'length': 1}, {'name': 'b', 'length': 1, "
                      "'transform': {'x': 10}}, {'name': 't', 'transform': {'y': 10}}],"
                      "'ik': [{'name': 'k', 'bone': 'a', 'target': 't'}, {'name': 'k', 'bone': "
                      "'b', 'target': 't'}]");
    skeleton_show(skeleton, NULL, 0);
    assert_near(puppet_angle(skeleton.puppet, "a"), 90);
    assert_near(puppet_angle(skeleton.puppet, "b"), 135);
}

static void test_events_come_from_every_sort_of_key(void)
{
    Skeleton skeleton = skeleton_open(
        "'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}], 'animation': [{'name': "
        "'go', 'duration': 10,"
        "'frame': [{'event': 'old'}, {'sound': 'thud'},"
        "{'events': [{'name': 'footstep', 'strings': ['left'], 'bone': 'b'}]},"
        "{'actions': [{'type': 10, 'name': 'hit', 'slot': 's', 'ints': [3], 'floats': [0.1], "
        "'strings': ['fire']}]}],"
        "'bone': [{'name': 'b', 'frame': [{'duration': 5}, {'event': 'of-bone'}]}],"
        "'slot': [{'name': 's', 'displayFrame': [{'duration': 6}, {'event': 'of-slot'}]}]}]");
    g_assert_cmpstr(
        skeleton_events(skeleton, "go"), ==,
        "0 old; 1 sound thud; 2 footstep left@b; 3 hit fire,3,0.1@b; 5 of-bone@b; 6 of-slot@b");
}

static void test_an_event_at_the_very_end_comes_once_a_round(void)
{
    const char *track = "'frame': [{'duration': 10}, {'duration': 0, 'event': 'step'}]";
    g_assert_cmpstr(skeleton_events(open_track(0, track), "go"), ==, "0 step@b");
    g_assert_cmpstr(skeleton_events(open_track(1, track), "go"), ==, "10 step@b");
    g_assert_cmpstr(skeleton_events(open_track(3, track), "go"), ==,
                    "10 step@b; 20 step@b; 30 step@b");
}

static void test_poses_up_and_down_make_an_aim(void)
{
    Skeleton skeleton = skeleton_open(
        "'bone': [{'name': 'chest'}, {'name': 'gun', 'parent': 'chest'}, {'name': 'sight', "
        "'parent': 'gun'}], 'animation': ["
        "{'name': 'aim_up', 'bone': [{'name': 'chest', 'rotateFrame': [{'rotate': -30}]}, {'name': "
        "'gun', 'rotateFrame': [{'rotate': -60}]}]},"
        "{'name': 'Aim Down', 'bone': [{'name': 'gun', 'rotateFrame': [{'rotate': 90}]}]}]");
    g_assert_cmpuint(g_array_index(skeleton.rig->aims, LdgRigAim, 0).node, ==, 1);
    LdgPose *pose = puppet_begin(skeleton.puppet);
    ldg_pose_aim(pose, 0, (LdgPoint){100 * LDG_PIXEL, -100 * LDG_PIXEL}, 1);
    ldg_pose_finish(pose);
    assert_near(puppet_angle(skeleton.puppet, "gun"), -45);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dragonbones/motion/keys-are-relative-to-the-rest-pose-in-both-forms",
                    test_keys_are_relative_to_the_rest_pose_in_both_forms);
    g_test_add_func("/dragonbones/motion/skew-turns-the-y-axis-alone",
                    test_skew_turns_the_y_axis_alone);
    g_test_add_func("/dragonbones/motion/bones-inherit-what-their-flags-say",
                    test_bones_inherit_what_their_flags_say);
    g_test_add_func("/dragonbones/motion/each-easing-has-its-shape",
                    test_each_easing_has_its_shape);
    g_test_add_func("/dragonbones/motion/the-last-key-heads-for-the-first-only-if-a-round-follows",
                    test_the_last_key_heads_for_the_first_only_if_a_round_follows);
    g_test_add_func("/dragonbones/motion/a-key-beyond-the-end-is-only-headed-for",
                    test_a_key_beyond_the_end_is_only_headed_for);
    g_test_add_func("/dragonbones/motion/rotation-goes-the-short-way-unless-it-is-forced",
                    test_rotation_goes_the_short_way_unless_it_is_forced);
    g_test_add_func("/dragonbones/motion/a-track-has-its-own-scale-and-offset",
                    test_a_track_has_its_own_scale_and_offset);
    g_test_add_func("/dragonbones/motion/a-clip-lasts-by-its-rate-its-scale-and-its-rounds",
                    test_a_clip_lasts_by_its_rate_its_scale_and_its_rounds);
    g_test_add_func("/dragonbones/motion/ik-bends-to-the-side-that-is-given",
                    test_ik_bends_to_the_side_that_is_given);
    g_test_add_func("/dragonbones/motion/ik-keys-change-the-weight-and-the-bend",
                    test_ik_keys_change_the_weight_and_the_bend);
    g_test_add_func("/dragonbones/motion/two-limbs-reach-for-one-target",
                    test_two_limbs_reach_for_one_target);
    g_test_add_func("/dragonbones/motion/events-come-from-every-sort-of-key",
                    test_events_come_from_every_sort_of_key);
    g_test_add_func("/dragonbones/motion/an-event-at-the-very-end-comes-once-a-round",
                    test_an_event_at_the_very_end_comes_once_a_round);
    g_test_add_func("/dragonbones/motion/poses-up-and-down-make-an-aim",
                    test_poses_up_and_down_make_an_aim);
    return g_test_run();
}
