/* Flipbooks as they walk and aim. */
#include "opened.h"
#include "troupe.h"

#define CELL 48
#define HEIGHT 32

static struct {
    int count, stride; /* frames in the loop, and px that it covers */
    int facing;
} drawn;

/* A post on two feet. Each goes back along the ground, and then forwards above it. */
static bool is_walker(int x, int y)
{
    int across = (x % CELL - CELL / 2) * drawn.facing;
    for (int foot = 0; foot < 2; foot++) {
        int at = (x / CELL + foot * drawn.count / 2) % drawn.count;
        int ankle = ABS(at * drawn.stride / drawn.count - drawn.stride / 2) - drawn.stride / 4;
        int sole = at <= drawn.count / 2 ? HEIGHT : HEIGHT - 3;
        if (across >= ankle && across < ankle + 4 && y < sole && y >= sole - 2)
            return true;
    }
    return ABS(across) < 3 && y < HEIGHT - 6;
}

static const char *draw_walker(const char *name, int count, int stride, int facing)
{
    drawn.count = count;
    drawn.stride = stride;
    drawn.facing = facing;
    return picture_write(name, CELL * count, HEIGHT, is_walker);
}

static const LdgRigClip *open_walker(const char *name, int count, int stride, int facing)
{
    LdgAnimationSpec spec = {.cell_width = CELL, .cell_height = HEIGHT};
    return CLIP(open_with(draw_walker(name, count, stride, facing), &spec).rig, 0);
}

static void test_a_planted_foot_gives_the_stride(void)
{
    for (int count = 6; count <= 12; count += 2)
        for (int stride = 20; stride <= 60; stride += 8)
            for (int facing = -1; facing <= 1; facing += 2)
                g_assert_cmpfloat_with_epsilon(open_walker("a.png", count, stride, facing)->stride,
                                               stride, 1);
}

static void test_feet_that_cannot_be_followed_give_an_estimate(void)
{
    assert_near(open_walker("walk.png", 8, 0, 1)->stride, HEIGHT);
    assert_near(open_walker("run.png", 8, 0, 1)->stride, 2.2 * HEIGHT);
    assert_near(open_walker("walk.png", 8, 8, 1)->stride, HEIGHT);
    assert_near(open_walker("flag.png", 8, 0, 1)->stride, 0);
}

static void test_a_list_of_frames_has_a_gait(void)
{
    draw_walker("a.png", 8, 32, 1);
    LdgRig *rig = open_sound(
        write_json("a.rig.json",
                   "{'ledgework_rig': 1, 'sheet': {'picture': 'a.png', 'cell': [48, 32]}, "
                   "'clips': {'walk': {'frames': [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]},"
                   "'run': {'frames': [0, 2, 4, 6], 'stride': 50}}}"));
    g_assert_cmpfloat_with_epsilon(CLIP(rig, 1)->stride, 64, 1);
    g_assert_cmpstr(describe_events(CLIP(rig, 1)), ==,
                    "0 footstep left; 400 footstep right; 800 footstep left; 1200 footstep right");
    assert_near(CLIP(rig, 2)->stride, 50);
}

/* Frame 0 idles, and 1 and 2 walk. 3 to 5 aim, and the pairs from 6 on aim as they walk. */
static Costume *dress_gunner(bool aims_on_the_move)
{
    static const char *const tags[] = {"Idle",    "Walk",      "AimUp",      "Aim",
                                       "AimDown", "WalkAimUp", "aim_walking"};
    static const int firsts[] = {0, 1, 3, 4, 5, 6, 8, 10};
    g_autoptr(GString) json = g_string_new("{'frames': [");
    for (int i = 0; i < 10; i++)
        g_string_append_printf(json, "%s{'frame': {'x': %d, 'y': 0, 'w': 48, 'h': 32}}",
                               i ? ", " : "", i * CELL);
    g_string_append(json, "], 'meta': {'frameTags': [");
    for (int i = 0; i < (aims_on_the_move ? 7 : 5); i++)
        g_string_append_printf(json, "%s{'name': '%s', 'from': %d, 'to': %d}", i ? ", " : "",
                               tags[i], firsts[i], firsts[i + 1] - 1);
    draw_walker("gunner.png", 10, 30, 1);
    const char *path = write_json("gunner.json", "%s]}}", json->str);
    return costume_new(keep(g_strdup_printf("{'ledgework_rig': 1, 'sheet': '%s'}", path)), NULL);
}

/* A bit for each frame that shows in the second of two seconds. */
static uint32_t play(const Costume *costume, LdgMotion motion, LdgPoint target)
{
    const LdgAnimation *animation = &costume->animation;
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    LdgMovement movement = ldg_default_movement();
    LdgAnimator animator = ldg_animator_start(animation);
    uint32_t shown = 0;
    animator.aims = true;
    animator.target = target;
    for (int tick = 0; tick < 120; tick++) {
        ldg_animator_step(&animator, animation, &movement, motion, NULL, 0);
        LdgPose *pose = ldg_pose_begin(
            memory, animation, ldg_animation_place(animation, &movement, AT(0, 0), motion.facing));
        ldg_animator_pose(&animator, pose);
        ldg_pose_finish(pose);
        shown |= (uint32_t)(tick >= 60) << ldg_pose_frame(pose, 0);
    }
    return shown;
}

static LdgMotion going(double speed, int facing)
{
    return (LdgMotion){.moved = AT(speed * facing, 0),
                       .speed = PX(speed),
                       .mode = LDG_MODE_GROUND,
                       .facing = facing,
                       .jump_in = LDG_NO_LIMIT,
                       .action = LDG_NO_INDEX};
}

static void test_the_angle_picks_the_nearest_drawing(void)
{
    g_autoptr(Costume) costume = dress_gunner(false);
    const int shoulder = -31, rises[][2] = {{-500, 3}, {-110, 3}, {-90, 4}, {90, 4}, {110, 5}};
    for (int facing = -1; facing <= 1; facing += 2)
        for (size_t i = 0; i < G_N_ELEMENTS(rises); i++)
            g_assert_cmphex(
                play(costume, going(0, facing), AT(100 * facing, shoulder + rises[i][0])), ==,
                1U << rises[i][1]);
}

static void test_its_legs_walk_while_it_has_a_target(void)
{
    g_autoptr(Costume) plain = dress_gunner(false);
    g_assert_cmphex(play(plain, going(1.5, 1), AT(100, -500)), ==, 3U << 1);
    g_autoptr(Costume) costume = dress_gunner(true);
    g_assert_cmphex(play(costume, going(1.5, 1), AT(100, -500)), ==, 3U << 6);
    g_assert_cmphex(play(costume, going(1.5, 1), AT(100, -30)), ==, 3U << 8);
    g_assert_cmphex(play(costume, going(0, 1), AT(100, -500)), ==, 1U << 3);
}

static bool is_striding_post(int x, int y)
{
    return ABS(x % CELL - CELL / 2) < (y < HEIGHT - 1 ? 3 : 11);
}

static void test_toes_are_not_taken_for_frames(void)
{
    const LdgRigNotes *notes =
        open_with(picture_write("a.png", 8 * CELL, HEIGHT, is_striding_post), NULL).notes;
    g_assert_cmpint(notes->grid.width, ==, CELL);
    notes = open_with(draw_walker("b.png", 8, 32, 1), NULL).notes;
    g_assert_cmpint(notes->grid.width, ==, CELL);
}

static void test_cells_of_the_wrong_size_are_doubted(void)
{
    const char *path = picture_write("a.png", 8 * CELL, HEIGHT, is_striding_post);
    LdgAnimationSpec spec = {.cell_width = CELL + 2, .cell_height = HEIGHT};
    assert_contains(open_with(path, &spec).warnings, "cells of 50 by 32 pixels leave out a part");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/flipbook-gait/a-planted-foot-gives-the-stride",
                    test_a_planted_foot_gives_the_stride);
    g_test_add_func("/assets/flipbook-gait/feet-that-cannot-be-followed-give-an-estimate",
                    test_feet_that_cannot_be_followed_give_an_estimate);
    g_test_add_func("/assets/flipbook-gait/a-list-of-frames-has-a-gait",
                    test_a_list_of_frames_has_a_gait);
    g_test_add_func("/assets/flipbook-gait/the-angle-picks-the-nearest-drawing",
                    test_the_angle_picks_the_nearest_drawing);
    g_test_add_func("/assets/flipbook-gait/its-legs-walk-while-it-has-a-target",
                    test_its_legs_walk_while_it_has_a_target);
    g_test_add_func("/assets/flipbook-gait/toes-are-not-taken-for-frames",
                    test_toes_are_not_taken_for_frames);
    g_test_add_func("/assets/flipbook-gait/cells-of-the-wrong-size-are-doubted",
                    test_cells_of_the_wrong_size_are_doubted);
    return g_test_run();
}
