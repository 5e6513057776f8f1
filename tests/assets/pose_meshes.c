#include "rigging.h"

static void assert_bounds(const LdgMesh *mesh, double left, double top, double right, double bottom)
{
    assert_near(mesh->bounds.left / 1000.0, left);
    assert_near(mesh->bounds.top / 1000.0, top);
    assert_near(mesh->bounds.right / 1000.0, right);
    assert_near(mesh->bounds.bottom / 1000.0, bottom);
}

static void assert_corner(LdgVertex vertex, double x, double y, double u, double v)
{
    assert_place(vertex, x, y);
    assert_near(vertex.u * 200, u);
    assert_near(vertex.v * 100, v);
}

static uint32_t draw_at(Puppet *puppet, uint32_t clip, double seconds)
{
    puppet_show(puppet, clip, seconds);
    return puppet_draw(puppet);
}

static uint32_t draw_placed(Puppet *puppet, LdgPlacement placement)
{
    puppet->pose = ldg_pose_begin(puppet->memory, &puppet->animation, placement);
    ldg_pose_finish(puppet->pose);
    return puppet_draw(puppet);
}

/* 10 by 20 px are left of a frame of 32 by 32, at (50, 40) in a picture of 200 by 100. */
static LdgRig *new_sprite(void)
{
    LdgRig *rig = ldg_rig_new();
    LdgRigPicture picture = {g_strdup("/art/sheet.png"), 200, 100};
    g_array_append_val(rig->pictures, picture);
    LdgRigFrame *frame = frame_of(rig, add_rectangle(rig, 10, 20));
    frame->picture = 0;
    frame->x = 50;
    frame->y = 40;
    frame->left = 14;
    frame->top = 12;
    frame->full_width = frame->full_height = frame->pivot_y = 32;
    frame->pivot_x = 16;
    add_quad(rig, "sprite", NONE, 0);
    return rig;
}

static void test_trimmed(void)
{
    g_autoptr(LdgRig) rig = new_sprite();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    g_assert_cmpuint(draw_at(puppet, NONE, 0), ==, 1);
    g_assert_cmpuint(puppet->meshes->vertex_count, ==, 6);
    g_assert_cmpuint(puppet->meshes->picture, ==, 0);
    assert_corner(puppet->vertices[0], -2, -20, 50, 40);
    assert_corner(puppet->vertices[2], 8, 0, 60, 60);
}

static void test_rotated(void)
{
    g_autoptr(LdgRig) rig = new_sprite();
    frame_of(rig, 0)->rotated = true;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    draw_at(puppet, NONE, 0);
    assert_corner(puppet->vertices[0], -2, -20, 70, 40);
    assert_corner(puppet->vertices[1], 8, -20, 70, 50);
    assert_corner(puppet->vertices[2], 8, 0, 50, 50);
}

static void test_size(void)
{
    g_autoptr(LdgRig) rig = new_sprite();
    node_of(rig, 0)->rest[LDG_CHANNEL_WIDTH] = 64;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    draw_at(puppet, NONE, 0);
    assert_bounds(puppet->meshes, -4, -20, 16, 0);
}

static void test_fitting(void)
{
    static const struct {
        LdgRigFit fit;
        int facing;
        double left, top, right, bottom;
    } cases[] = {
        {{.scale = 0}, 1, 96, 10, 116, 50},
        {{.scale = 0}, -1, 84, 10, 104, 50},
        {{.flipped = true}, 1, 84, 10, 104, 50},
        {{.scale = LDG_SCALE_ONE}, 1, 98, 30, 108, 50},
        {{.offset = {1000, 2000}}, -1, 82, 14, 102, 54},
        {{.width = 10 * LDG_PIXEL}, 1, 94, 10, 124, 50},
    };
    g_autoptr(LdgRig) rig = new_sprite();
    LdgMovement movement = {.width = 30 * LDG_PIXEL, .height = 40 * LDG_PIXEL};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Puppet) puppet = puppet_new_fitted(rig, cases[i].fit);
        LdgPoint feet = {100 * LDG_PIXEL, 50 * LDG_PIXEL};
        draw_placed(puppet,
                    ldg_animation_place(&puppet->animation, &movement, feet, cases[i].facing));
        assert_bounds(puppet->meshes, cases[i].left, cases[i].top, cases[i].right, cases[i].bottom);
    }
}

static void test_scenery(void)
{
    g_autoptr(LdgRig) rig = new_sprite();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    draw_placed(puppet, ldg_animation_place_in(&puppet->animation, (LdgBox){0, 0, 100000, 40000}));
    assert_bounds(puppet->meshes, 40, 0, 60, 40);
    draw_placed(puppet, ldg_animation_place_in(&puppet->animation, (LdgBox){0, 0, 5000, 40000}));
    assert_bounds(puppet->meshes, 0, 30, 5, 40);
}

/* The quads are told apart by their widths. */
static void assert_order(Puppet *puppet, double seconds, const char *widths)
{
    char found[8] = "";
    for (uint32_t i = 0, count = draw_at(puppet, 0, seconds); i < count; i++)
        found[i] = (char)('0' + (puppet->meshes[i].bounds.right + 500) / LDG_PIXEL);
    g_assert_cmpstr(found, ==, widths);
}

static void test_order(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    add_quad(rig, "one", 2, add_rectangle(rig, 1, 1));
    add_quad(rig, "two", NONE, add_rectangle(rig, 2, 1));
    add_quad(rig, "three", NONE, add_rectangle(rig, 3, 1));
    add_clip(rig, "shuffle", 4);
    ADD_CURVE(rig, 0, ORDER, HOLD, 0, 0, 1, 1);
    ADD_CURVE(rig, 1, FRAME, HOLD, 0, 1, 2, -1);
    ADD_CURVE(rig, 0, ALPHA, HOLD, 0, 1, 3, 0);
    g_autoptr(Puppet) puppet = puppet_new(rig);
    assert_order(puppet, 0.9, "123");
    assert_order(puppet, 1, "231");
    assert_order(puppet, 2, "31");
    assert_order(puppet, 3, "3");
}

static void test_colours(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    node_of(rig, add_joint(rig, "body", NONE, 0, 0, 0))->rest[LDG_CHANNEL_RED] = 0.5;
    node_of(rig, add_quad(rig, "face", 0, add_triangle(rig)))->rest[LDG_CHANNEL_RED] = 0.8;
    node_of(rig, add_quad(rig, "coat", 0, 0))->dyed = true;
    g_array_index(frame_of(rig, 0)->vertices, LdgRigVertex, 1).color = 0x646464ff;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    LdgPlacement placement = ldg_default_placement();
    placement.dye = 0xff3300ff;
    placement.tint = 0xffffff80;
    draw_placed(puppet, placement);
    g_assert_cmphex(puppet->meshes[0].vertices[0].color, ==, 0x66ffff80);
    g_assert_cmphex(puppet->meshes[0].vertices[1].color, ==, 0x28646480);
    g_assert_cmphex(puppet->meshes[1].vertices[1].color, ==, 0x32140080);
    g_assert_cmpuint(puppet->meshes[0].picture, ==, NONE);
}

/* The triangle's second vertex follows a bone that points down, and its third half follows it. */
static LdgRig *new_skin(void)
{
    LdgRig *rig = ldg_rig_new();
    add_joint(rig, "root", NONE, 0, 0, 0);
    node_of(rig, add_joint(rig, "bone", 0, 0, 0, 0))->rest[LDG_CHANNEL_ROTATION] = 90;
    add_quad(rig, "skin", 0, add_triangle(rig));
    add_weight(rig, 1, (LdgRigWeight){1, 1, 0, -10});
    add_weight(rig, 2, (LdgRigWeight){0, 0.5, 0, 10});
    add_weight(rig, 2, (LdgRigWeight){1, 0.5, 10, 0});
    add_clip(rig, "bend", 2);
    ADD_CURVE(rig, 1, ROTATION, HOLD, 0, 90, 1, 180);
    return rig;
}

static void test_skinning(void)
{
    g_autoptr(LdgRig) rig = new_skin();
    g_autoptr(Puppet) puppet = puppet_new(rig);
    draw_at(puppet, 0, 0);
    assert_place(puppet->vertices[1], 10, 0);
    assert_place(puppet->vertices[2], 0, 10);
    draw_at(puppet, 0, 1);
    assert_place(puppet->vertices[1], 0, 10);
    assert_place(puppet->vertices[2], -5, 5);
}

static void test_deforms(void)
{
    g_autoptr(LdgRig) rig = new_skin();
    for (uint32_t vertex = 0; vertex < 2; vertex++) {
        LdgRigCurve *curve = ADD_CURVE(rig, NONE, X, LINEAR, 0, 0, 1, 4);
        curve->frame = 0;
        curve->vertex = vertex;
    }
    g_autoptr(Puppet) puppet = puppet_new(rig);
    draw_at(puppet, 0, 0.5);
    assert_place(puppet->vertices[0], 2, 0);
    assert_place(puppet->vertices[1], 12, 0);
    draw_at(puppet, 0, 1);
    assert_place(puppet->vertices[1], 0, 14);

    LdgPlay play = weighted(0, 1, 1);
    const char *const masks[] = {"bone", "skin"};
    for (int i = 0; i < 2; i++) {
        play.mask = ldg_animation_find_node(&puppet->animation, masks[i]);
        puppet_play(puppet, &play, 1);
        puppet_draw(puppet);
        assert_place(puppet->vertices[0], 4 * i, 0);
    }
}

static void test_beyond_the_world(void)
{
    g_autoptr(LdgRig) rig = ldg_rig_new();
    add_rectangle(rig, 1, 1);
    for (uint32_t i = 0; i < 20; i++)
        node_of(rig, add_quad(rig, "huge", i - 1, 0))->rest[LDG_CHANNEL_SCALE_X] = 9999;
    g_autoptr(Puppet) puppet = puppet_new(rig);
    g_assert_cmpuint(draw_at(puppet, NONE, 0), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pose/meshes/a-trimmed-frame-keeps-its-place", test_trimmed);
    g_test_add_func("/pose/meshes/a-rotated-frame-stands-upright", test_rotated);
    g_test_add_func("/pose/meshes/a-size-is-of-the-untrimmed-frame", test_size);
    g_test_add_func("/pose/meshes/art-is-fitted-to-a-body-and-flipped", test_fitting);
    g_test_add_func("/pose/meshes/scenery-fits-its-box", test_scenery);
    g_test_add_func("/pose/meshes/go-by-order-and-then-as-written", test_order);
    g_test_add_func("/pose/meshes/tints-and-the-dye-multiply", test_colours);
    g_test_add_func("/pose/meshes/a-skin-follows-its-bones", test_skinning);
    g_test_add_func("/pose/meshes/a-deform-turns-with-the-bones", test_deforms);
    g_test_add_func("/pose/meshes/one-that-outgrows-the-world-is-left-out", test_beyond_the_world);
    return g_test_run();
}
