#include "opened.h"

/* Frames of one pixel in a row, and the members of "meta". */
static const char *write_strip(int count, const char *meta)
{
    g_autoptr(GString) frames = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            frames, "%s'': {'frame': {'x': %d, 'y': 0, 'w': 1, 'h': 1}, 'duration': 100}",
            i ? ", " : "", i);
    picture_write_rows("guard.png", "############|");
    return write_json("guard.json", "{'frames': {%s}, 'meta': {%s}}", frames->str, meta);
}

static const char *write_tags(int count, const char *tags)
{
    return write_strip(count, keep(g_strdup_printf("'frameTags': [%s]", tags)));
}

static const char *write_frames(const char *rows, const char *frames, const char *meta)
{
    picture_write_rows("guard.png", rows);
    return write_json("guard.json", "{'frames': [%s], 'meta': {%s}}", frames, meta);
}

static void test_tags_play_in_their_directions(void)
{
    static const char *const cases[][2] = {
        {"'direction': 'forward'", "a: 3 4 5 6 ..."},
        {"'direction': 'reverse'", "a: 6 5 4 3 ..."},
        {"'direction': 'pingpong'", "a: 3 4 5 6 5 4 ..."},
        {"'direction': 'pingpong_reverse'", "a: 6 5 4 3 4 5 ..."},
        {"'repeat': '1'", "a: 3 4 5 6"},
        {"'repeat': 2, 'direction': 'reverse'", "a: 6 5 4 3 6 5 4 3"},
        {"'repeat': '1', 'direction': 'pingpong'", "a: 3 4 5 6"},
        {"'repeat': '2', 'direction': 'pingpong'", "a: 3 4 5 6 5 4 3"},
        {"'repeat': '3', 'direction': 'pingpong_reverse'", "a: 6 5 4 3 4 5 6 5 4 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *tag =
            keep(g_strdup_printf("{'name': 'a', 'from': 3, 'to': 6, %s}", cases[i][0]));
        g_assert_cmpstr(describe_clips(open_sound(write_tags(8, tag))), ==, cases[i][1]);
    }
    LdgRig *rig =
        open_sound(write_tags(2, "{'name': 'a', 'from': 1, 'to': 1, 'direction': 'pingpong'}"));
    g_assert_cmpstr(describe_clips(rig), ==, "a: 1 ...");
}

static void test_each_frame_has_its_own_time(void)
{
    LdgRig *rig =
        open_sound(write_frames("##|",
                                "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}, 'duration': 300},"
                                "{'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}",
                                ""));
    g_assert_cmpstr(describe_clips(rig), ==, "guard: 0 0 0 1 ...");
}

static void test_tags_of_one_name_are_told_apart(void)
{
    Opened opened = open_with(
        write_tags(3, "{'name': 'a', 'from': 0, 'to': 0}, {'name': 'a 2', 'from': 1, 'to': 1},"
                      "{'name': 'a', 'from': 2, 'to': 2}"),
        NULL);
    g_assert_cmpstr(describe_clips(opened.rig), ==, "a: 0 ...; a 2: 1 ...; a 3: 2 ...");
    assert_contains(opened.warnings,
                    "meta.frameTags[2]: an earlier tag has the same name, so this one is \"a 3\"");
}

static void test_a_tag_beyond_its_frames_is_reported(void)
{
    const char *error =
        open_with(
            write_tags(
                4, "{'name': 'idle', 'from': 0, 'to': 1}, {'name': 'walk', 'from': 2, 'to': 5}"),
            NULL)
            .error;
    assert_contains(error, "guard.json:1: meta.frameTags[1]: the tag \"walk\" has frames 2 to 5, "
                           "but the sheet has only 0 to 3");
    assert_contains(open_with(write_tags(4, "{'name': 'a', 'from': 2, 'to': 1}"), NULL).error,
                    "ends before it begins");
    assert_contains(
        open_with(write_tags(12, "{'name': 'a', 'from': 0, 'to': 11, 'repeat': '65535'}"), NULL)
            .error,
        "more than");
}

static void test_one_exported_tag_is_renumbered(void)
{
    LdgRig *rig =
        open_sound(write_strip(3, "'frameTags': [{'name': 'a', 'from': 7, 'to': 9}],"
                                  "'layers': [{'cels': [{'frame': 8, 'data': 'fire'}]}]"));
    g_assert_cmpstr(describe_clips(rig), ==, "a: 0 1 2 ...");
    g_assert_cmpstr(describe_events(CLIP(rig, 0)), ==, "100 fire");
}

static void test_names_make_clips_in_numeric_order(void)
{
    static const char *const names[] = {"fly_10.png",  "fly_2.png",   "hurt.png",
                                        "fly_1.png",   "sit/0002",    "sit/0001",
                                        "hop (2).PNG", "hop (1).PNG", "7.png"};
    g_autoptr(GString) frames = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(frames,
                               "%s{'filename': '%s', 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}",
                               i ? ", " : "", names[i]);
    g_assert_cmpstr(describe_clips(open_sound(write_frames("#|", frames->str, ""))), ==,
                    "fly: 3 1 0 ...; hurt: 2 ...; sit: 5 4 ...; hop: 7 6 ...; guard: 8 ...");
}

static void test_padding_is_left_out_of_a_trimmed_frame(void)
{
    LdgRig *rig = open_sound(write_frames("....|.##.|.##.|.##.|....|",
                                          "{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 5}, "
                                          "'spriteSourceSize': {'x': 7, 'y': 9, 'w': 2, 'h': 3},"
                                          "'sourceSize': {'w': 16, 'h': 16}}",
                                          ""));
    const LdgRigFrame *frame = FRAME(rig, 0);
    g_assert_true(frame->x == 1 && frame->y == 1 && frame->width == 2 && frame->height == 3);
    g_assert_true(frame->left == 7 && frame->top == 9 && frame->full_width == 16);
    g_assert_true(frame->pivot_x == 8 && frame->pivot_y == 12 && rig->height == 3);
}

static void test_a_turned_frame_stands_as_an_upright_one(void)
{
    const char *rows[] = {"......|##....|##....|......|......|",
                          "..##.|..##.|.....|.....|.....|.....|"};
    for (int turned = 0; turned < 2; turned++) {
        LdgRig *rig = open_sound(write_frames(
            rows[turned],
            keep(g_strdup_printf("{'frame': {'x': 0, 'y': 0, 'w': 6, 'h': 5}, 'rotated': %s}",
                                 turned ? "true" : "false")),
            ""));
        g_assert_true(FRAME(rig, 0)->pivot_x == 1 && FRAME(rig, 0)->pivot_y == 3 &&
                      rig->height == 2);
    }
}

static void test_it_stands_as_it_idles(void)
{
    LdgRig *rig = open_sound(write_frames(
        "####....|####.##.|####.##.|####....|",
        "{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}, {'frame': {'x': 4, 'y': 0, 'w': 4, 'h': 4}}",
        "'frameTags': [{'name': 'blast', 'from': 0, 'to': 0}, {'name': 'Idle', 'from': 1, 'to': "
        "1}]"));
    g_assert_true(rig->height == 2 && FRAME(rig, 0)->pivot_y == 3);
    g_assert_cmpfloat(NODE(rig, 0)->rest[LDG_CHANNEL_FRAME], ==, 1);
}

static void test_each_size_of_canvas_stands_by_itself(void)
{
    LdgRig *rig =
        open_sound(write_frames("###|###|..#|..#|",
                                "{'filename': 'idle', 'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 4}},"
                                "{'filename': 'reach', 'frame': {'x': 2, 'y': 0, 'w': 1, 'h': 4}}",
                                ""));
    g_assert_true(FRAME(rig, 0)->pivot_y == 2 && FRAME(rig, 1)->pivot_y == 4);
}

static void test_a_pivot_is_the_feet_if_it_lies_there(void)
{
    static const struct {
        const char *pivot;
        double x, y;
    } cases[] = {
        {"'x': 0.25, 'y': 0.75", 1, 3}, {"'x': 0.5, 'y': 0.5", 2, 4}, {"'x': 0, 'y': 0", 2, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgRig *rig = open_sound(write_frames(
            "####|####|####|####|",
            keep(g_strdup_printf("{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'pivot': {%s}}",
                                 cases[i].pivot)),
            ""));
        assert_near(FRAME(rig, 0)->pivot_x, cases[i].x);
        assert_near(FRAME(rig, 0)->pivot_y, cases[i].y);
    }
}

static void test_slices_give_the_feet_and_joints(void)
{
    LdgRig *rig = open_sound(write_strip(
        3, "'slices': [{'name': 'muzzle', 'keys': [{'frame': 0, 'bounds': {'x': 10, 'y': 0, 'w': "
           "2, 'h': 2}},"
           "{'frame': 1, 'bounds': {'x': 0, 'y': 0, 'w': 0, 'h': 0}},"
           "{'frame': 2, 'bounds': {'x': 20, 'y': 0, 'w': 2, 'h': 2}, 'pivot': {'x': 2, 'y': 0}}]},"
           "{'name': 'Feet', 'keys': [{'frame': 0, 'bounds': {'x': 2, 'y': 3, 'w': 4, 'h': 4}}]}],"
           "'layers': [{'cels': [{'frame': 2, 'data': 'fire muzzle; sound: bang'}]}]"));
    const LdgRigClip *clip = CLIP(rig, 0);
    g_assert_true(FRAME(rig, 2)->pivot_x == 4 && FRAME(rig, 2)->pivot_y == 7);
    g_assert_cmpstr(NODE(rig, 1)->name, ==, "muzzle");
    assert_near(value_at(clip, 1, LDG_CHANNEL_X, 0.15), 7);
    assert_near(value_at(clip, 1, LDG_CHANNEL_X, 0.25), 18);
    assert_near(value_at(clip, 1, LDG_CHANNEL_Y, 0.25), -7);
    g_assert_cmpstr(describe_events(clip), ==, "200 fire muzzle; 200 sound bang");
    g_assert_cmpuint(g_array_index(clip->events, LdgRigEvent, 0).node, ==, 1);
}

static void test_slices_of_one_picture_are_frames(void)
{
    LdgRig *rig = open_sound(write_frames(
        "####|####|", "{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 2}}",
        "'slices': [{'name': 'spin 2', 'keys': [{'bounds': {'x': 2, 'y': 0, 'w': 9, 'h': 2}}]},"
        "{'name': 'spin 1', 'keys': [{'bounds': {'x': 0, 'y': 0, 'w': 2, 'h': 2}}]}]"));
    g_assert_cmpstr(describe_clips(rig), ==, "spin: 2 1 ...");
    g_assert_true(FRAME(rig, 1)->x == 2 && FRAME(rig, 1)->width == 2 &&
                  FRAME(rig, 1)->full_width == 9);
}

static void test_a_walk_steps_where_its_feet_are_apart(void)
{
    LdgAnimationSpec spec = {.cell_width = 3, .cell_height = 2};
    const char *rows = ".#..#..#..#.|.#.#.#.#.#.#|";
    LdgRig *rig = open_with(picture_write_rows("HeroWalk.png", rows), &spec).rig;
    g_assert_cmpstr(describe_events(CLIP(rig, 0)), ==, "100 footstep left; 300 footstep right");
    rig = open_with(picture_write_rows("drunk.png", rows), &spec).rig;
    g_assert_cmpstr(describe_events(CLIP(rig, 0)), ==, "");
}

static void test_user_data_gives_steps_and_a_stride(void)
{
    LdgRig *rig = open_sound(write_strip(4, "'frameTags': [{'name': 'walk', 'from': 0, 'to': 3, "
                                            "'data': 'slow, stride=22.5'}], 'layers': ["
                                            "{'cels': [{'frame': 3, 'data': 'footstep left'}]}, "
                                            "{'cels': [{'frame': 2, 'data': 'footstep right'}]}]"));
    assert_near(CLIP(rig, 0)->stride, 22.5);
    g_assert_cmpstr(describe_events(CLIP(rig, 0)), ==, "200 footstep right; 300 footstep left");
}

static void test_names_make_an_aim(void)
{
    LdgRig *rig = open_sound(write_tags(
        6, "{'name': 'Aim Down', 'from': 0, 'to': 0}, {'name': 'aim', 'from': 1, 'to': 1},"
           "{'name': 'aim -45', 'from': 2, 'to': 2}, {'name': 'aim_up', 'from': 3, 'to': 3},"
           "{'name': 'shoot', 'from': 4, 'to': 4}, {'name': 'shoot 2', 'from': 5, 'to': 5}"));
    g_assert_cmpuint(rig->aims->len, ==, 1);
    const LdgRigAim *aim = &g_array_index(rig->aims, LdgRigAim, 0);
    const uint32_t clips[] = {3, 2, 1, 1, 0};
    g_assert_true(aim->least == -90 && aim->most == 90);
    g_assert_cmpmem(aim->clips->data, aim->clips->len * sizeof(uint32_t), clips, sizeof clips);
}

#define PIXEL_FRAME "'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}"

static void test_a_multipack_has_pages(void)
{
    const char *second = picture_write_rows("pack-1.png", "##|");
    picture_write_rows("pack-0.png", "#|");
    write_json("pack.json",
               "{'textures': [{'image': 'pack-0.png', 'frames': [{'filename': 'a2', " PIXEL_FRAME
               "}]},"
               "{'image': 'pack-1.png', 'frames': [{'filename': 'a1', " PIXEL_FRAME "}]}]}");
    LdgRig *rig = open_sound(second);
    g_assert_cmpstr(describe_clips(rig), ==, "a: 1 0 ...");
    g_assert_cmpstr(g_array_index(rig->pictures, LdgRigPicture, FRAME(rig, 1)->picture).path, ==,
                    second);

    write_json("pack-1.json", "{'frames': {'y': {" PIXEL_FRAME
                              "}}, 'meta': {'related_multi_packs': ['pack-0.json']}}");
    rig = open_sound(write_json(
        "pack-0.json", "{'frames': {'x': {" PIXEL_FRAME "}}, 'animations': {'b': ['y', 'x', 'y']},"
                       "'meta': {'related_multi_packs': ['pack-1.json']}}"));
    g_assert_cmpstr(describe_clips(rig), ==, "b: 1 0 1 ...");
    g_assert_cmpuint(rig->pictures->len, ==, 2);
}

static void test_the_picture_is_found_under_a_stale_name(void)
{
    static const char *const cases[][2] = {{"art/Hero.png", "art/Hero.png"},
                                           {"ART\\\\hero.PNG", "art/Hero.png"},
                                           {"C:\\\\Users\\\\Ada\\\\other.png", "other.png"},
                                           {"examples/other.png", "other.png"},
                                           {"renamed.png", "guard.png"},
                                           {"", "guard.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *picture = picture_write_rows(cases[i][1], "#|");
        LdgRig *rig =
            open_sound(write_strip(1, keep(g_strdup_printf("'image': '%s'", cases[i][0]))));
        g_assert_cmpstr(g_array_index(rig->pictures, LdgRigPicture, 0).path, ==, picture);
    }
}

static void test_what_is_not_supported_is_named(void)
{
    Opened opened =
        open_with(write_frames("##|##|",
                               "{'filename': 'g (Body) 0', " PIXEL_FRAME
                               ", 'triangles': []}, {'filename': 'g (Hat) 0', " PIXEL_FRAME "}",
                               "'size': {'w': 1, 'h': 1}, 'layers': [{'name': 'Body'}, {'name': "
                               "'Hat'}], 'slices': [{'name': 's',"
                               "'properties': {'a': 1}, 'keys': [{'bounds': {'x': 0, 'y': 0, 'w': "
                               "1, 'h': 1}, 'center': {}}]}]"),
                  NULL);
    static const char *const parts[] = {"polygon packing", "layers[1]: split layers", "nine-slice",
                                        "properties are not", "2 by 2 pixels"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(opened.warnings, parts[i]);
    g_assert_nonnull(opened.rig);
}

static void test_tags_over_sorted_frames_are_doubted(void)
{
    Opened opened = open_with(write_frames("#|",
                                           "{'filename': 'g 10', " PIXEL_FRAME
                                           "}, {'filename': 'g 2', " PIXEL_FRAME "}",
                                           "'frameTags': [{'name': 'a', 'from': 0, 'to': 1}]"),
                              NULL);
    g_assert_cmpstr(describe_clips(opened.rig), ==, "a: 0 1 ...");
    assert_contains(opened.warnings, "not in the order of their numbers");
}

static void test_a_frame_outside_its_picture_is_refused(void)
{
    assert_contains(open_with(write_strip(13, ""), NULL).error,
                    "outside \"guard.png\", which has 12 by 1 pixels");
}

static void test_each_row_of_a_grid_is_a_clip(void)
{
    LdgAnimationSpec spec = {.cell_width = 1, .cell_height = 1, .margin = 1, .spacing = 1};
    const char *path = picture_write_rows("hero.png", "......|.#.#..|......|......|......|.#...#|");
    Opened opened = open_with(path, &spec);
    g_assert_cmpstr(describe_clips(opened.rig), ==, "row 1: 0 1 ...; row 3: 6 7 8 ...");
    g_assert_true(FRAME(opened.rig, 8)->x == 5 && FRAME(opened.rig, 8)->y == 5);

    LdgGridClip clips[] = {{"back", 7, 6, 5 * LDG_PIXEL, false}, {"far", 8, 9, 0, true}};
    spec.grid_clips = clips;
    spec.grid_clip_count = 1;
    g_assert_cmpstr(describe_clips(open_with(path, &spec).rig), ==, "back: 7 7 6 6");
    spec.grid_clip_count = 2;
    assert_contains(open_with(path, &spec).error, "hero.png: the clip \"far\" has cells 8 to 9");
    spec.cell_width = 6;
    opened = open_with(path, &spec);
    assert_contains(opened.error, "no cell of 6 by 1 pixels fits");
    g_assert_true(opened.notes->format == LDG_RIG_FORMAT_GRID && opened.notes->grid.width == 6);
}

static void test_a_strip_is_named_for_its_file(void)
{
    Opened opened =
        open_with(picture_write_rows("flag_strip2.png", "..#########.......#########...|"), NULL);
    g_assert_cmpstr(describe_clips(opened.rig), ==, "flag: 0 1 ...");
    g_assert_cmpint(opened.notes->grid.width, ==, 15);
}

static void test_a_rig_builds_on_sheets(void)
{
    write_tags(4, "{'name': 'walk', 'from': 0, 'to': 1}, {'name': 'run', 'from': 2, 'to': 3}");
    picture_write_rows("up.png", "##|");
    LdgRig *rig = open_sound(write_json(
        "guard.rig.json",
        "{'ledgework_rig': 1, 'sheet': ['guard.json', {'picture': 'up.png', 'cell': [1, 1]}],"
        "'nodes': {'hat': {'frame': {'sheet': 'guard.json', 'frame': 3}}, 'sprite': {'dyed': "
        "true}},"
        "'clips': {'walk': {'stride': 9, 'events': [{'time': 0.05, 'name': 'footstep'}]},"
        "'run': {'duration': 0.4}, 'nod': {'frames': [5, 0], 'rate': 5, 'loops': false}},"
        "'aims': {'gun': {'node': 'hat', 'least': -90, 'most': 0, 'clips': ['up/up', 'walk']}}}"));
    g_assert_cmpstr(describe_clips(rig), ==,
                    "walk: 0 1 ...; run: 2 2 3 3 ...; up/up: 4 5 ...; nod: 5 5 0 0");
    g_assert_cmpstr(describe_events(CLIP(rig, 0)), ==, "50 footstep");
    g_assert_cmpstr(describe_events(CLIP(rig, 1)), ==, "0 footstep left");
    g_assert_true(CLIP(rig, 0)->stride == 9 && NODE(rig, 0)->dyed && rig->aims->len == 1);
    g_assert_true(FRAME(rig, 6)->x == 3 && FRAME(rig, 6)->pivot_y == 0.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/flipbook/tags-play-in-their-directions",
                    test_tags_play_in_their_directions);
    g_test_add_func("/assets/flipbook/each-frame-has-its-own-time",
                    test_each_frame_has_its_own_time);
    g_test_add_func("/assets/flipbook/tags-of-one-name-are-told-apart",
                    test_tags_of_one_name_are_told_apart);
    g_test_add_func("/assets/flipbook/a-tag-beyond-its-frames-is-reported",
                    test_a_tag_beyond_its_frames_is_reported);
    g_test_add_func("/assets/flipbook/one-exported-tag-is-renumbered",
                    test_one_exported_tag_is_renumbered);
    g_test_add_func("/assets/flipbook/names-make-clips-in-numeric-order",
                    test_names_make_clips_in_numeric_order);
    g_test_add_func("/assets/flipbook/padding-is-left-out-of-a-trimmed-frame",
                    test_padding_is_left_out_of_a_trimmed_frame);
    g_test_add_func("/assets/flipbook/a-turned-frame-stands-as-an-upright-one",
                    test_a_turned_frame_stands_as_an_upright_one);
    g_test_add_func("/assets/flipbook/it-stands-as-it-idles", test_it_stands_as_it_idles);
    g_test_add_func("/assets/flipbook/a-pivot-is-the-feet-if-it-lies-there",
                    test_a_pivot_is_the_feet_if_it_lies_there);
    g_test_add_func("/assets/flipbook/slices-give-the-feet-and-joints",
                    test_slices_give_the_feet_and_joints);
    g_test_add_func("/assets/flipbook/slices-of-one-picture-are-frames",
                    test_slices_of_one_picture_are_frames);
    g_test_add_func("/assets/flipbook/a-walk-steps-where-its-feet-are-apart",
                    test_a_walk_steps_where_its_feet_are_apart);
    g_test_add_func("/assets/flipbook/user-data-gives-steps-and-a-stride",
                    test_user_data_gives_steps_and_a_stride);
    g_test_add_func("/assets/flipbook/names-make-an-aim", test_names_make_an_aim);
    g_test_add_func("/assets/flipbook/a-multipack-has-pages", test_a_multipack_has_pages);
    g_test_add_func("/assets/flipbook/the-picture-is-found-under-a-stale-name",
                    test_the_picture_is_found_under_a_stale_name);
    g_test_add_func("/assets/flipbook/what-is-not-supported-is-named",
                    test_what_is_not_supported_is_named);
    g_test_add_func("/assets/flipbook/a-frame-outside-its-picture-is-refused",
                    test_a_frame_outside_its_picture_is_refused);
    g_test_add_func("/assets/flipbook/each-row-of-a-grid-is-a-clip",
                    test_each_row_of_a_grid_is_a_clip);
    g_test_add_func("/assets/flipbook/a-strip-is-named-for-its-file",
                    test_a_strip_is_named_for_its_file);
    g_test_add_func("/assets/flipbook/a-rig-builds-on-sheets", test_a_rig_builds_on_sheets);
    g_test_add_func("/assets/flipbook/tags-over-sorted-frames-are-doubted",
                    test_tags_over_sorted_frames_are_doubted);
    g_test_add_func("/assets/flipbook/each-size-of-canvas-stands-by-itself",
                    test_each_size_of_canvas_stands_by_itself);
    return g_test_run();
}
