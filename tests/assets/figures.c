/* What an animator would ask of the built-in figures, measured on the poses that a game gets. */
#include "figures.h"

#include "animation.h"
#include "bake.h"
#include "network.h"

#include <math.h>

#define SAMPLES 120 /* in a loop */

typedef struct {
    LdgBakedRig *baked;
    LdgAnimation animation;
    void *memory;
} Figure;

typedef struct {
    double least, most;
    double least_at, most_at; /* parts of the loop */
} Range;

typedef double Measure(Figure *figure, const char *clip, double part, const char *node);

static void set_up(Figure *figure, const void *which)
{
    g_autoptr(LdgRig) rig = ldg_figure_read(*(const LdgFigure *)which);
    g_autoptr(GError) error = NULL;
    figure->baked = ldg_rig_bake(rig, (LdgRigFit){0}, &error);
    g_assert_no_error(error);
    figure->animation = (LdgAnimation){.rig = figure->baked->rows};
    figure->memory = g_malloc(ldg_pose_size(&figure->animation));
}

static void tear_down(Figure *figure, const void *which G_GNUC_UNUSED)
{
    g_free(figure->memory);
    ldg_baked_rig_free(figure->baked);
}

/* ---- Measuring ---- */

static uint32_t find_clip(const Figure *figure, const char *name)
{
    uint32_t clip = ldg_animation_find_clip(&figure->animation, name);
    g_assert_cmpuint(clip, !=, LDG_NO_INDEX);
    return clip;
}

static uint32_t find_node(const Figure *figure, const char *name)
{
    uint32_t node = ldg_animation_find_node(&figure->animation, name);
    g_assert_cmpuint(node, !=, LDG_NO_INDEX);
    return node;
}

static LdgClipInfo clip_info(const Figure *figure, const char *clip)
{
    return ldg_animation_clip(&figure->animation, find_clip(figure, clip));
}

static LdgMatrix node_at(Figure *figure, const char *clip, double part, const char *node)
{
    LdgPlay play = ldg_default_play(find_clip(figure, clip),
                                    (LdgTime)(part * clip_info(figure, clip).duration));
    LdgPose *pose = ldg_pose_begin(figure->memory, &figure->animation, ldg_default_placement());
    ldg_pose_play(pose, &play, 1);
    ldg_pose_finish(pose);
    return ldg_pose_node(pose, find_node(figure, node));
}

static double ahead(Figure *figure, const char *clip, double part, const char *node)
{
    return node_at(figure, clip, part, node).x;
}

static double height(Figure *figure, const char *clip, double part, const char *node)
{
    return -node_at(figure, clip, part, node).y;
}

/* Above where it is when the figure stands. */
static double lift(Figure *figure, const char *clip, double part, const char *node)
{
    return height(figure, clip, part, node) - height(figure, "idle", 0, node);
}

/* Of a bone, in degrees forwards from hanging straight down. */
static double swing(Figure *figure, const char *clip, double part, const char *node)
{
    LdgMatrix bone = node_at(figure, clip, part, node);
    return atan2f(bone.a, bone.b) * 180 / G_PI;
}

static double flatness(Figure *figure, const char *clip, double part, const char *node)
{
    LdgMatrix quad = node_at(figure, clip, part, node);
    return hypotf(quad.a, quad.b) / hypotf(quad.c, quad.d);
}

/* Over the first `span` of the clip. */
static Range range_of(Figure *figure, const char *clip, double span, Measure *measure,
                      const char *node)
{
    Range range = {HUGE_VAL, -HUGE_VAL, 0, 0};
    for (int i = 0; i < span * SAMPLES; i++) {
        double part = (double)i / SAMPLES, value = measure(figure, clip, part, node);
        if (value < range.least)
            range = (Range){value, range.most, part, range.most_at};
        if (value > range.most)
            range = (Range){range.least, value, range.least_at, part};
    }
    return range;
}

/* How much of a loop later `after` comes, from -0.5 to 0.5. */
static double lag(double before, double after)
{
    return remainder(after - before, 1);
}

static double steps_in_a_second(const Figure *figure, const char *clip, double speed)
{
    return 2 * speed / clip_info(figure, clip).stride;
}

/* ---- Both figures ---- */

static void test_movements(Figure *figure, const void *which G_GNUC_UNUSED)
{
    uint32_t clips[LDG_MOVEMENT_CLIP_COUNT];
    ldg_network_guess_clips(&figure->animation.rig, clips);
    for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++)
        g_assert_cmpuint(clips[i], ==, find_clip(figure, ldg_movement_clips[i].name));
}

static void test_contact_and_passing(Figure *figure, const void *which G_GNUC_UNUSED)
{
    double step = clip_info(figure, "walk").stride / 2;
    g_assert_cmpfloat_with_epsilon(
        ahead(figure, "walk", 0, "left_foot") - ahead(figure, "walk", 0, "right_foot"), step, 0.5);
    g_assert_cmpfloat_with_epsilon(lift(figure, "walk", 0, "left_foot"), 0, 0.1);
    g_assert_cmpfloat_with_epsilon(lift(figure, "walk", 0, "right_foot"), 0, 0.1);

    g_assert_cmpfloat_with_epsilon(ahead(figure, "walk", 0.25, "left_foot"),
                                   ahead(figure, "walk", 0.25, "right_foot"), step / 6);
    g_assert_cmpfloat(lift(figure, "walk", 0.25, "right_foot"), >, 2);
}

static void test_dip(Figure *figure, const void *which G_GNUC_UNUSED)
{
    Range hips = range_of(figure, "walk", 0.5, height, "hips");
    g_assert_cmpfloat(hips.most - hips.least, >, 2);
    g_assert_cmpfloat(hips.least_at, >, 0);
    g_assert_cmpfloat(hips.least_at, <, 0.15);
    g_assert_cmpfloat(hips.most_at, >, 0.25);
}

static void test_arms(Figure *figure, const void *which G_GNUC_UNUSED)
{
    static const char *const gaits[] = {"walk", "run"};
    for (size_t i = 0; i < G_N_ELEMENTS(gaits); i++) {
        Range foot = range_of(figure, gaits[i], 1, ahead, "left_foot");
        Range same = range_of(figure, gaits[i], 1, swing, "left_arm");
        Range other = range_of(figure, gaits[i], 1, swing, "right_arm");
        g_assert_cmpfloat(same.most - same.least, >, 45);
        g_assert_cmpfloat(fabs(lag(foot.most_at, same.least_at)), <, 0.15);
        g_assert_cmpfloat(fabs(lag(foot.most_at, other.most_at)), <, 0.15);
    }
}

static void test_forearms(Figure *figure, const void *which G_GNUC_UNUSED)
{
    Range arm = range_of(figure, "walk", 1, swing, "left_arm");
    Range forearm = range_of(figure, "walk", 1, swing, "left_forearm");
    g_assert_cmpfloat(lag(arm.most_at, forearm.most_at), >, 0.02);
    g_assert_cmpfloat(lag(arm.least_at, forearm.least_at), >, 0.02);
}

static void test_squash(Figure *figure, const void *which G_GNUC_UNUSED)
{
    Range boot = range_of(figure, "walk", 1, flatness, "left_boot");
    g_assert_cmpfloat(boot.most, >, 1.3);
    g_assert_cmpfloat(boot.most_at, <, 0.15);
    g_assert_cmpfloat_with_epsilon(flatness(figure, "walk", 0.75, "left_boot"), 1, 0.01);
}

static void check_footsteps(Figure *figure, const char *clip)
{
    LdgClipInfo info = clip_info(figure, clip);
    g_assert_cmpuint(info.event_count, ==, 2);
    for (uint32_t i = 0; i < info.event_count; i++) {
        LdgClipEvent event = ldg_animation_event(&figure->animation, find_clip(figure, clip), i);
        const char *foot = i == 0 ? "left_foot" : "right_foot";
        double part = (double)event.time / info.duration;
        g_assert_cmpstr(event.name, ==, "footstep");
        g_assert_cmpstr(event.payload, ==, i == 0 ? "left" : "right");
        g_assert_cmpuint(event.node, ==, find_node(figure, foot));
        g_assert_cmpfloat_with_epsilon(lift(figure, clip, part, foot), 0, 0.1);
        g_assert_cmpfloat(lift(figure, clip, part + 0.92, foot), >, 1);
    }
}

static void test_footsteps(Figure *figure, const void *which G_GNUC_UNUSED)
{
    check_footsteps(figure, "walk");
    check_footsteps(figure, "run");
}

/* For as long as the left foot is down, it goes back as fast as the stride takes the body on. */
static void check_planted(Figure *figure, const char *clip)
{
    double stride = clip_info(figure, clip).stride, place = ahead(figure, clip, 0, "left_foot");
    int i = 0;
    for (; lift(figure, clip, (double)i / SAMPLES, "left_foot") < 0.05; i++) {
        double part = (double)i / SAMPLES;
        g_assert_cmpfloat_with_epsilon(ahead(figure, clip, part, "left_foot") + stride * part,
                                       place, 0.3);
    }
    g_assert_cmpint(i, >, SAMPLES / 6);
}

static void test_planted(Figure *figure, const void *which G_GNUC_UNUSED)
{
    check_planted(figure, "walk");
    check_planted(figure, "run");
}

static double part_in_the_air(Figure *figure, const char *clip)
{
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double part = (double)i / SAMPLES;
        count += lift(figure, clip, part, "left_foot") > 0.5 &&
                 lift(figure, clip, part, "right_foot") > 0.5;
    }
    return (double)count / SAMPLES;
}

static void test_flight(Figure *figure, const void *which G_GNUC_UNUSED)
{
    g_assert_cmpfloat(part_in_the_air(figure, "walk"), ==, 0);
    g_assert_cmpfloat(part_in_the_air(figure, "run"), >, 0.3);
}

static void test_cadence(Figure *figure, const void *which G_GNUC_UNUSED)
{
    LdgMovement usual = ldg_default_movement();
    double walk = steps_in_a_second(figure, "walk", (double)usual.walk_speed / LDG_PIXEL);
    double run = steps_in_a_second(figure, "run", (double)usual.run_speed / LDG_PIXEL);
    g_assert_cmpfloat(walk, >, 2);
    g_assert_cmpfloat(walk, <, 4);
    g_assert_cmpfloat(run, >, walk);
    g_assert_cmpfloat(run, <, 5.1);
}

/* A boot goes with its handle, so a leg that fell short would come out of it. */
static void check_reach(Figure *figure, const char *clip, const char *shin, const char *foot)
{
    float length = ldg_animation_node(&figure->animation, find_node(figure, shin)).length;
    for (int i = 0; i <= SAMPLES; i++) {
        LdgMatrix bone = node_at(figure, clip, (double)i / SAMPLES, shin);
        LdgMatrix boot = node_at(figure, clip, (double)i / SAMPLES, foot);
        double gap = hypotf(bone.x + bone.a * length - boot.x, bone.y + bone.b * length - boot.y);
        if (gap > 0.5)
            g_test_fail_printf("%s is %.1f px short at %d of %s", shin, gap, i, clip);
    }
}

static void test_reach(Figure *figure, const void *which G_GNUC_UNUSED)
{
    for (int i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++) {
        check_reach(figure, ldg_movement_clips[i].name, "left_shin", "left_foot");
        check_reach(figure, ldg_movement_clips[i].name, "right_shin", "right_foot");
    }
}

/* ---- One against the other ---- */

static void test_heavy(void)
{
    Figure light, heavy;
    set_up(&light, &(LdgFigure){LDG_FIGURE_STANDARD});
    set_up(&heavy, &(LdgFigure){LDG_FIGURE_HEAVY});

    Range light_hips = range_of(&light, "walk", 0.5, height, "hips");
    Range heavy_hips = range_of(&heavy, "walk", 0.5, height, "hips");
    g_assert_cmpfloat(heavy_hips.most - heavy_hips.least, >,
                      1.3 * (light_hips.most - light_hips.least));
    g_assert_cmpfloat(range_of(&heavy, "walk", 1, flatness, "left_boot").most, >,
                      range_of(&light, "walk", 1, flatness, "left_boot").most);
    g_assert_cmpfloat(steps_in_a_second(&heavy, "walk", 1), <,
                      steps_in_a_second(&light, "walk", 1));
    g_assert_cmpfloat(part_in_the_air(&heavy, "run"), <, part_in_the_air(&light, "run"));
    g_assert_cmpint(clip_info(&heavy, "land").duration, >, clip_info(&light, "land").duration);

    tear_down(&light, NULL);
    tear_down(&heavy, NULL);
}

static void test_names(void)
{
    LdgFigure found;
    for (int i = 0; i < LDG_FIGURE_COUNT; i++) {
        g_assert_true(ldg_figure_find(ldg_figure_name((LdgFigure)i), &found));
        g_assert_cmpint(found, ==, i);
    }
    g_assert_false(ldg_figure_find("giant", &found));
    g_assert_cmpint(found, ==, LDG_FIGURE_STANDARD);
    g_assert_true(ldg_figure_find(NULL, &found));
    g_assert_true(ldg_figure_find("", &found));
}

static void add_for_both(const char *behaviour, void (*test)(Figure *, const void *))
{
    static const LdgFigure both[] = {LDG_FIGURE_STANDARD, LDG_FIGURE_HEAVY};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        g_autofree char *path =
            g_strdup_printf("/assets/figures/%s/%s", ldg_figure_name(both[i]), behaviour);
        g_test_add(path, Figure, &both[i], set_up, test, tear_down);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_both("has-a-clip-for-every-movement", test_movements);
    add_for_both("walks-through-contact-and-passing", test_contact_and_passing);
    add_for_both("dips-as-the-weight-lands", test_dip);
    add_for_both("swings-its-arms-against-its-legs", test_arms);
    add_for_both("lets-its-forearms-lag", test_forearms);
    add_for_both("squashes-the-foot-that-lands", test_squash);
    add_for_both("has-a-footstep-as-each-foot-lands", test_footsteps);
    add_for_both("keeps-a-planted-foot-still", test_planted);
    add_for_both("flies-in-a-run-but-not-in-a-walk", test_flight);
    add_for_both("steps-at-a-natural-rate", test_cadence);
    add_for_both("keeps-its-legs-in-its-boots", test_reach);
    g_test_add_func("/assets/figures/the-heavy-one-moves-heavily", test_heavy);
    g_test_add_func("/assets/figures/are-found-by-name", test_names);
    return g_test_run();
}
