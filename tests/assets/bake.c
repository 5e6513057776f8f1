#include "rig_curve.h"
#include "rigging.h"

#include <math.h>
#include <string.h>

static LdgRig *new_dot(double duration)
{
    LdgRig *rig = ldg_rig_new();
    add_joint(rig, "dot", NONE, 0, 0, 0);
    add_clip(rig, "move", duration);
    return rig;
}

static double x_at(Puppet *puppet, double seconds)
{
    puppet_show(puppet, 0, seconds);
    return puppet_node(puppet, "dot").x;
}

static void test_rates(void)
{
    static const struct {
        double rate;
        uint32_t samples;
    } cases[] = {{24, 72}, {25, 75}, {30, 60}, {60, 60}, {7, 63}, {100, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LdgRig) rig = new_dot(2);
        clip_of(rig, 0)->rate = cases[i].rate;
        ADD_CURVE(rig, 0, X, SMOOTH, 0, 0, 1, 10);
        g_autoptr(Puppet) puppet = puppet_new(rig);
        g_assert_cmpuint(puppet->baked->rows.clips->intervals, ==, 2 * cases[i].samples);
        assert_near(x_at(puppet, 0.5), 5);
    }
}

static void test_constants(void)
{
    g_autoptr(LdgRig) rig = new_dot(100);
    ADD_CURVE(rig, 0, X, SMOOTH, 0, 7, 30, 7, 60, 7);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    g_assert_cmpuint(puppet->baked->rows.counts[LDG_RIG_SAMPLES], ==, 0);
    g_assert_cmpuint(puppet->baked->rows.counts[LDG_RIG_KEYS], ==, 1);
    assert_near(x_at(puppet, 45), 7);
}

static void test_holds(void)
{
    g_autoptr(LdgRig) rig = new_dot(1);
    ADD_CURVE(rig, 0, X, HOLD, 0, 1, 0.505, 100);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(x_at(puppet, 0.504999), 1);
    assert_near(x_at(puppet, 0.505), 100);
    assert_near(x_at(puppet, 0.999999), 100);
    assert_near(x_at(puppet, 1), 1);
}

static void test_corners(void)
{
    g_autoptr(LdgRig) rig = new_dot(1);
    ADD_CURVE(rig, 0, X, LINEAR, 0, 0, 0.008, 100, 0.016, 0);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_near(x_at(puppet, 0.008), 100);
    assert_near(x_at(puppet, 0.012), 50);
}

static void test_ends(void)
{
    g_autoptr(LdgRig) rig = new_dot(1);
    ADD_CURVE(rig, 0, X, LINEAR, 0, 0, 1, 360);
    g_autoptr(Puppet) looping = puppet_new(rig);
    assert_near(x_at(looping, 0.995), 358.2);
    assert_near(x_at(looping, 2.25), 90);
    assert_near(x_at(looping, -0.25), 270);
    clip_of(rig, 0)->loops = false;
    g_autoptr(Puppet) once = puppet_new(rig);
    assert_near(x_at(once, 2.25), 360);
    assert_near(x_at(once, -0.25), 0);
}

static void test_frames_on_ticks(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    for (int i = 0; i < 30; i++)
        add_rectangle(rig, 1, 1);
    add_quad(rig, "sprite", NONE, 0);
    add_clip(rig, "count", 1);
    ADD_CURVE(rig, 0, FRAME, LINEAR, 0, 0, 1, 30);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    g_assert_cmpuint(puppet->baked->rows.counts[LDG_RIG_KEYS], ==, 30);
    for (int tick = 0; tick < 120; tick++) {
        LdgPlay play = ldg_default_play(0, tick * LDG_SECOND / LDG_TICKS_PER_SECOND);
        puppet_play(puppet, &play, 1);
        g_assert_cmpuint(puppet_frame(puppet, "sprite"), ==, tick / 2 % 30);
    }
}

static void add_random_curve(LdgRig *rig, GRand *random)
{
    LdgRigCurve *curve = ldg_rig_clip_add_curve(clip_of(rig, 0), 0, LDG_CHANNEL_X);
    for (double time = g_rand_int_range(random, 0, 3) * 0.2; time <= 2;) {
        LdgKey key = {time, g_rand_int_range(random, -2, 3),       g_rand_int_range(random, 0, 4),
                      -0.1, g_rand_int_range(random, -1, 2) * 0.5, 0.1,
                      0};
        g_array_append_val(curve->keys, key);
        int gap = g_rand_int_range(random, 0, 8);
        time += gap == 0 ? 0 : gap == 1 ? g_rand_double_range(random, 0.3, 0.6) : 0.5;
    }
}

static void test_random_curves(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 300; round++) {
        g_autoptr(LdgRig) rig = new_dot(2.3);
        LdgRigClip *clip = clip_of(rig, 0);
        clip->loops = round % 2;
        add_random_curve(rig, random);
        g_autoptr(Puppet) puppet = puppet_new(rig);
        for (int i = 0; i < 100; i++) {
            double time = g_rand_int_range(random, 0, 2300) / 1000.0 + 0.0005;
            double exact =
                ldg_rig_curve_value(clip, &g_array_index(clip->curves, LdgRigCurve, 0), time);
            g_assert_cmpfloat_with_epsilon(x_at(puppet, time), exact, 0.03);
        }
    }
}

static void test_events(void)
{
    g_autoptr(LdgRig) rig = new_dot(1);
    add_event(rig, 0.5, "footstep", "right");
    add_event(rig, 1, "footstep", "left");
    add_event(rig, 0.5, "puff", NULL);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    const LdgAnimation *animation = &puppet->animation;
    g_assert_cmpuint(ldg_animation_clip(animation, 0).event_count, ==, 3);
    g_assert_cmpstr(ldg_animation_event(animation, 0, 0).payload, ==, "left");
    g_assert_cmpint(ldg_animation_event(animation, 0, 0).time, ==, 0);
    g_assert_cmpstr(ldg_animation_event(animation, 0, 1).payload, ==, "right");
    g_assert_cmpstr(ldg_animation_event(animation, 0, 2).name, ==, "puff");
    g_assert_cmpstr(ldg_animation_event(animation, 0, 2).payload, ==, "");
    clip_of(rig, 0)->loops = false;
    g_autoptr(Puppet) once = puppet_new(rig);
    g_assert_cmpint(ldg_animation_event(&once->animation, 0, 2).time, ==, LDG_SECOND);
}

static void test_parents_first(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    add_joint(rig, "hand", 2, 1, 0, 0);
    add_joint(rig, "other", NONE, 0, 0, 0);
    add_joint(rig, "arm", 3, 10, 0, 0);
    add_joint(rig, "body", NONE, 100, 0, 0);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    const char *const names[] = {"other", "body", "arm", "hand"};
    for (uint32_t i = 0; i < 4; i++)
        g_assert_cmpstr(ldg_animation_node(&puppet->animation, i).name, ==, names[i]);
    puppet_show(puppet, NONE, 0);
    assert_place(puppet_node(puppet, "hand"), 111, 0);
}

static void test_height(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    node_of(rig, add_quad(rig, "sprite", NONE, add_rectangle(rig, 10, 30)))->rest[LDG_CHANNEL_Y] =
        5;
    rig->origin_y = 33;
    g_autoptr(Puppet) at_rest = puppet_new(rig);
    g_assert_cmpint(at_rest->baked->rows.head->height, ==, 28 * LDG_PIXEL);
    add_clip(rig, "idle", 1);
    ADD_CONSTANT(rig, 0, Y, 9);
    g_autoptr(Puppet) idling = puppet_new(rig);
    g_assert_cmpint(idling->baked->rows.head->height, ==, 24 * LDG_PIXEL);
    rig->height = 20;
    g_autoptr(Puppet) stated = puppet_new(rig);
    g_assert_cmpint(stated->baked->rows.head->height, ==, 20 * LDG_PIXEL);
}

static void test_empty(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    add_clip(rig, "nothing", 1);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    puppet_show(puppet, 0, 0.5);
    g_assert_cmpuint(puppet_draw(puppet), ==, 0);
}

static void test_repeats(void)
{
    g_autoptr(LdgRig) rig = new_soldier();
    g_autoptr(Puppet) first = puppet_new(rig);
    g_autoptr(Puppet) second = puppet_new(rig);
    for (int table = 0; table < LDG_RIG_TABLE_COUNT; table++) {
        const GArray *a = first->baked->tables[table], *b = second->baked->tables[table];
        size_t size = ldg_rig_row_size(table);
        g_assert_cmpmem(a->data, a->len * size, b->data, b->len * size);
    }
}

static void assert_refused(const LdgRig *rig, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_rig_bake(rig, (LdgRigFit){.scale = 0}, &error));
    if (!strstr(error->message, words))
        g_error("\"%s\" lacks \"%s\"", error->message, words);
}

static void test_limits(void)
{
    g_autoptr(LdgRig) crowded = new_dot(1);
    while (crowded->nodes->len < LDG_MAX_BAKED_NODES)
        add_joint(crowded, "link", crowded->nodes->len - 1, 1, 0, 0);
    puppet_free(puppet_new(crowded));
    add_joint(crowded, "straw", NONE, 0, 0, 0);
    assert_refused(crowded, "too many nodes: 4097, and the limit is 4096");

    g_autoptr(LdgRig) endless = new_dot(2001);
    assert_refused(endless, "\"move\" lasts 2001 seconds");

    g_autoptr(LdgRig) dense = new_dot(2000);
    clip_of(dense, 0)->rate = 1e300;
    ADD_CURVE(dense, 0, X, SMOOTH, 0, 0, 1000, 10);
    assert_refused(dense, "too long to bake");

    g_autoptr(LdgRig) ornate = new_dot(1);
    add_rectangle(ornate, 1, 1);
    GArray *triangles = frame_of(ornate, add_triangle(ornate))->triangles;
    while (triangles->len < 3000)
        g_array_append_vals(triangles, (uint32_t[]){0, 1, 2}, 3);
    for (int i = 0; i < 400; i++)
        ADD_CURVE(ornate, add_quad(ornate, "copy", NONE, 0), FRAME, HOLD, 0, 0, 0.5, 1);
    assert_refused(ornate, "in one pose: 1200000");

    g_autoptr(LdgRig) centipede = new_dot(10);
    while (centipede->nodes->len < 4000)
        add_joint(centipede, "link", centipede->nodes->len - 1, 1, 0, 0);
    node_of(centipede, 9)->foot = LDG_FOOT_LEFT;
    for (int i = 0; i < 100; i++)
        add_clip(centipede, "crawl", 10);
    assert_refused(centipede, "too many clips for a rig with so many nodes");

    g_autoptr(LdgRig) far = new_dot(1);
    ADD_CURVE(far, 0, X, LINEAR, 0, 0, 0.5, 1e7);
    assert_refused(far, "\"move\" has a number that is out of range");
    node_of(far, 0)->rest[LDG_CHANNEL_Y] = (double)NAN;
    assert_refused(far, "\"dot\" has a number that is out of range");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bake/samples-at-a-multiple-of-the-rate-and-60-or-more", test_rates);
    g_test_add_func("/bake/a-constant-is-one-key", test_constants);
    g_test_add_func("/bake/a-hold-jumps-at-its-key", test_holds);
    g_test_add_func("/bake/keeps-a-corner-between-samples", test_corners);
    g_test_add_func("/bake/a-loop-wraps-and-other-clips-hold", test_ends);
    g_test_add_func("/bake/a-frame-on-a-tick-is-not-late", test_frames_on_ticks);
    g_test_add_func("/bake/follows-random-curves", test_random_curves);
    g_test_add_func("/bake/orders-events-and-wraps-the-last", test_events);
    g_test_add_func("/bake/puts-parents-first", test_parents_first);
    g_test_add_func("/bake/measures-the-height-as-it-stands", test_height);
    g_test_add_func("/bake/takes-an-empty-rig", test_empty);
    g_test_add_func("/bake/gives-the-same-rows-again", test_repeats);
    g_test_add_func("/bake/refuses-what-is-beyond-its-limits", test_limits);
    return g_test_run();
}
