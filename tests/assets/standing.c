/* The built-in figure, set down on slopes and stairs. */
#include "animation.h"
#include "bake.h"
#include "figures.h"
#include "rig_file.h"
#include "stage.h"

#include <math.h>

#define ANKLE 2.4 /* above the sole */

typedef struct {
    Stage *stage;
    LdgBakedRig *baked;
    LdgAnimation animation;
    void *memory;
} Walker;

/* `path` is a rig's, or NULL for the figure. */
static void set_up(Walker *walker, const void *path)
{
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    g_autoptr(LdgRig) rig =
        path ? ldg_rig_file_open(path, NULL, notes, NULL) : ldg_figure_read(LDG_FIGURE_STANDARD);
    walker->baked = ldg_rig_bake(rig, (LdgRigFit){0}, NULL);
    walker->animation = (LdgAnimation){.rig = walker->baked->rows};
    walker->memory = g_malloc(ldg_pose_size(&walker->animation));
    walker->stage = stage_new();
    walker->stage->movement.width = PX(LDG_FIGURE_BOX_WIDTH);
    walker->stage->movement.height = PX(LDG_FIGURE_BOX_HEIGHT);
}

static void tear_down(Walker *walker, const void *data G_GNUC_UNUSED)
{
    g_free(walker->memory);
    ldg_baked_rig_free(walker->baked);
    stage_free(walker->stage);
}

/* Played by distance, from x = 0. Without a clip, it is at rest. */
static const LdgPose *pose_at(Walker *walker, const char *clip_name, double x, int facing,
                              float weight)
{
    const Stage *stage = walker->stage;
    const LdgAnimation *animation = &walker->animation;
    LdgBody body;
    ldg_mover_place(&stage->mover, stage->scene, AT(x, -500), &body);
    g_assert_cmpint(body.mode, ==, LDG_MODE_GROUND);
    LdgPose *pose =
        ldg_pose_begin(walker->memory, animation,
                       ldg_animation_place(animation, &stage->movement, body.position, facing));
    if (clip_name) {
        uint32_t clip = ldg_animation_find_clip(animation, clip_name);
        double strides = facing * x * 1000 / ldg_clip_stride(animation, clip, &stage->movement);
        LdgPlay play = ldg_default_play(
            clip, ldg_clip_time_at_stride(animation, clip, (float)(strides - floor(strides))));
        ldg_pose_play(pose, &play, 1);
    }
    ldg_pose_stand(pose, stage->scene, &stage->movement, weight);
    ldg_pose_finish(pose);
    return pose;
}

static LdgMatrix node_of(const LdgPose *pose, const char *name)
{
    return ldg_pose_node(pose, ldg_animation_find_node(ldg_pose_animation(pose), name));
}

static void assert_legs_reach(const LdgPose *pose)
{
    const char *legs[][2] = {{"left_shin", "left_foot"}, {"right_shin", "right_foot"}};
    const LdgAnimation *animation = ldg_pose_animation(pose);
    for (int i = 0; i < 2; i++) {
        LdgMatrix shin = node_of(pose, legs[i][0]), foot = node_of(pose, legs[i][1]);
        float length =
            ldg_animation_node(animation, ldg_animation_find_node(animation, legs[i][0])).length;
        g_assert_cmpfloat(
            hypotf(shin.x + shin.a * length - foot.x, shin.y + shin.b * length - foot.y), <, 1);
    }
}

static void add_stairs(Stage *stage)
{
    stage_box(stage, SOLID, -300, 0, 600, 40);
    for (int step = 1; step <= 12; step++)
        stage_box(stage, SOLID, 16 * step, -8 * step, 600, 0);
    stage_open(stage);
}

static void rests_both_feet_on_a_slope(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_polygon(walker->stage, SOLID, AT(-200, 150), AT(200, -150), AT(200, 150));
    stage_open(walker->stage);
    for (int facing = -1; facing <= 1; facing += 2) {
        const LdgPose *pose = pose_at(walker, NULL, 17, facing, 1);
        assert_legs_reach(pose);
        for (int side = 0; side < 2; side++) {
            LdgMatrix foot = node_of(pose, side ? "left_foot" : "right_foot");
            g_assert_cmpfloat_with_epsilon(-0.6 * foot.x - 0.8 * foot.y, ANKLE, 0.15);
            g_assert_cmpfloat_with_epsilon(foot.b / foot.a, -0.75, 0.01);
        }
    }
}

static void rests_each_foot_on_its_own_stair(Walker *walker, const void *data G_GNUC_UNUSED)
{
    add_stairs(walker->stage);
    const LdgPose *pose = pose_at(walker, NULL, 62, 1, 1);
    assert_legs_reach(pose);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "left_foot").y, -32 - ANKLE, 0.15);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "right_foot").y, -24 - ANKLE, 0.15);
}

static void keeps_a_foot_level_over_a_drop(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_box(walker->stage, SOLID, -300, 0, 0, 40);
    stage_box(walker->stage, SOLID, 0, 24, 300, 40);
    stage_open(walker->stage);
    const LdgPose *pose = pose_at(walker, NULL, 0, 1, 1);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "left_foot").y, -ANKLE, 0.15);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "right_foot").y, -ANKLE, 0.15);
}

static void stands_with_its_feet_on_a_ledge(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_box(walker->stage, SOLID, -300, 0, 0, 40);
    stage_open(walker->stage);
    for (int x = -12; x < 12; x++) {
        for (int facing = -1; facing <= 1; facing += 2) {
            const LdgPose *pose = pose_at(walker, NULL, x, facing, 1);
            assert_legs_reach(pose);
            g_assert_cmpfloat_with_epsilon(node_of(pose, "left_foot").x, MIN(x + 3 * facing, 0),
                                           0.15);
            g_assert_cmpfloat_with_epsilon(node_of(pose, "right_foot").x, MIN(x - 3 * facing, 0),
                                           0.15);
        }
    }
}

static void keeps_its_toes_out_of_a_stair(Walker *walker, const void *data G_GNUC_UNUSED)
{
    add_stairs(walker->stage);
    g_assert_cmpfloat_with_epsilon(node_of(pose_at(walker, NULL, 59, 1, 1), "left_foot").y,
                                   -32 - ANKLE, 0.15);
    g_assert_cmpfloat_with_epsilon(node_of(pose_at(walker, NULL, 65, -1, 1), "left_foot").y,
                                   -24 - ANKLE, 0.15);
}

/* The left foot is down for the first half of each stride of 48 px. */
static void assert_feet_stay(Walker *walker, int from, int to)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        for (int start = from; start < to; start += 48) {
            LdgMatrix put =
                node_of(pose_at(walker, "walk", start + facing, facing, 1), "left_foot");
            for (int along = 2; along < 24; along++) {
                const LdgPose *pose = pose_at(walker, "walk", start + facing * along, facing, 1);
                LdgMatrix foot = node_of(pose, "left_foot");
                assert_legs_reach(pose);
                g_assert_cmpfloat(hypotf(foot.x - put.x, foot.y - put.y), <, 0.25);
            }
        }
    }
}

static void plants_its_feet_on_hills(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_box(walker->stage, SOLID, -300, 0, 600, 40);
    stage_polygon(walker->stage, SOLID, AT(5, 0), AT(105, -70), AT(140, -75), AT(300, 0));
    stage_open(walker->stage);
    assert_feet_stay(walker, -48, 340);
}

/* A foot comes down at each distance from a stair's edge, and right on it. */
static void plants_its_feet_on_stairs(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_box(walker->stage, SOLID, -300, 0, 600, 40);
    for (int step = 1; step <= 50; step++)
        stage_box(walker->stage, SOLID, 13 * step, -7 * step, 900, 0);
    stage_open(walker->stage);
    assert_feet_stay(walker, -48, 700);
}

static void finds_the_ground_among_many_tiles(Walker *walker, const void *data G_GNUC_UNUSED)
{
    for (int x = -60; x < 60; x += 4)
        for (int y = x < 0 ? 0 : -6; y < 40; y += 4)
            stage_box(walker->stage, SOLID, x, y, x + 4, y + 4);
    stage_open(walker->stage);
    const LdgPose *pose = pose_at(walker, NULL, -2, 1, 1);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "left_foot").y, -6 - ANKLE, 0.15);
    g_assert_cmpfloat_with_epsilon(node_of(pose, "right_foot").y, -ANKLE, 0.15);
}

static void rests_a_dragonbones_rig_on_a_slope(Walker *walker, const void *data G_GNUC_UNUSED)
{
    stage_polygon(walker->stage, SOLID, AT(-200, 100), AT(200, -100), AT(200, 100));
    stage_open(walker->stage);
    for (int side = 0; side < 2; side++) {
        const char *name = side ? "foot_l" : "foot_r";
        LdgMatrix flat = node_of(pose_at(walker, NULL, 0, 1, 0), name);
        LdgMatrix foot = node_of(pose_at(walker, NULL, 0, 1, 1), name);
        double ankle = -6 - flat.y; /* the box's corner is 6 px up the slope */
        g_assert_cmpfloat_with_epsilon((-0.5 * foot.x - foot.y) / hypotf(1, 0.5), ankle, 0.15);
    }
}

static void fades_by_its_weight(Walker *walker, const void *data G_GNUC_UNUSED)
{
    add_stairs(walker->stage);
    g_assert_cmpfloat_with_epsilon(node_of(pose_at(walker, NULL, 62, 1, 0), "right_foot").y,
                                   -32 - ANKLE, 0.15);
    g_assert_cmpfloat_with_epsilon(node_of(pose_at(walker, NULL, 62, 1, 0.5F), "right_foot").y,
                                   -28 - ANKLE, 0.15);
}

/* The box jumps by 8 px at each stair. */
static void glides_up_and_down_stairs(Walker *walker, const void *data G_GNUC_UNUSED)
{
    add_stairs(walker->stage);
    for (int facing = -1; facing <= 1; facing += 2) {
        float before = node_of(pose_at(walker, "walk", -40, facing, 1), "hips").y;
        for (int x = -39; x < 240; x++) {
            const LdgPose *pose = pose_at(walker, "walk", x, facing, 1);
            assert_legs_reach(pose);
            g_assert_cmpfloat_with_epsilon(node_of(pose, "hips").y, before, 3);
            before = node_of(pose, "hips").y;
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/assets/standing/rests-both-feet-on-a-slope", Walker, NULL, set_up,
               rests_both_feet_on_a_slope, tear_down);
    g_test_add("/assets/standing/rests-each-foot-on-its-own-stair", Walker, NULL, set_up,
               rests_each_foot_on_its_own_stair, tear_down);
    g_test_add("/assets/standing/keeps-a-foot-level-over-a-drop", Walker, NULL, set_up,
               keeps_a_foot_level_over_a_drop, tear_down);
    g_test_add("/assets/standing/fades-by-its-weight", Walker, NULL, set_up, fades_by_its_weight,
               tear_down);
    g_test_add("/assets/standing/glides-up-and-down-stairs", Walker, NULL, set_up,
               glides_up_and_down_stairs, tear_down);
    g_test_add("/assets/standing/stands-with-its-feet-on-a-ledge", Walker, NULL, set_up,
               stands_with_its_feet_on_a_ledge, tear_down);
    g_test_add("/assets/standing/keeps-its-toes-out-of-a-stair", Walker, NULL, set_up,
               keeps_its_toes_out_of_a_stair, tear_down);
    g_test_add("/assets/standing/plants-its-feet-on-hills", Walker, NULL, set_up,
               plants_its_feet_on_hills, tear_down);
    g_test_add("/assets/standing/plants-its-feet-on-stairs", Walker, NULL, set_up,
               plants_its_feet_on_stairs, tear_down);
    g_test_add("/assets/standing/finds-the-ground-among-many-tiles", Walker, NULL, set_up,
               finds_the_ground_among_many_tiles, tear_down);
    const char *corpus = g_getenv("LDG_CORPUS");
    g_autofree char *mecha =
        corpus ? g_build_filename(corpus, "dragonbones/mecha_1502b/mecha_1502b_ske.json", NULL)
               : NULL;
    if (mecha && g_file_test(mecha, G_FILE_TEST_EXISTS))
        g_test_add("/assets/standing/rests-a-dragonbones-rig-on-a-slope", Walker, mecha, set_up,
                   rests_a_dragonbones_rig_on_a_slope, tear_down);
    return g_test_run();
}
