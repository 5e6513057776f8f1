#include "opened.h"

#include <math.h>

#define LEG "'nodes': {'a': {}, 'b': {'parent': 'a', 'x': 5, 'length': 5}, 'h': {'limb': 'b'}}"

static const char *write_rig(const char *members)
{
    return write_json("guard.rig.json", "{'ledgework_rig': 1, %s}", members);
}

static const LdgRigClip *read_clip(const char *members)
{
    return CLIP(open_sound(write_rig(keep(g_strdup_printf(LEG ", 'clips': {'c': {%s}}", members)))),
                0);
}

static const LdgRigFrame *read_frame(const char *members)
{
    return FRAME(open_sound(write_rig(keep(g_strdup_printf("'frames': {'f': {%s}}", members)))), 0);
}

static void test_names_refer_in_any_order(void)
{
    LdgRig *rig = open_sound(write_rig(
        "'name': 'Guard', 'origin': [1, 2], 'height': 40, 'faces': 'left', 'nodes': {"
        "'foot': {'limb': 'shin', 'foot': 'right', 'chain': 1, 'bend': -1, 'weight': 0.5},"
        "'skin': {'parent': 'shin', 'frame': 'limb', 'dyed': true, 'alpha': 0.5, 'tint': '#ff0033',"
        "         'scale': 2, 'size': [3, 4], 'keeps': ['rotation', 'scale']},"
        "'shin': {'position': [10, 20], 'length': 8, 'note': 'of the left leg'}},"
        "'frames': {'other': {'ellipse': [0, 0, 1]}, 'limb': {'ellipse': [0, 0, 2]}}"));
    g_assert_cmpstr(rig->name, ==, "Guard");
    g_assert_true(rig->faces_left && rig->origin_y == 2 && rig->height == 40);
    const LdgRigNode *foot = NODE(rig, 0), *skin = NODE(rig, 1), *shin = NODE(rig, 2);
    g_assert_true(foot->type == LDG_NODE_HANDLE && foot->limb == 2 && foot->chain == 1);
    g_assert_true(foot->foot == LDG_FOOT_RIGHT && foot->rest[LDG_CHANNEL_BEND] == -1);
    g_assert_true(skin->type == LDG_NODE_QUAD && skin->parent == 2 && skin->dyed);
    g_assert_cmpuint(skin->keeps, ==, LDG_KEEPS_ROTATION | LDG_KEEPS_SCALE);
    const double rest[LDG_CHANNEL_COUNT] = {0, 0, 0, 0, 2, 2, 3, 4, 1, 0, 0.2, 0.5, 1, 1, 1, 0};
    for (int channel = 0; channel < LDG_CHANNEL_COUNT; channel++)
        assert_near(skin->rest[channel], rest[channel]);
    g_assert_true(shin->type == LDG_NODE_JOINT && shin->rest[LDG_CHANNEL_Y] == 20);
}

static void test_keys_ease_as_they_say(void)
{
    const LdgRigClip *clip = read_clip(
        "'loops': false, 'curves': {'a': {'skew': 7, 'position': [[0, [0, 0], 'linear'],"
        "[1, [4, 8], 'hold'], [2, [0, 0]], [3, [10, 10]]]}, 'h': {'bend': [[0, 1], [2, -1]]}}");
    assert_near(clip->duration, 3);
    assert_near(value_at(clip, 0, LDG_CHANNEL_SKEW, 2), 7);
    assert_near(value_at(clip, 0, LDG_CHANNEL_Y, 0.25), 2);
    assert_near(value_at(clip, 0, LDG_CHANNEL_X, 1.9), 4);
    assert_near(value_at(clip, 0, LDG_CHANNEL_X, 2.25), 10 * (3 * 0.0625 - 2 * 0.015625));
    assert_near(value_at(clip, 2, LDG_CHANNEL_BEND, 1.9), 1);
}

static void test_a_smooth_key_hardly_overshoots_after_a_fast_line(void)
{
    for (int next = 90; next <= 110; next += 10) {
        const LdgRigClip *clip = read_clip(keep(
            g_strdup_printf("'loops': false, 'curves': {'a': {'x': [[0, 0, 'linear'], [0.01, 100], "
                            "[2, %d, 'linear'], [2.01, 500]]}}",
                            next)));
        for (int tenth = 1; tenth < 20; tenth++)
            g_assert_cmpfloat_with_epsilon(value_at(clip, 0, LDG_CHANNEL_X, tenth / 10.0),
                                           (100 + next) / 2.0, ABS(next - 100) * 0.8 + 1e-6);
    }
}

static void test_a_handle_that_is_left_out_is_smooth(void)
{
    const LdgRigClip *clip = read_clip("'loops': false, 'curves': {'a': {'position': [[0, [0, 0], "
                                       "{'out': [1, [8, 16]]}], [3, [0, 0]]],"
                                       "'rotation': [[0, 0], [3, 0, {'in': [-1, 8]}]]}}");
    assert_near(value_at(clip, 0, LDG_CHANNEL_X, 1.5), 3);
    assert_near(value_at(clip, 0, LDG_CHANNEL_Y, 1.5), 6);
    assert_near(value_at(clip, 0, LDG_CHANNEL_ROTATION, 1.5), 3);
}

static void test_a_like_is_the_same_curve_later(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 50; i++) {
        int delay = g_rand_int_range(random, -25, 25), end = g_rand_int_range(random, 8, 11);
        const LdgRigClip *clip = read_clip(keep(g_strdup_printf(
            "'duration': 10, 'curves': {'h': {'like': 'b', 'delay': 1}, 'b': {'like': 'a', "
            "'delay': %d, 'y': 3},"
            "'a': {'y': 1, 'x': [[0, 0], [2, 5, 'linear'], [4, 1, {'out': [1, 4]}], [%d, %d]]}}",
            delay, end, g_rand_int_range(random, 0, 2))));
        for (int step = 0; step < 40; step++) {
            double time = 0.1 + step / 4.0, x = value_at(clip, 0, LDG_CHANNEL_X, time);
            assert_near(value_at(clip, 1, LDG_CHANNEL_X, fmod(time + delay + 30, 10)), x);
            assert_near(value_at(clip, 2, LDG_CHANNEL_X, fmod(time + delay + 31, 10)), x);
            assert_near(value_at(clip, 2, LDG_CHANNEL_Y, time), 3);
        }
    }
}

static void test_events_have_payloads_and_places(void)
{
    const LdgRigClip *clip =
        read_clip("'events': [{'time': 0.1, 'name': 'footstep', 'payload': 'left',"
                  "'node': 'h'}, {'time': 0.5, 'name': 'fire'}]");
    g_assert_cmpstr(describe_events(clip), ==, "100 footstep left; 500 fire");
    g_assert_cmpuint(g_array_index(clip->events, LdgRigEvent, 0).node, ==, 2);
    assert_near(clip->duration, 0.5);
}

static double measure_area(const char *shape)
{
    const LdgRigFrame *frame = read_frame(shape);
    double area = 0;
    for (guint i = 0; i < frame->triangles->len; i += 3) {
        LdgRigVertex at[3];
        for (guint k = 0; k < 3; k++)
            at[k] = g_array_index(frame->vertices, LdgRigVertex,
                                  g_array_index(frame->triangles, uint32_t, i + k));
        area += fabs((at[1].x - at[0].x) * (at[2].y - at[0].y) -
                     (at[1].y - at[0].y) * (at[2].x - at[0].x)) /
                2;
    }
    return area;
}

static void test_shapes_have_their_areas(void)
{
    static const struct {
        const char *shape;
        double area;
    } cases[] = {
        {"'outline': [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]", 12},
        {"'outline': [[0, 0], [4, 4], [4, 0], [0, 4]]", 8},
        {"'outline': [[0, 0], [10, 0], [10, 10], [0, 10]], 'round': 99", 25 * G_PI},
        {"'outline': [[0, 0], [0, 10], [10, 10], [10, 0]], 'round': [4, 0, 0, 0]", 84 + 4 * G_PI},
        {"'ellipse': [5, 5, 2, 3]", 6 * G_PI},
        {"'capsule': [0, 0, 2, 6, 8, 2]", 40 + 4 * G_PI},
        {"'capsule': [0, 0, 1, 1, 0, 5]", 25 * G_PI},
        {"'vertices': [[0, 0], [2, 0], [0, 2]], 'triangles': [[0, 1, 2]]", 2},
        {"'shapes': [{'ellipse': [0, 0, 1]}, {'ellipse': [9, 0, 2]}]", 5 * G_PI},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpfloat_with_epsilon(measure_area(cases[i].shape) / cases[i].area, 1, 0.012);
}

static void test_a_capsule_has_a_colour_at_each_end(void)
{
    const LdgRigFrame *frame =
        read_frame("'capsule': [0, 0, 2, 10, 0, 1], 'colors': ['#ff0000', '#0000ff80']");
    for (guint i = 0; i < frame->vertices->len; i++) {
        LdgRigVertex vertex = g_array_index(frame->vertices, LdgRigVertex, i);
        g_assert_cmphex(vertex.color, ==, vertex.x < 5 ? 0xff0000ff : 0x0000ff80);
    }
}

static void test_weights_are_in_each_nodes_space(void)
{
    LdgRig *rig = open_sound(write_rig(
        "'nodes': {'b': {'parent': 'a', 'x': 10, 'keeps': ['rotation']}, 'a': {'rotation': 90},"
        "'skin': {'frame': {'outline': [[1, 12], [5, 0], [0, 0]],"
        "'weights': [{'a': 0.1, 'b': 0.3}, {'a': 1}, {'a': 1, 'b': 0}]}}}"));
    const LdgRigWeight *weights = &g_array_index(FRAME(rig, 0)->weights, LdgRigWeight, 0);
    g_assert_cmpuint(FRAME(rig, 0)->weights->len, ==, 4);
    const LdgRigWeight wanted[] = {{1, 0.25, 12, -1}, {0, 0.75, 1, 2}};
    for (int i = 0; i < 2; i++) {
        g_assert_cmpuint(weights[i].node, ==, wanted[i].node);
        assert_near(weights[i].weight, wanted[i].weight);
        assert_near(weights[i].x, wanted[i].x);
        assert_near(weights[i].y, wanted[i].y);
    }
}

static void test_a_picture_shows_within_shapes(void)
{
    picture_write_rows("art/a.png", "########|########|########|########|");
    const LdgRigFrame *whole = read_frame("'picture': 'art/a.png'");
    g_assert_true(whole->width == 8 && whole->pivot_x == 4 && whole->pivot_y == 2);
    const LdgRigFrame *part =
        read_frame("'picture': 'art/a.png', 'rect': [4, 0, 4, 2], 'pivot': [1, 0],"
                   "'outline': [[2, 1], [0, 0], [2, 0]]");
    assert_near(g_array_index(part->vertices, LdgRigVertex, 0).u, 0.75);
    assert_near(g_array_index(part->vertices, LdgRigVertex, 0).v, 0.5);
}

static void test_a_missing_picture_is_a_warning(void)
{
    Opened opened = open_with(write_rig("'frames': {'f': {'picture': 'gone.png'}}"), NULL);
    g_assert_nonnull(opened.rig);
    assert_contains(opened.warnings,
                    "guard.rig.json:1: frames.f.picture: cannot show the picture \"gone.png\"");
    g_assert_cmpstr(opened.notes->files->pdata[1], ==, scratch_path("gone.png"));
}

static void test_faults_are_named(void)
{
    static const char *const cases[][2] = {
        {"'node': {}", "unknown key \"node\"; did you mean \"nodes\"?"},
        {"'nodes': {'a': {'rotaton': 1}}",
         "nodes.a.rotaton: unknown key \"rotaton\"; did you mean \"rotation\"?"},
        {"'nodes': {'hips': {}, 'b': {'parent': 'hip'}}",
         "unknown node \"hip\"; did you mean \"hips\"?"},
        {"'nodes': {'c': {'parent': 'a'}, 'a': {'parent': 'b'}, 'b': {'parent': 'a'}}",
         "nodes.a: its parents form a cycle: a → b → a"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'y': [0, 3]}}}}", "y[0]: expected a key, as"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'y': []}}}}", "y: expected at least one key"},
        {"'nodes': {'a': {'parent': 'a'}}", "cycle: a → a"},
        {"'nodes': {'a': {}, 'a': {}}", "nodes.a: the key is given twice"},
        {"'nodes': {'a': {'order': 1}}", "nodes.a.order: only a quad"},
        {"'nodes': {'a': {'foot': 'left'}}", "nodes.a.foot: only a handle"},
        {"'nodes': {'a': {'position': [1, 2], 'x': 3}}", "nodes.a.x: an earlier key"},
        {"'nodes': {'a': {'x': 1e9}}", "nodes.a.x: expected a number from -1000000 to 1000000"},
        {"'nodes': {'a': {'limb': 'a'}}", "nodes.a: its limb has to be a joint"},
        {"'nodes': {'a': {}, 'h': {'limb': 'a'}}", "nodes.h: its limb has no parent"},
        {"'nodes': {'a': {'frame': 'head'}}", "unknown frame \"head\""},
        {"'frames': {'f': {}}", "frames.f: a frame needs"},
        {"'frames': {'f': {'ellipse': [0, 0, 1], 'round': 1}}", "\"outline\" is missing"},
        {"'frames': {'f': {'capsule': [0, 0, 1, 1, 1, 1], 'colors': ['#000000']}}", "a list of 2"},
        {"'frames': {'f': {'vertices': [[0, 0], [1, 0], [0, 1]], 'triangles': [[0, 1, 3]]}}",
         "from 0 to 2"},
        {"'frames': {'f': {'picture': 'a.png', 'rect': [1, 0, 2, 1]}}",
         "rect: it reaches outside \"a.png\""},
        {"'sheet': 'gone.json'", "gone.json"},
        {"'sheet': 'guard.rig.json'", "\"frames\" is missing"},
        {LEG ", 'clips': {'c': {'curves': {'z': {}}}}", "clips.c.curves.z: unknown node"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'x': [[1, 0], [0, 0]]}}}}", "x[1]: it is earlier"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'x': [[0, 0, 'liner']]}}}}",
         "did you mean \"linear\"?"},
        {LEG ", 'clips': {'c': {'duration': 1, 'curves': {'a': {'x': [[2, 0]]}}}}",
         "after the clip's end"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'like': 'b'}, 'b': {'like': 'a'}}}}",
         "in a circle"},
        {LEG ", 'clips': {'c': {'curves': {'a': {'like': 'b'}}}}", "no curves in this clip"},
        {LEG ", 'clips': {'up': {}}, 'aims': {'bow': {'node': 'a', 'least': 0, 'most': 9, 'clips': "
             "['up', 'down']}}",
         "aims.bow.clips[1]: unknown clip \"down\""},
        {LEG ", 'clips': {'up': {}}, 'aims': {'bow': {'node': 'a', 'least': 0, 'most': 9, 'clips': "
             "['up']}}",
         "aims.bow: it needs two clips"},
    };
    picture_write_rows("a.png", "##|");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Opened opened = open_with(write_rig(cases[i][0]), NULL);
        assert_contains(opened.error, cases[i][1]);
        g_assert_true(g_str_has_prefix(opened.error, scratch_path("guard.rig.json")));
        g_assert_cmpint(opened.notes->format, ==, LDG_RIG_FORMAT_TEXT);
    }
    assert_contains(
        open_with(write_json("new.json", "{'ledgework_rig': 2, 'moods': 1}"), NULL).error,
        "only version 1");
}

static void test_a_limb_that_cannot_reach_is_doubted(void)
{
    static const char *const cases[][3] = {
        {"'x': 5", "", "nodes.h.limb: that joint has no \"length\""},
        {"'length': 5", "", "nodes.h.limb: that joint is at its parent's origin"},
        {"'x': 5, 'length': 5", ", 'parent': 'b'", "nodes.h.limb: the handle is carried by"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = write_rig(keep(
            g_strdup_printf("'nodes': {'a': {}, 'b': {'parent': 'a', %s}, 'h': {'limb': 'b'%s}}",
                            cases[i][0], cases[i][1])));
        assert_contains(open_with(path, NULL).warnings, cases[i][2]);
    }
}

static void test_too_many_nodes_are_refused(void)
{
    g_autoptr(GString) nodes = g_string_new("'nodes': {'n0': {}");
    for (int i = 1; i < LDG_MAX_BAKED_NODES; i++)
        g_string_append_printf(nodes, ", 'n%d': {'parent': 'n%d'}", i, i - 1);
    open_sound(write_rig(keep(g_strconcat(nodes->str, "}", NULL))));
    assert_contains(
        open_with(write_rig(keep(g_strconcat(nodes->str, ", 'more': {}}", NULL))), NULL).error,
        "nodes: there are 4097; the limit is 4096");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/rig-text/names-refer-in-any-order", test_names_refer_in_any_order);
    g_test_add_func("/assets/rig-text/keys-ease-as-they-say", test_keys_ease_as_they_say);
    g_test_add_func("/assets/rig-text/a-smooth-key-hardly-overshoots-after-a-fast-line",
                    test_a_smooth_key_hardly_overshoots_after_a_fast_line);
    g_test_add_func("/assets/rig-text/a-handle-that-is-left-out-is-smooth",
                    test_a_handle_that_is_left_out_is_smooth);
    g_test_add_func("/assets/rig-text/a-like-is-the-same-curve-later",
                    test_a_like_is_the_same_curve_later);
    g_test_add_func("/assets/rig-text/events-have-payloads-and-places",
                    test_events_have_payloads_and_places);
    g_test_add_func("/assets/rig-text/shapes-have-their-areas", test_shapes_have_their_areas);
    g_test_add_func("/assets/rig-text/a-capsule-has-a-colour-at-each-end",
                    test_a_capsule_has_a_colour_at_each_end);
    g_test_add_func("/assets/rig-text/weights-are-in-each-nodes-space",
                    test_weights_are_in_each_nodes_space);
    g_test_add_func("/assets/rig-text/a-picture-shows-within-shapes",
                    test_a_picture_shows_within_shapes);
    g_test_add_func("/assets/rig-text/a-missing-picture-is-a-warning",
                    test_a_missing_picture_is_a_warning);
    g_test_add_func("/assets/rig-text/faults-are-named", test_faults_are_named);
    g_test_add_func("/assets/rig-text/a-limb-that-cannot-reach-is-doubted",
                    test_a_limb_that_cannot_reach_is_doubted);
    g_test_add_func("/assets/rig-text/too-many-nodes-are-refused", test_too_many_nodes_are_refused);
    return g_test_run();
}
