/* Slots, skins, atlases, meshes, nested armatures, and how a skeleton stands. */
#include "pictured.h"
#include "skeletons.h"

#define SLOT "'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}],"
#define SKIN(displays) "'skin': [{'slot': [{'name': 's', 'display': [" displays "]}]}]"
#define TRIANGLE                                                                                   \
    "'type': 'mesh', 'name': 'box', 'vertices': [0, 0, 10, 0, 0, 10], 'uvs': [0, 0, 1, 0, 0, 1], " \
    "'triangles': [0, 1, 2]"

/* An image's corners are 0 at the top left, 1 at the top right and 2 at the bottom right. */
static LdgVertex corner(Skeleton skeleton, uint32_t mesh, uint32_t index)
{
    return skeleton.puppet->meshes[mesh].vertices[index];
}

static double width_of(Skeleton skeleton, uint32_t mesh)
{
    return corner(skeleton, mesh, 1).x - corner(skeleton, mesh, 0).x;
}

static Skeleton shown(Skeleton skeleton)
{
    g_assert_cmpuint(skeleton_show(skeleton, NULL, 0), ==, 1);
    return skeleton;
}

static void test_an_image_lies_by_its_pivot_and_its_transform(void)
{
    assert_place(corner(shown(skeleton_open(SLOT SKIN("{'name': 'box'}"))), 0, 0), -10, -5);
    Skeleton turned =
        shown(skeleton_open(SLOT SKIN("{'name': 'x', 'path': 'box', 'pivot': {'x': 0, 'y': 1}, "
                                      "'transform': {'x': 3, 'rotate': 90}}")));
    assert_place(corner(turned, 0, 0), 13, 0);
    assert_place(corner(turned, 0, 2), 3, 20);
}

static void test_a_region_is_trimmed_rotated_and_scaled(void)
{
    skeleton_write_atlas("'scale': 0.5, 'SubTexture': [{'name': 'box', 'x': 10, 'y': 20, 'width': "
                         "10, 'height': 30, 'rotated': true,"
                         "'frameX': -2, 'frameY': -4, 'frameWidth': 40, 'frameHeight': 20}]");
    Skeleton skeleton = shown(skeleton_open(SLOT SKIN("{'name': 'box'}")));
    assert_place(corner(skeleton, 0, 0), -36, -12);
    assert_place(corner(skeleton, 0, 2), 24, 8);
    assert_near(corner(skeleton, 0, 0).u * 100, 20);
    assert_near(corner(skeleton, 0, 0).v * 100, 20);
    assert_near(corner(skeleton, 0, 2).u * 100, 10);
    assert_near(corner(skeleton, 0, 2).v * 100, 50);
}

/* Its only image adds light, and is 40 by 20 in that colour. */
static LdgMesh show_glow(const char *color)
{
    g_autofree char *drawing =
        g_strdup_printf("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'><rect "
                        "width='40' height='20' fill='%s'/></svg>",
                        color);
    skeleton_write("glow.svg", drawing);
    skeleton_write(
        "a_tex.json",
        "{'imagePath': 'glow.svg', 'SubTexture': [{'name': 'box', 'width': 40, 'height': 20}]}");
    return shown(skeleton_try("'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b', "
                              "'blendMode': 'add'}]," SKIN("{'name': 'box'}")))
        .puppet->meshes[0];
}

static void test_dark_light_becomes_a_glow_of_its_hue(void)
{
    LdgMesh glow = show_glow("#552200");
    g_assert_cmpuint(glow.picture, ==, LDG_NO_INDEX);
    assert_place(glow.vertices[0], -20, -10);
    LdgColor strongest = 0;
    for (uint32_t i = 0; i < glow.vertex_count; i++) {
        g_assert_cmphex(glow.vertices[i].color >> 8, ==, 0xff6600);
        strongest = MAX(strongest, glow.vertices[i].color & 0xff);
    }
    g_assert_cmphex(strongest, ==, 0x55);
    g_assert_cmpuint(show_glow("#ffcc00").picture, ==, 0);
}

static void test_images_are_found_in_each_form_of_export(void)
{
    static const struct {
        const char *skeleton, *atlas, *picture;
    } exports[] = {
        {"old/hero.json", "old/texture.json", "old/texture.png"},
        {"pages/hero_ske.json", "pages/hero_tex_1.json", "pages/hero_tex_1.png"},
        {"renamed/copy_ske.json", "renamed/Hero_tex.json", "renamed/hero_tex.png"},
        {"loose/hero_ske.json", NULL, "loose/hero_texture/parts/box.png"},
        {"plain/hero.json", NULL, "plain/texture/parts/box.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(exports); i++) {
        const char *picture = picture_write_rows(exports[i].picture, "xxx|xxx|");
        if (exports[i].atlas)
            skeleton_write(exports[i].atlas, "{'imagePath': 'gone.png', 'SubTexture': [{'name': "
                                             "'parts/box', 'width': 3, 'height': 2}]}");
        Skeleton skeleton = skeleton_open_file(
            skeleton_write(exports[i].skeleton, "{'name': 'hero', 'armature': [{" SLOT SKIN(
                                                    "{'name': 'parts/box'}") "}]}"),
            NULL);
        g_assert_cmpstr(skeleton.warnings, ==, "");
        assert_near(width_of(shown(skeleton), 0), 3);
        g_assert_true(
            g_ptr_array_find_with_equal_func(skeleton.notes->files, picture, g_str_equal, NULL));
    }
}

static void test_a_missing_image_is_named_and_has_a_stand_in(void)
{
    Skeleton skeleton = shown(skeleton_try(SLOT SKIN("{'name': 'hat'}")));
    assert_contains(skeleton.warnings, "display[0]: the image \"hat\" is in no atlas");
    g_assert_cmpuint(skeleton.puppet->meshes[0].picture, ==, NONE);

    skeleton_write("a_tex.png", "junk");
    skeleton = shown(skeleton_try(SLOT SKIN("{'name': 'box'}")));
    assert_contains(skeleton.warnings, "a_tex.png: ");
    assert_near(width_of(skeleton, 0), 20);
}

static void test_slot_keys_change_the_display_and_the_colour(void)
{
    const char *tracks[] = {
        "'displayFrame': [{'duration': 5}, {'value': 1, 'duration': 5}, {'value': -1}],"
        "'colorFrame': [{'duration': 5, 'tweenEasing': 0}, {'value': {'rM': 0, 'aM': 50}}]",
        "'frame': [{'duration': 5, 'tweenEasing': 0}, {'duration': 5, 'displayIndex': 1, 'color': "
        "{'rM': 0, 'aM': 50}}, {'displayIndex': -1}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        Skeleton skeleton = skeleton_open(
            SLOT SKIN(
                "{'name': 'box'}, {'name': 'dot'}") ", 'animation': [{'name': 'go', 'duration': "
                                                    "10, 'slot': [{'name': 's', %s}]}]",
            tracks[i]);
        skeleton_show(skeleton, "go", 4);
        assert_near(width_of(skeleton, 0), 20);
        g_assert_cmphex(corner(skeleton, 0, 0).color, ==, 0x33ffff99);
        skeleton_show(skeleton, "go", 5);
        assert_near(width_of(skeleton, 0), 2);
        g_assert_cmpuint(skeleton_show(skeleton, "go", 10), ==, 0);
    }
}

static void test_a_skin_is_chosen_and_goes_over_the_default_one(void)
{
    const char *armature =
        "{'name': 'a', 'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}, {'name': "
        "'t', 'parent': 'b'}],"
        "'skin': [{'name': 'small', 'slot': [{'name': 't', 'display': [{'name': 'dot'}]}]},"
        "{'name': '', 'slot': [{'name': 's', 'display': [{'name': 'box'}]}, {'name': 't', "
        "'display': [{'name': 'box'}]}]}]}";
    Skeleton usual = skeleton_open_all(armature, NULL),
             small = skeleton_open_all(armature, "a/small");
    g_assert_cmpstr(usual.notes->rigs->pdata[1], ==, "a/small");
    g_assert_cmpuint(skeleton_show(usual, NULL, 0) + skeleton_show(small, NULL, 0), ==, 4);
    assert_near(width_of(usual, 1), 20);
    assert_near(width_of(small, 0), 20);
    assert_near(width_of(small, 1), 2);
}

static void test_a_deform_moves_vertices_from_its_offset(void)
{
    Skeleton skeleton = skeleton_open(SLOT SKIN(
        "{" TRIANGLE
        ", 'transform': {'rotate': 90}}") ","
                                          "'animation': [{'name': 'go', 'duration': 10, 'ffd': "
                                          "[{'slot': 's', 'name': 'box', 'skin': '', 'frame': ["
                                          "{'duration': 10, 'tweenEasing': 0}, {'offset': 3, "
                                          "'vertices': [4, 8]}]}]}]");
    skeleton_show(skeleton, "go", 5);
    assert_place(corner(skeleton, 0, 0), 0, 0);
    assert_place(corner(skeleton, 0, 1), -2, 10);
    assert_place(corner(skeleton, 0, 2), -10, 4);
}

static void test_a_shared_mesh_takes_the_shape_and_the_deforms(void)
{
    for (int inherits = 0; inherits <= 1; inherits++) {
        Skeleton skeleton = skeleton_open(
            SLOT SKIN(
                "{'type': 'mesh', 'name': 'dot', 'share': 'box', 'inheritDeform': %d}, {" TRIANGLE
                "}") ","
                     "'animation': [{'name': 'go', 'ffd': [{'slot': 's', 'name': 'box', 'frame': "
                     "[{'vertices': [7]}]}]}]",
            inherits);
        skeleton_show(skeleton, "go", 0);
        assert_place(corner(skeleton, 0, 0), 7 * inherits, 0);
        assert_place(corner(skeleton, 0, 1), 10, 0);
        assert_near(corner(skeleton, 0, 1).u * 100, 52);
    }
}

static void test_a_skinned_mesh_follows_its_bones_by_weight(void)
{
    Skeleton skeleton = skeleton_open(
        "'bone': [{'name': 'b', 'parent': 'root', 'transform': {'x': 100, 'rotate': 90}}, {'name': "
        "'root'}], 'slot': [{'name': 's', 'parent': 'b'}]," SKIN(
            "{" TRIANGLE ", 'slotPose': [2, 0, 0, 2, 100, 0], 'bonePose': [1, 1, 0, 0, 1, 0, 0, 0, "
            "0, 1, -1, 0, 100, 0],"
            "'weights': [1, 1, 1, 2, 0, 0.5, 1, 0.5, 1, 0, 1]}") ","
                                                                 "'animation': [{'name': 'go', "
                                                                 "'bone': [{'name': 'b', "
                                                                 "'rotateFrame': [{'rotate': "
                                                                 "90}]}],"
                                                                 "'ffd': [{'slot': 's', 'name': "
                                                                 "'box', 'frame': [{'offset': 4, "
                                                                 "'vertices': [3]}]}]}]");
    assert_place(corner(shown(skeleton), 0, 1), 120, 0);
    skeleton_show(skeleton, "go", 0);
    assert_place(corner(skeleton, 0, 0), 100, 0);
    assert_place(corner(skeleton, 0, 1), 110, 10);
    assert_place(corner(skeleton, 0, 2), 80, 6);
}

/* The slot "s" shows a torch, in front of a box. Its bone moves by 10 in each frame of "burn", and
 * by 1 in each of "flare". */
static Skeleton open_bearer(const char *slot, const char *animation)
{
    g_autofree char *armatures = g_strdup_printf(
        "{'name': 'torch', 'bone': [{'name': 'root'}, {'name': 'b', 'parent': 'root', "
        "'inheritScale': false}, {'name': 'spare'}],"
        "'slot': [{'name': 's', 'parent': 'b'}]," SKIN(
            "{'name': 'dot'}") ", 'defaultActions': [{'gotoAndPlay': 'burn'}], 'animation': ["
                               "{'name': 'flare', 'duration': 4, 'frame': [{}, {'event': "
                               "'spark'}], 'bone': [{'name': 'b', 'translateFrame': [{'duration': "
                               "4, 'tweenEasing': 0}, {'y': 4}]}]},"
                               "{'name': 'burn', 'duration': 4, 'playTimes': 0, 'bone': [{'name': "
                               "'b', 'translateFrame': [{'duration': 4, 'tweenEasing': 0}, {'x': "
                               "40}]}]}]},"
                               "{'name': 'a', 'bone': [{'name': 'b'}], 'slot': [{'name': 'back', "
                               "'parent': 'b'}, {'name': 's', 'parent': 'b', %s}],"
                               "'skin': [{'slot': [{'name': 'back', 'display': [{'name': 'box'}]}, "
                               "{'name': 's', 'display': [{'type': 'armature', 'name': 'torch', "
                               "'transform': {'x': 100, 'scY': 3}}]}]}],"
                               "'animation': [{'duration': 10, %s}]}",
        slot, animation);
    Skeleton skeleton = skeleton_open_all(armatures, NULL);
    g_assert_cmpstr(skeleton.warnings, ==, "");
    return skeleton;
}

static LdgMatrix flame_at(Skeleton skeleton, const char *clip, double frame)
{
    g_assert_cmpuint(skeleton_show(skeleton, clip, frame), ==, 2);
    return puppet_node(skeleton.puppet, "s/b");
}

static void test_a_nested_armature_plays_by_itself_in_its_slot(void)
{
    Skeleton skeleton = open_bearer("'color': {'gM': 0}", "'name': 'go'");
    assert_place(flame_at(skeleton, "go", 1), 110, 0);
    assert_place(flame_at(skeleton, NULL, 7), 130, 0);
    assert_near(puppet_node(skeleton.puppet, "s/b").d, 3);
    g_assert_cmphex(corner(skeleton, 1, 0).color, ==, 0xff00ffff);
}

static void test_an_action_has_a_nested_armature_play(void)
{
    Skeleton skeleton =
        open_bearer("'z': 0", "'name': 'go', 'slot': [{'name': 's', 'displayFrame': [{'duration': "
                              "3}, {'actions': [{'gotoAndPlay': 'flare'}]}]}]");
    assert_place(flame_at(skeleton, "go", 2), 120, 0);
    assert_place(flame_at(skeleton, "go", 5), 100, 6);
    assert_place(flame_at(skeleton, "go", 9), 100, 12);
    g_assert_cmpstr(skeleton_events(skeleton, "go"), ==, "4 spark@s/torch.armature");
}

static void test_a_nested_armature_plays_the_outer_clips_namesake(void)
{
    assert_place(flame_at(open_bearer("'z': 0", "'name': 'flare'"), "flare", 1), 100, 3);
}

static void test_a_nested_armature_stays_where_its_opening_ends(void)
{
    assert_place(
        flame_at(open_bearer("'actions': [{'gotoAndPlay': 'flare'}]", "'name': 'go'"), "go", 1),
        100, 12);
}

static void test_a_nested_armature_starts_when_it_is_shown(void)
{
    Skeleton skeleton =
        open_bearer("'displayIndex': -1", "'name': 'go', 'slot': [{'name': 's', 'displayFrame': "
                                          "[{'duration': 3, 'value': -1}, {}]}]");
    g_assert_cmpuint(skeleton_show(skeleton, NULL, 0), ==, 1);
    g_assert_cmpuint(skeleton_show(skeleton, "go", 2.9), ==, 1);
    assert_place(flame_at(skeleton, "go", 4), 110, 0);
    assert_place(flame_at(skeleton, "go", 9), 120, 0);
}

static void test_the_draw_order_moves_a_slot_with_what_is_nested_in_it(void)
{
    Skeleton skeleton = open_bearer(
        "'z': -5",
        "'name': 'flare', 'zOrder': {'frame': [{}, {'zOrder': [1, -1]}, {'zOrder': []}]}");
    for (int frame = 0; frame < 3; frame++) {
        skeleton_show(skeleton, "flare", frame + 0.5);
        assert_near(width_of(skeleton, 0), frame == 1 ? 2 : 20);
    }
}

static void test_the_main_armature_is_one_that_no_other_holds(void)
{
    Skeleton skeleton = open_bearer("'z': 0", "'name': 'go'");
    g_assert_cmpstr(skeleton.rig->name, ==, "a");
    g_assert_cmpstr(skeleton.notes->rigs->pdata[1], ==, "torch");
    g_assert_cmpuint(skeleton_open_file(skeleton.notes->path, "torch").rig->clips->len, ==, 2);
    assert_contains(skeleton_open_file(skeleton.notes->path, "troch").error,
                    "unknown armature \"troch\"; did you mean \"torch\"?");
}

static bool is_in_top_half(int x G_GNUC_UNUSED, int y)
{
    return y < 50;
}

static void test_it_stands_on_its_lowest_solid_pixel(void)
{
    skeleton_write_atlas("'SubTexture': [{'name': 'box', 'width': 100, 'height': 100}]");
    picture_write("a_tex.png", 100, 100, is_in_top_half);
    LdgRig *rig = skeleton_open(SLOT SKIN("{'name': 'box', 'transform': {'x': 200, 'y': 30}}")).rig;
    g_assert_cmpfloat_with_epsilon(rig->origin_x, 200, 1);
    g_assert_cmpfloat_with_epsilon(rig->origin_y, 30, 1);
    g_assert_cmpfloat_with_epsilon(rig->height, 50, 1);
    assert_near(skeleton_open(SLOT SKIN("{'name': 'box', 'transform': {'y': 2}}")).rig->origin_y,
                0);
}

static void test_its_walk_tells_which_way_it_faces(void)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        Skeleton skeleton = skeleton_open(
            "'bone': [{'name': 'b'}, {'name': 'leg'}, {'name': 'FootR', 'parent': 'leg'}, {'name': "
            "'legend'}],"
            "'slot': [{'name': 's', 'parent': 'b'}]," SKIN(
                "{'name': 'box'}") ","
                                   "'animation': [{'name': 'Walk', 'duration': 4, 'playTimes': 0, "
                                   "'bone': [{'name': 'FootR', 'translateFrame': ["
                                   "{'x': %d, 'duration': 2, 'tweenEasing': 0}, {'x': %d, "
                                   "'tweenEasing': 0}, {'y': -3, 'tweenEasing': 0}]}]}]",
            4 * facing, -4 * facing);
        g_assert_cmpint(skeleton.rig->faces_left, ==, facing < 0);
        for (uint32_t i = 0; i < skeleton.rig->nodes->len; i++)
            g_assert_cmpint(node_of(skeleton.rig, i)->foot, ==,
                            i == 2 ? LDG_FOOT_RIGHT : LDG_FOOT_NONE);
        g_assert_cmpfloat_with_epsilon(ldg_animation_clip(&skeleton.puppet->animation, 0).stride,
                                       16, 1);
    }
}

static void test_without_a_walk_its_face_tells_which_way_it_faces(void)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        Skeleton skeleton =
            skeleton_open("'bone': [{'name': 'b'}, {'name': 'eyeL', 'transform': {'x': %d}}],"
                          "'slot': [{'name': 's', 'parent': 'b'}]," SKIN("{'name': 'box'}"),
                          facing);
        g_assert_cmpint(skeleton.rig->faces_left, ==, facing < 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dragonbones/art/an-image-lies-by-its-pivot-and-its-transform",
                    test_an_image_lies_by_its_pivot_and_its_transform);
    g_test_add_func("/dragonbones/art/a-region-is-trimmed-rotated-and-scaled",
                    test_a_region_is_trimmed_rotated_and_scaled);
    g_test_add_func("/dragonbones/art/images-are-found-in-each-form-of-export",
                    test_images_are_found_in_each_form_of_export);
    g_test_add_func("/dragonbones/art/a-missing-image-is-named-and-has-a-stand-in",
                    test_a_missing_image_is_named_and_has_a_stand_in);
    g_test_add_func("/dragonbones/art/slot-keys-change-the-display-and-the-colour",
                    test_slot_keys_change_the_display_and_the_colour);
    g_test_add_func("/dragonbones/art/a-skin-is-chosen-and-goes-over-the-default-one",
                    test_a_skin_is_chosen_and_goes_over_the_default_one);
    g_test_add_func("/dragonbones/art/a-deform-moves-vertices-from-its-offset",
                    test_a_deform_moves_vertices_from_its_offset);
    g_test_add_func("/dragonbones/art/a-shared-mesh-takes-the-shape-and-the-deforms",
                    test_a_shared_mesh_takes_the_shape_and_the_deforms);
    g_test_add_func("/dragonbones/art/a-skinned-mesh-follows-its-bones-by-weight",
                    test_a_skinned_mesh_follows_its_bones_by_weight);
    g_test_add_func("/dragonbones/art/a-nested-armature-plays-by-itself-in-its-slot",
                    test_a_nested_armature_plays_by_itself_in_its_slot);
    g_test_add_func("/dragonbones/art/an-action-has-a-nested-armature-play",
                    test_an_action_has_a_nested_armature_play);
    g_test_add_func("/dragonbones/art/a-nested-armature-plays-the-outer-clips-namesake",
                    test_a_nested_armature_plays_the_outer_clips_namesake);
    g_test_add_func("/dragonbones/art/a-nested-armature-stays-where-its-opening-ends",
                    test_a_nested_armature_stays_where_its_opening_ends);
    g_test_add_func("/dragonbones/art/a-nested-armature-starts-when-it-is-shown",
                    test_a_nested_armature_starts_when_it_is_shown);
    g_test_add_func("/dragonbones/art/the-draw-order-moves-a-slot-with-what-is-nested-in-it",
                    test_the_draw_order_moves_a_slot_with_what_is_nested_in_it);
    g_test_add_func("/dragonbones/art/the-main-armature-is-one-that-no-other-holds",
                    test_the_main_armature_is_one_that_no_other_holds);
    g_test_add_func("/dragonbones/art/it-stands-on-its-lowest-solid-pixel",
                    test_it_stands_on_its_lowest_solid_pixel);
    g_test_add_func("/dragonbones/art/its-walk-tells-which-way-it-faces",
                    test_its_walk_tells_which_way_it_faces);
    g_test_add_func("/dragonbones/art/without-a-walk-its-face-tells-which-way-it-faces",
                    test_without_a_walk_its_face_tells_which_way_it_faces);
    g_test_add_func("/assets/dragonbones/dark-light-becomes-a-glow-of-its-hue",
                    test_dark_light_becomes_a_glow_of_its_hue);
    return g_test_run();
}
