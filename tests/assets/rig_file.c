#include "opened.h"

#include <glob.h>

static const char sheet[] =
    "{'frames': [{'filename': 'a 0', 'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 2}, 'rotated': true,"
    "'spriteSourceSize': {'x': 1, 'y': 1, 'w': 2, 'h': 2}, 'sourceSize': {'w': 4, 'h': 4}, "
    "'duration': 50,"
    "'pivot': {'x': 0.5, 'y': 1}}, {'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 2}}], 'animations': "
    "{'b': ['a 0']},"
    "'meta': {'image': 'a.png', 'size': {'w': 4, 'h': 2}, 'frameTags': [{'name': 'walk', 'from': "
    "0, 'to': 1,"
    "'direction': 'pingpong', 'repeat': '2', 'data': 'stride 4'}], 'layers': [{'name': 'l', "
    "'cels': [{'frame': 1,"
    "'data': 'fire s'}]}], 'slices': [{'name': 's', 'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': "
    "0, 'w': 1, 'h': 1},"
    "'pivot': {'x': 0, 'y': 0}}]}]}}";

static const char text[] =
    "{'ledgework_rig': 1, 'sheet': ['a.json', {'picture': 'a.png', 'cell': [2, 2], 'margin': 0}], "
    "'height': 9,"
    "'nodes': {'a': {'scale': [1, 2], 'keeps': ['scale']}, 'b': {'parent': 'a', 'x': 1, 'length': "
    "4, "
    "'tint': '#102030'},"
    "'h': {'limb': 'b', 'foot': 'left', 'chain': 2}, 'q': {'frame': {'sheet': 'a.json', 'frame': "
    "1}}},"
    "'frames': {'f': {'picture': 'a.png', 'rect': [0, 0, 2, 2], 'pivot': [1, 1], 'shapes': "
    "[{'ellipse': [0, 0, 1]},"
    "{'capsule': [0, 0, 1, 4, 0, 2], 'weights': [{'a': 1}, {'b': 1}]}, {'outline': [[0, 0], [4, "
    "0], [0, 4]], 'round': 1},"
    "{'vertices': [[0, 0], [1, 0], [0, 1]], 'triangles': [[0, 1, 2]], 'color': '#ffffff'}]}},"
    "'clips': {'walk': {'rate': 20}, 'c': {'frames': [0, 1], 'duration': 1, 'curves': {'q': "
    "{'frame': [[0, 'f'], [1, null]]},"
    "'a': {'position': [[0, [0, 0], {'out': [0.1, [1, 1]]}], [0.5, [2, 2], 'linear']]}, 'h': "
    "{'like': 'a', 'delay': 0.7}},"
    "'events': [{'time': 0, 'name': 'e', 'node': 'h'}]}},"
    "'aims': {'g': {'node': 'a', 'least': -9, 'most': 9, 'clips': ['c', 'walk']}}}";

static const char *write_sheet(void)
{
    picture_write_rows("a.png", "####|####|");
    return write_json("a.json", "%s", sheet);
}

static void test_a_file_is_known_by_what_it_holds(void)
{
    write_sheet();
    g_assert_cmpint(open_with(write_json("b.txt", "%s", sheet), NULL).notes->format, ==,
                    LDG_RIG_FORMAT_SHEET);
    g_assert_cmpint(open_with(write_json("c.json", "%s", text), NULL).notes->format, ==,
                    LDG_RIG_FORMAT_TEXT);
    g_assert_cmpint(open_with(picture_write_rows("d.dat", "#|"), NULL).notes->format, ==,
                    LDG_RIG_FORMAT_GRID);
}

static void test_other_files_are_named_for_what_they_are(void)
{
    static const char *const cases[][3] = {
        {"a.aseprite", "1234\xe0\xa5", "Aseprite's own files"},
        {"a.dbbin", "DBDT", "binary form"},
        {"a.png", "\x89PNG", "damaged"},
        {"a.txt", "hello", "neither JSON nor a picture"},
        {"b.json", "{'skeleton': {}, 'bones': []}", "Spine"},
        {"c.json", "{'SubTexture': []}", "no skeleton lies beside it"},
        {"d.json", "[1]", "it is not a rig"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Opened opened = open_with(write_json(cases[i][0], "%s", cases[i][1]), NULL);
        assert_contains(opened.error, cases[i][0]);
        assert_contains(opened.error, cases[i][2]);
        g_assert_cmpint(opened.notes->format, ==, LDG_RIG_FORMAT_UNKNOWN);
    }
}

static bool is_watched(Opened opened, const char *name)
{
    return g_ptr_array_find_with_equal_func(opened.notes->files, scratch_path(name), g_str_equal,
                                            NULL);
}

static void test_a_picture_leads_to_its_json(void)
{
    const char *picture = picture_write_rows("a.png", "####|####|");
    Opened opened = open_with(picture, NULL);
    g_assert_true(opened.notes->format == LDG_RIG_FORMAT_GRID && is_watched(opened, "a.json"));
    write_json("a.json", "{'about': 'something else'}");
    g_assert_cmpint(open_with(picture, NULL).notes->format, ==, LDG_RIG_FORMAT_GRID);
    write_json("a.json", "{'frames': ");
    assert_contains(open_with(picture, NULL).error, "a.json:1:");

    const char *json = write_sheet();
    opened = open_with(picture, NULL);
    g_assert_cmpstr(opened.notes->path, ==, json);
    g_assert_true(is_watched(opened, "a.json") && is_watched(opened, "a.png"));
    LdgAnimationSpec grid = {.cell_width = 2, .cell_height = 2};
    g_assert_cmpint(open_with(picture, &grid).notes->format, ==, LDG_RIG_FORMAT_GRID);
}

static void test_an_atlas_leads_to_its_skeleton(void)
{
    static const char *const cases[][3] = {{"new/a_tex.png", "new/a_tex.json", "new/a_ske.json"},
                                           {"old/texture.png", "old/texture.json", "old/b.json"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json(cases[i][1], "{'SubTexture': []}");
        const char *skeleton = write_json(
            cases[i][2],
            "{'version': '5.5', 'frameRate': 24, 'armature': ["
            "{'name': 'x', 'bone': [{'name': 'r'}]}, {'name': 'y', 'bone': [{'name': 's'}]}]}");
        LdgAnimationSpec spec = {.rig = "y"};
        Opened opened = open_with(picture_write_rows(cases[i][0], "#|"), &spec);
        g_assert_cmpstr(opened.notes->path, ==, skeleton);
        g_assert_cmpstr(NODE(opened.rig, 0)->name, ==, "s");
        g_assert_cmpuint(opened.notes->rigs->len, ==, 2);
    }
}

static void test_a_file_that_is_cut_short_is_refused(void)
{
    const char *const wholes[] = {sheet, text};
    write_sheet();
    for (size_t i = 0; i < G_N_ELEMENTS(wholes); i++) {
        open_sound(write_json("cut.json", "%s", wholes[i]));
        for (int length = 0; wholes[i][length]; length++)
            assert_contains(
                open_with(write_json("cut.json", "%.*s", length, wholes[i]), NULL).error,
                "cut.json");
    }
}

static void try_tree(const cJSON *root)
{
    char *printed = cJSON_PrintUnformatted(root);
    Opened opened = open_with(scratch_write("odd.json", printed, -1), NULL);
    if (!opened.rig)
        assert_contains(opened.error, "odd.json");
    cJSON_free(printed);
}

static void swap_each_value(const cJSON *root, cJSON *parent)
{
    static const char *const others[] = {"null",  "-1",   "0",  "0.5", "70000",
                                         "1e300", "\"\"", "[]", "{}",  "[[]]"};
    for (cJSON *value = parent->child; value; value = value->next) {
        cJSON kept = *value;
        for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
            cJSON *other = cJSON_Parse(others[i]);
            *value = *other;
            value->next = kept.next;
            value->string = kept.string;
            try_tree(root);
            cJSON_Delete(other);
        }
        *value = kept;
        swap_each_value(root, value);
    }
}

static void test_any_value_may_be_wrong(void)
{
    const char *const wholes[] = {sheet, text};
    write_sheet();
    for (size_t i = 0; i < G_N_ELEMENTS(wholes); i++) {
        cJSON *root = cJSON_Parse(keep(g_strdelimit(g_strdup(wholes[i]), "'", '"')));
        swap_each_value(root, root);
        cJSON_Delete(root);
    }
}

static void test_every_sheet_of_the_corpus_opens(void)
{
    g_autofree char *root = g_build_filename(g_getenv("LDG_CORPUS") ? g_getenv("LDG_CORPUS") : "",
                                             "sheets", "*", "*.png", NULL);
    glob_t found = {0};
    if (!g_getenv("LDG_CORPUS") || glob(root, 0, NULL, &found) != 0)
        g_test_skip("LDG_CORPUS has no sheets");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Opened opened = open_with(found.gl_pathv[i], NULL);
        g_assert_cmpstr(opened.error, ==, "");
        g_assert_cmpint(opened.notes->format, ==, LDG_RIG_FORMAT_SHEET);
        g_assert_true(opened.is_baked && opened.rig->clips->len > 0 && opened.rig->height > 0);
    }
    globfree(&found);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/rig-file/a-file-is-known-by-what-it-holds",
                    test_a_file_is_known_by_what_it_holds);
    g_test_add_func("/assets/rig-file/other-files-are-named-for-what-they-are",
                    test_other_files_are_named_for_what_they_are);
    g_test_add_func("/assets/rig-file/a-picture-leads-to-its-json",
                    test_a_picture_leads_to_its_json);
    g_test_add_func("/assets/rig-file/an-atlas-leads-to-its-skeleton",
                    test_an_atlas_leads_to_its_skeleton);
    g_test_add_func("/assets/rig-file/a-file-that-is-cut-short-is-refused",
                    test_a_file_that_is_cut_short_is_refused);
    g_test_add_func("/assets/rig-file/any-value-may-be-wrong", test_any_value_may_be_wrong);
    g_test_add_func("/assets/rig-file/every-sheet-of-the-corpus-opens",
                    test_every_sheet_of_the_corpus_opens);
    return g_test_run();
}
