/* What is not supported, bad files, limits, and the skeletons of other people. */
#include "dragonbones.h"
#include "rig_check.h"
#include "skeletons.h"

#include <glob.h>

#define SLOT "'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}],"
#define DISPLAY(members) SLOT "'skin': [{'slot': [{'name': 's', 'display': [{" members "}]}]}]"
#define MESH(members) DISPLAY("'type': 'mesh', 'name': 'box', 'vertices': [0, 0], " members)
#define CLIP(members) SLOT "'animation': [{'name': 'go', " members "}]"

typedef struct {
    const char *members, *message;
} Case;

static void test_what_is_not_supported_is_named(void)
{
    static const Case cases[] = {
        {"'bone': [{'name': 'cloth', 'type': 'surface'}]",
         "surfaces are not supported, so \"cloth\""},
        {"'path': [{'name': 'rail'}]", "path constraints are not supported, so \"rail\""},
        {"'bone': [{'name': 'b'}], 'slot': [{'name': 'glow', 'parent': 'b', 'blendMode': 'add'}]",
         "slot \"glow\" is drawn as a translucent glow"},
        {"'bone': [{'name': 'b'}], 'slot': [{'name': 'ink', 'parent': 'b', 'blendMode': "
         "'multiply'}]",
         "slot \"ink\" is drawn normally"},
        {"'bone': [{'name': 'b'}], 'ik': [{'name': 'k', 'bone': 'b', 'target': 'b'}]",
         "\"k\" moves its own target"},
        {DISPLAY("'type': 'boundingBox', 'name': 'hit'"),
         "bounding boxes are not supported, so \"hit\""},
        {DISPLAY("'type': 'path', 'name': 'rail'"), "\"rail\" is left out"},
        {DISPLAY("'type': 'armature', 'name': 'gun'"), "\"gun\" is not in this file"},
        {MESH("'uvs': [0, 0], 'glueMeshes': []"), "glue is not supported"},
        {CLIP("'slot': [{'name': 's', 'colorFrame': [{'value': {'rO': 9}}]}]"), "colour offsets"},
        {CLIP("'timeline': [{'type': 22}]"), "version 5.6 are not supported, so \"go\""},
        {CLIP("'frame': [{'action': 'next'}]"), "cannot start another, so \"next\""},
        {CLIP("'bone': [{'name': 'arm'}]"), "no \"arm\", so its track is left out"},
        {CLIP("'scale': 0"), "\"go\" plays at its usual speed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Skeleton skeleton = skeleton_try("%s", cases[i].members);
        g_assert_cmpstr(skeleton.error, ==, "");
        assert_contains(skeleton.warnings, "a_ske.json:1: armature[0].");
        assert_contains(skeleton.warnings, cases[i].message);
    }
}

static void test_a_fault_is_reported_with_its_file_and_name(void)
{
    static const Case cases[] = {
        {"'bone': [{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}]",
         "parents of bone \"b\" lead back to it"},
        {"'bone': [{'name': 'a', 'parent': 'hip'}]", "bone[0].parent: there is no bone \"hip\""},
        {"'bone': [{'name': 'a'}, {'name': 'a'}]", "the name \"a\" is given twice"},
        {"'bone': [{}]", "\"name\" is missing"},
        {"'bone': {}", "bone: expected a list"},
        {"'bone': [{'name': 'a', 'length': 'long'}]", "length: expected a number"},
        {"'bone': [{'name': 'a', 'transform': {'x': 1e30}}]", "further than 1000000 from 0"},
        {"'slot': [{'name': 's', 'parent': 'hip'}]", "there is no bone \"hip\""},
        {SLOT "'ik': [{'bone': 'b', 'target': 'heel'}]", "there is no bone \"heel\""},
        {DISPLAY("'type': 'armature', 'name': 'a'"), "\"a\" is nested in itself"},
        {DISPLAY("'type': 'mesh', 'share': 'cape'"), "no mesh \"cape\" to share"},
        {MESH("'uvs': []"), "mesh \"box\" does not have as many"},
        {MESH("'uvs': [0, 0], 'triangles': [0, 0, 1]"), "a corner that mesh \"box\" lacks"},
        {MESH("'uvs': [0, 0], 'triangles': [0]"), "groups of 3"},
        {MESH("'uvs': [0, 0], 'weights': [1, 0, 1]"), "the weights do not match"},
        {CLIP("'duration': -1"), "cannot be negative"},
        {CLIP("'duration': 30000"), "more than 2000 seconds"},
        {CLIP("'zOrder': {'frame': [{'zOrder': [0, 1]}]}"), "does not give each slot one place"},
        {CLIP("'bone': [{'name': 'b', 'frame': [{'curve': [0, 0]}, {}]}]"),
         "a curve has 4 numbers"},
        {CLIP("'duration': 0.001, 'playTimes': 1000000, 'bone': [{'name': 'b', 'frame': "
              "[{'duration': 0.0005, 'tweenEasing': 1}, {}]}]"),
         "more than 4000000 keys"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Skeleton skeleton = skeleton_try("%s", cases[i].members);
        assert_contains(skeleton.error, "a_ske.json:1: armature[0].");
        assert_contains(skeleton.error, cases[i].message);
    }
    assert_contains(skeleton_try("'bone': [{'name': '%1025s'}]", "").error,
                    "longer than 1024 bytes");
    assert_contains(skeleton_open_all("", NULL).error, "there is no armature");
}

static void test_a_fault_of_the_atlas_names_the_atlas(void)
{
    skeleton_write_atlas("'SubTexture': [{'name': 'box', 'x': 90, 'width': 20}]");
    assert_contains(skeleton_try("'bone': []").error,
                    "a_tex.json:1: SubTexture[0]: the image \"box\" reaches beyond");
    skeleton_write_atlas("'SubTexture': [");
    assert_contains(skeleton_try("'bone': []").error, "a_tex.json:1:");
}

static void test_a_version_is_read_if_it_is_known_or_compatible(void)
{
    static const Case cases[] = {{"'version': '4.5'", ""},
                                 {"'version': '6.0', 'compatibleVersion': '5.5'", ""},
                                 {"'version': '6.0'", "export it as 5.5"},
                                 {"'version': '3.0'", "export it as 5.5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("{%s, 'armature': [{}]}", cases[i].members);
        Skeleton skeleton = skeleton_open_file(skeleton_write("v_ske.json", text), NULL);
        assert_contains(skeleton.error, cases[i].message);
        g_assert_cmpint(!skeleton.rig, ==, *cases[i].message != '\0');
    }
}

static void test_warnings_of_one_sort_are_cut_short(void)
{
    g_autoptr(GString) paths = g_string_new("{}");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(paths, ", {'name': 'p%d'}", i);
    Skeleton skeleton = skeleton_try("'path': [%s]", paths->str);
    g_assert_cmpuint(skeleton.notes->warnings->len, <, 10);
    assert_contains(skeleton.warnings, "any more like this are not listed");
}

/* Each armature holds the next one `copies` times. */
static const char *open_nest(int depth, int copies)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < depth; i++) {
        g_string_append_printf(
            text, "{'name': 'n%d', " SLOT "'skin': [{'slot': [{'name': 's', 'display': [null", i);
        for (int copy = 0; copy < copies; copy++)
            g_string_append_printf(text, ", {'type': 'armature', 'name': 'n%d'}", i + 1);
        g_string_append(text, "]}]}]},");
    }
    g_string_append_printf(text, "{'name': 'n%d'}", depth);
    return skeleton_open_all(text->str, NULL).error;
}

static void test_nesting_has_limits(void)
{
    g_assert_cmpstr(open_nest(8, 2), ==, "");
    assert_contains(open_nest(9, 1), "nested more than 8 deep");
    assert_contains(open_nest(8, 100), "more than 4096 bones and slots");
}

static const char EVERYTHING[] =
    "{'version': '5.5', 'armature': [{'name': 'a', 'bone': [{'name': 'b', 'length': 1}, {'name': "
    "'shin', 'parent': 'b', 'length': 2}, {'name': 't'}],"
    "'slot': [{'name': 's', 'parent': 'b', 'displayIndex': 1}, {'name': 'm', 'parent': 't', "
    "'color': {'aM': 5}}],"
    "'ik': [{'name': 'k', 'bone': 'shin', 'target': 't', 'chain': 1}],"
    "'skin': [{'slot': [{'name': 's', 'display': [{'name': 'box', 'pivot': {'x': 0}}, {'type': "
    "'armature', 'name': 'n', 'transform': {'scX': 2}}]},"
    "{'name': 'm', 'display': [{'type': 'mesh', 'name': 'box', 'vertices': [1, 2], 'uvs': [0, 1], "
    "'triangles': [0, 0, 0],"
    "'weights': [1, 0, 1], 'bonePose': [0, 1, 0, 0, 1, 0, 0]}, {'type': 'mesh', 'share': "
    "'box'}]}]}],"
    "'animation': [{'name': 'walk', 'duration': 3, 'playTimes': 2, 'frame': [{'events': [{'name': "
    "'e', 'bone': 'b', 'ints': [1]}]}],"
    "'bone': [{'name': 'b', 'scale': 1, 'offset': 0, 'rotateFrame': [{'duration': 2, 'clockwise': "
    "2, 'curve': [0, 1, 0, 1]}, {'rotate': 9}]}],"
    "'slot': [{'name': 's', 'frame': [{'tweenEasing': 1}, {'displayIndex': 1, 'action': 'x'}]}],"
    "'ik': [{'name': 'k', 'frame': [{'weight': 0}]}], 'zOrder': {'frame': [{'zOrder': [0, 1]}]},"
    "'ffd': [{'slot': 'm', 'name': 'box', 'frame': [{'offset': 1, 'vertices': [1]}]}]}]},"
    "{'name': 'n', 'bone': [{'name': 'b'}], 'animation': [{'name': 'x', 'duration': 2, "
    "'playTimes': 0, 'bone': [{'name': 'b', 'frame': [{}, {'transform': {'x': 1}}]}]}]}]}";

/* Whether it bakes. Whatever the file holds, it either does or is refused with a message. */
static bool survives(const cJSON *root)
{
    char *text = cJSON_PrintUnformatted(root);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    cJSON_free(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, "a_ske.json", &error);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(LdgRig) rig =
        ldg_dragonbones_read(json, scratch_path("a_ske.json"), NULL, lines, lines);
    g_autoptr(LdgBakedRig) baked =
        rig && ldg_rig_check(rig, &error) ? ldg_rig_bake(rig, (LdgRigFit){0}, &error) : NULL;
    g_assert_true(!baked != !error);
    if (!rig)
        assert_contains(error->message, "a_ske.json:");
    return baked != NULL;
}

/* Puts each of some other values in the place of each that is under `parent`. Counts the refusals.
 */
static int spoil(const cJSON *root, cJSON *parent)
{
    static const char *const others[] = {"null",  "-1", "0",  "0.5",   "999",
                                         "\"b\"", "[]", "{}", "[null]"};
    int refused = 0;
    for (cJSON *value = parent->child; value; value = value->next) {
        cJSON own = *value;
        for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
            cJSON *other = cJSON_Parse(others[i]);
            value->type = other->type;
            value->child = other->child;
            value->valuestring = other->valuestring;
            value->valuedouble = other->valuedouble;
            value->valueint = other->valueint;
            refused += !survives(root);
            *value = own;
            cJSON_Delete(other);
        }
        refused += spoil(root, value);
    }
    return refused;
}

static void test_any_value_may_be_spoilt(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(EVERYTHING), "'", '"');
    cJSON *root = cJSON_Parse(text);
    g_assert_true(survives(root));
    g_assert_cmpint(spoil(root, root), >, 100);
    cJSON_Delete(root);
}

static void test_a_file_that_is_cut_short_is_refused(void)
{
    for (size_t length = 0; length < strlen(EVERYTHING); length += 7) {
        g_autofree char *text = g_strndup(EVERYTHING, length);
        assert_contains(skeleton_open_file(skeleton_write("a_ske.json", text), NULL).error,
                        "a_ske.json");
    }
}

static void test_other_peoples_skeletons_open_from_any_of_their_files(void)
{
    const char *corpus = g_getenv("LDG_CORPUS");
    g_autofree char *pattern =
        g_build_filename(corpus ? corpus : "", "dragonbones/*/*.[jp][sn][og]*", NULL);
    glob_t found = {0};
    if (!corpus || glob(pattern, 0, NULL, &found) != 0)
        g_test_skip("LDG_CORPUS has no skeletons");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Skeleton skeleton = skeleton_open_file(found.gl_pathv[i], NULL);
        g_assert_cmpuint(skeleton_show(skeleton, "walk", 1), >, 8);
        g_assert_null(strstr(skeleton.warnings, "image"));
        g_assert_cmpint(skeleton.rig->faces_left, ==, !strstr(found.gl_pathv[i], "mecha"));
    }
    globfree(&found);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dragonbones/faults/what-is-not-supported-is-named",
                    test_what_is_not_supported_is_named);
    g_test_add_func("/dragonbones/faults/a-fault-is-reported-with-its-file-and-name",
                    test_a_fault_is_reported_with_its_file_and_name);
    g_test_add_func("/dragonbones/faults/a-fault-of-the-atlas-names-the-atlas",
                    test_a_fault_of_the_atlas_names_the_atlas);
    g_test_add_func("/dragonbones/faults/a-version-is-read-if-it-is-known-or-compatible",
                    test_a_version_is_read_if_it_is_known_or_compatible);
    g_test_add_func("/dragonbones/faults/warnings-of-one-sort-are-cut-short",
                    test_warnings_of_one_sort_are_cut_short);
    g_test_add_func("/dragonbones/faults/nesting-has-limits", test_nesting_has_limits);
    g_test_add_func("/dragonbones/faults/any-value-may-be-spoilt", test_any_value_may_be_spoilt);
    g_test_add_func("/dragonbones/faults/a-file-that-is-cut-short-is-refused",
                    test_a_file_that_is_cut_short_is_refused);
    g_test_add_func("/dragonbones/faults/other-peoples-skeletons-open-from-any-of-their-files",
                    test_other_peoples_skeletons_open_from_any_of_their_files);
    return g_test_run();
}
