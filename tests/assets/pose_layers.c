#include "rigging.h"

#include <math.h>
#include <string.h>

enum {
    HIPS,
    CHEST,
    LEG,
    SPRITE
};

static LdgRig *new_body(void)
{
    LdgRig *rig = ldg_rig_new();
    add_joint(rig, "hips", NONE, 0, -20, 0);
    add_joint(rig, "chest", HIPS, 0, -10, 0);
    add_joint(rig, "leg", HIPS, 0, 0, 0);
    for (int i = 0; i < 3; i++)
        add_rectangle(rig, 10, 10);
    add_quad(rig, "sprite", CHEST, 0);
    return rig;
}

static uint32_t add_stance(LdgRig *rig, double hips, double chest, double leg, int frame)
{
    uint32_t clip = add_clip(rig, "stance", 1);
    ADD_CONSTANT(rig, HIPS, Y, hips);
    ADD_CONSTANT(rig, CHEST, ROTATION, chest);
    ADD_CONSTANT(rig, LEG, ROTATION, leg);
    ADD_CONSTANT(rig, SPRITE, FRAME, frame);
    return clip;
}

static Puppet *new_two_stances(void)
{
    g_autoptr(LdgRig) rig = new_body();
    add_stance(rig, -18, 10, 170, 1);
    add_stance(rig, -10, 50, -170, 2);
    return puppet_new(rig);
}

static void layer(Puppet *puppet, LdgPlay lower, LdgPlay upper)
{
    ldg_pose_play(puppet_begin(puppet), &lower, 1);
    ldg_pose_play(puppet->pose, &upper, 1);
    ldg_pose_finish(puppet->pose);
}

static void test_cross_fade(void)
{
    g_autoptr(Puppet) puppet = new_two_stances();
    puppet_play(puppet, (LdgPlay[]){weighted(0, 0, 0.75F), weighted(1, 0, 0.25F)}, 2);
    assert_place(puppet_node(puppet, "hips"), 0, -16);
    assert_near(puppet_angle(puppet, "chest"), 20);
    assert_near(puppet_angle(puppet, "leg"), 175);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 1);
    puppet_play(puppet, (LdgPlay[]){weighted(0, 0, 0.25F), weighted(1, 0, 0.75F)}, 2);
    assert_near(puppet_angle(puppet, "leg"), -175);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 2);
}

static void test_part_weight(void)
{
    g_autoptr(Puppet) puppet = new_two_stances();
    layer(puppet, weighted(0, 0, 1), weighted(1, 0, 0.25F));
    assert_near(puppet_angle(puppet, "chest"), 20);
    assert_near(puppet_angle(puppet, "leg"), 175);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 1);
}

static void test_shows_through(void)
{
    g_autoptr(LdgRig) rig = new_body();
    add_stance(rig, -10, 40, 0, 1);
    add_clip(rig, "empty", 1);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    puppet_play(puppet, (LdgPlay[]){weighted(0, 0, 0.25F), weighted(1, 0, 0.75F)}, 2);
    assert_near(puppet_angle(puppet, "chest"), 10);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 0);
    layer(puppet, weighted(0, 0, 1), weighted(1, 0, 1));
    assert_near(puppet_angle(puppet, "chest"), 40);
}

static void test_mask(void)
{
    g_autoptr(Puppet) puppet = new_two_stances();
    LdgPlay upper = weighted(1, 0, 1);
    upper.mask = ldg_animation_find_node(&puppet->animation, "chest");
    layer(puppet, weighted(0, 0, 1), upper);
    assert_place(puppet_node(puppet, "chest"), 0, -28);
    assert_near(puppet_angle(puppet, "chest"), 50);
    assert_near(puppet_angle(puppet, "leg"), 170);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 2);
}

static void test_adding(void)
{
    g_autoptr(LdgRig) rig = new_body();
    add_stance(rig, -18, 10, 0, 1);
    add_stance(rig, -24, 30, 0, 0);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    LdgPlay added = weighted(1, 0, 0.5F);
    added.adds = true;
    layer(puppet, weighted(0, 0, 1), added);
    assert_place(puppet_node(puppet, "hips"), 0, -20);
    assert_near(puppet_angle(puppet, "chest"), 25);
    g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, 1);
}

static void test_own_size(void)
{
    g_autoptr(LdgRig) rig = new_body();
    add_clip(rig, "wide", 1);
    ADD_CONSTANT(rig, SPRITE, WIDTH, 30);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    for (int adds = 0; adds < 2; adds++) {
        LdgPlay play = weighted(0, 0, 0.25F);
        play.adds = adds;
        puppet_play(puppet, &play, 1);
        puppet_draw(puppet);
        assert_near(puppet->meshes[0].bounds.right / 1000.0, 15);
    }
}

static void test_ambient(void)
{
    g_autoptr(LdgRig) rig = new_body();
    add_stance(rig, -5, 0, 0, 0);
    clip_of(rig, add_clip(rig, "flame", 2))->ambient = true;
    ADD_CURVE(rig, LEG, X, LINEAR, 0, 0, 2, 20);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    const int64_t times[] = {1500000, -500000, 86400LL * LDG_SECOND + 1500000};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        ldg_pose_play_ambient(puppet_begin(puppet), times[i]);
        ldg_pose_finish(puppet->pose);
        assert_place(puppet_node(puppet, "leg"), 15, -20);
    }
}

static void test_bad_plays(void)
{
    g_autoptr(Puppet) puppet = new_two_stances();
    LdgPlay plays[] = {weighted(2, 0, 1), weighted(NONE, 0, 1), weighted(0, 0, NAN),
                       weighted(0, 0, -1), weighted(0, 0, 1)};
    plays[4].mask = 99;
    puppet_play(puppet, plays, G_N_ELEMENTS(plays));
    assert_place(puppet_node(puppet, "hips"), 0, -20);
    g_assert_cmpstr(ldg_animation_clip(&puppet->animation, NONE).name, ==, "");
    g_assert_cmpuint(ldg_animation_find_clip(&puppet->animation, "absent"), ==, NONE);
}

static void test_memory_is_reused(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) clean = puppet_new(rig);
    g_autoptr(Puppet) dirty = puppet_new(rig);
    memset(clean->memory, 0, ldg_pose_size(&clean->animation));
    memset(dirty->memory, 0x5f, ldg_pose_size(&dirty->animation));
    const LdgPlay plays[] = {weighted(0, 0.3, 0.4F), weighted(1, 0.1, 0.5F)};
    puppet_play(clean, plays, 2);
    puppet_play(dirty, plays, 2);
    g_assert_cmpuint(puppet_draw(clean), ==, 20);
    g_assert_cmpuint(puppet_draw(dirty), ==, 20);
    g_assert_cmpmem(clean->vertices, 120 * sizeof(LdgVertex), dirty->vertices,
                    120 * sizeof(LdgVertex));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pose/layers/a-cross-fade-turns-the-short-way", test_cross_fade);
    g_test_add_func("/pose/layers/a-light-layer-leaves-the-rest-to-those-below", test_part_weight);
    g_test_add_func("/pose/layers/what-has-no-curve-shows-through", test_shows_through);
    g_test_add_func("/pose/layers/an-upper-body-rides-the-hips", test_mask);
    g_test_add_func("/pose/layers/an-added-clip-adds-its-difference-from-rest", test_adding);
    g_test_add_func("/pose/layers/a-size-blends-from-the-frames-own", test_own_size);
    g_test_add_func("/pose/layers/ambient-clips-follow-the-clock", test_ambient);
    g_test_add_func("/pose/layers/ignores-plays-that-name-nothing", test_bad_plays);
    g_test_add_func("/pose/layers/owes-nothing-to-what-its-memory-held", test_memory_is_reused);
    return g_test_run();
}
