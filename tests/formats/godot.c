#include "compile.h"
#include "fixed.h"
#include "godot/batches.h"
#include "ledgework_items.h"
#include "storage.h"
#include "yard.h"

#include <glib/gstdio.h>

static Outcome *run_in_godot(const char *script)
{
    g_autofree char *project =
        g_path_get_dirname(scratch_write("game/project.godot", "config_version=4\n", -1));
    scratch_write("game/check.gd", script, -1);
    /* After an error in the script, Godot would run for ever. */
    Outcome *outcome = run_peer((const char *const[]){"timeout", "60", "godot3-server", "--path",
                                                      project, "--script", "check.gd", NULL});
    if (strstr(outcome->out, "WRONG") || strstr(outcome->err, "ERROR"))
        g_error("%s%s", outcome->out, outcome->err);
    return outcome;
}

static void test_loads(void)
{
    if (!has_peer("godot3-server"))
        return;
    const char *yard = write_yard();
    g_autofree char *from = g_path_get_dirname(convert_to(yard, "out/yard.tscn", "--godot=3"));
    g_assert_cmpint(g_rename(from, scratch_path("game/some/where")), ==, 0);
    g_autoptr(Outcome) trace = run_ledgework("trace", yard, "--character=ada", NULL);
    scratch_write("game/trace.csv", trace->out, -1);
    g_autofree char *script =
        read_whole(g_test_get_filename(G_TEST_DIST, "formats", "yard", "check.gd", NULL));
    g_autoptr(Outcome) outcome = run_in_godot(script);
    assert_contains(outcome->out, "CHECKED 38\n");
}

/* For each moving item and tick: its name, where the point 30, -70 is, and the steps that end. */
static void write_shifts(const char *path)
{
    g_autoptr(LdgDocument) document = ldg_document_load(path, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_autoptr(GString) rows = g_string_new(NULL);
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    for (const LdgSequence *sequence = sequences; sequence < sequences + count; sequence++) {
        for (int tick = 0; tick < 600; tick++) {
            LdgShift shift = ldg_sequence_shift(sequence, tick);
            LdgPoint place = ldg_shift_point(&shift, (LdgPoint){30 * LDG_PIXEL, -70 * LDG_PIXEL});
            g_string_append_printf(rows, "%s,%d,%d,", ldg_level_item(level, sequence->item).name,
                                   place.x, place.y);
            uint32_t cursor = 0;
            for (const LdgSequenceStep *step;
                 (step = ldg_sequence_next_ending(sequence, tick, &cursor));)
                g_string_append_printf(rows, "%d:%s;", (int)(step - sequence->steps), step->event);
            g_string_append_c(rows, '\n');
        }
    }
    scratch_write("game/shifts.csv", rows->str, -1);
}

static void test_works(void)
{
    if (!has_peer("godot3-server"))
        return;
    const char *works = write_works();
    convert_to(works, "game/works.tscn", "--godot=3");
    write_shifts(works);
    g_autofree char *script =
        read_whole(g_test_get_filename(G_TEST_DIST, "formats", "yard", "works.gd", NULL));
    g_autoptr(Outcome) outcome = run_in_godot(script);
    assert_contains(outcome->out, "CHECKED 20\n");
}

/* Loads a level of these members, and prints that expression of `level`. */
static Outcome *ask_godot(const char *members, const char *expression)
{
    convert_to(write_beside_yard(members), "game/level.tscn", "--godot=3");
    g_autofree char *script = g_strdup_printf("extends SceneTree\n"
                                              "func _init():\n"
                                              "\tvar level = load('res://level.tscn').instance()\n"
                                              "\tprint(%s)\n"
                                              "\tlevel.free()\n"
                                              "\tquit()\n",
                                              expression);
    return run_in_godot(script);
}

static void test_missing_picture(void)
{
    if (!has_peer("godot3-server"))
        return;
    g_autoptr(Outcome) outcome =
        ask_godot("'layers': [{'items': [{'type': 'polygon', 'texture': 'no.png', "
                  "'points': [[0, 0], [9, 0], [0, 9]]}]}]",
                  "level.get_node('Layer/Art').texture");
    assert_contains(outcome->out, "ImageTexture");
}

static void test_plain_characters(void)
{
    if (!has_peer("godot3-server"))
        return;
    g_autoptr(Outcome) outcome = ask_godot(
        "'kinds': {'guard': {}}, 'layers': ["
        "{'name': 'Far', 'parallax': [0.5, 1], 'visible': false, 'items': ["
        "{'type': 'character', 'name': 'ada', 'kind': 'guard', 'patrol': false}]},"
        "{'name': 'Red', 'tint': '#ff0000', 'items': ["
        "{'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]},"
        "{'type': 'character', 'name': 'bo', 'kind': 'guard', 'patrol': false}]}]",
        "[level.has_node('Far characters/ada'), level.get_node('Far characters').visible, "
        "level.get_node('Red').modulate.g, level.get_node('Red/Art').self_modulate.g, "
        "level.get_node('Red/bo/Sprite').self_modulate.g]");
    assert_contains(outcome->out, "[True, False, 1, 0, 1]");
}

/* 40,000 quads: more triangles than Godot has packed arrays, and more corners than a node draws. */
static void test_many_triangles(void)
{
    if (!has_peer("godot3-server"))
        return;
    g_autoptr(GString) members =
        g_string_new("'models': {'wall': {'size': [8, 8], 'image': 'quarters.svg', "
                     "'scaling': 'repeat'}}, 'layers': [{'items': [");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(members,
                               "%s{'type': 'object', 'model': 'wall', 'scale': [20, 20], "
                               "'position': [%d, 0]}",
                               i ? ", " : "", i * 200);
    g_autoptr(Outcome) outcome =
        ask_godot(g_string_append(members, "]}]")->str,
                  "'few: ', level.get_node('Layer').get_child_count() in range(40, 43)");
    assert_contains(outcome->out, "few: True");
}

/* ---- Godot 4, which is not there to run ---- */

/* Each class that we write, with what it has of the properties that we write. */
static const char *const reference[][2] = {
    {"Node2D",
     "position rotation scale visible modulate texture_filter process_priority script parallax "
     "facing"},
    {"Marker2D", "position"},
    {"Area2D", "position"},
    {"StaticBody2D", ""},
    {"AnimatableBody2D", "sync_to_physics"},
    {"Polygon2D", "polygon polygons uv color vertex_colors texture texture_repeat material "
                  "self_modulate"},
    {"AnimatedSprite2D",
     "sprite_frames animation frame centered offset autoplay position rotation scale "
     "modulate self_modulate"},
    {"AnimationPlayer", "libraries autoplay playback_process_mode"},
    {"CollisionPolygon2D", "polygon build_mode"},
    {"CollisionShape2D", "shape position rotation one_way_collision"},
    {"Texture2D", ""},
    {"AtlasTexture", "atlas region margin"},
    {"SpriteFrames", "animations"},
    {"Animation", "resource_name loop_mode length step tracks"},
    {"AnimationLibrary", "_data"},
    {"SegmentShape2D", "a b"},
    {"RectangleShape2D", "size"},
    {"CanvasItemMaterial", "blend_mode"},
    {"Shader", "code"},
    {"ShaderMaterial", "shader"},
    {"GDScript", "script"},
};

static char *dup_match(const char *pattern, const char *line)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static GStrv list_properties(const char *class)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reference); i++)
        if (g_str_equal(reference[i][0], class))
            return g_strsplit(reference[i][1], " ", -1);
    g_error("Godot 4 has no %s", class);
}

/* Gives the scene's text. */
static char *check_version_4(const char *level)
{
    const char *path = convert_to(level, "out/level.tscn", "--godot=4");
    char *text = read_whole(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_auto(GStrv) allowed = NULL;
    g_assert_true(g_str_has_suffix(lines[0], " format=3]"));
    g_assert_false(g_regex_match_simple(
        "Pool\\w+Array|Resource\\([^\"]| id=[^\"]|\\\\nexport|res://", text, 0, 0));
    for (char **line = lines; *line; line++) {
        g_autofree char *class = dup_match("^\\[.* type=\"(\\w+)\"", *line);
        g_autofree char *picture = dup_match("^\\[ext_resource .* path=\"([^\"]+)\"", *line);
        g_autofree char *key = dup_match("^(?!metadata/[a-z]\\w* )(\\w+)\\S* = ", *line);
        if (class) {
            g_strfreev(allowed);
            allowed = list_properties(class);
        }
        if (key && !g_strv_contains((const char *const *)allowed, key))
            g_error("unknown property: %s", *line);
        g_autofree char *name = picture ? g_strconcat("out/", picture, NULL) : NULL;
        g_assert_true(!name || g_file_test(scratch_path(name), G_FILE_TEST_IS_REGULAR));
    }
    return text;
}

static void test_version_4(void)
{
    g_autofree char *text = check_version_4(write_yard()), *works = check_version_4(write_works());
    assert_contains(works, "type=\"AnimatableBody2D\" parent=\"Main/lift\"");
    assert_contains(text, "\nmetadata/ratio = 0.25\n");
    assert_contains(text, "\nautoplay = \"patrol\"");
}

/* ---- Batches ---- */

static LdgDocument *scatter(int count, int reach)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(GString) members = g_string_new("'models': {");
    for (int i = 0; i < 5; i++)
        g_string_append_printf(members, "%s'm%d': {'size': [32, 32], 'image': '%d.png'}",
                               i ? ", " : "", i, i);
    g_string_append(members, "}, 'layers': [{'items': [");
    for (int i = 0; i < count; i++) {
        int x = g_rand_int_range(random, -reach, reach),
            y = g_rand_int_range(random, -reach, reach);
        g_string_append_printf(
            members,
            "%s{'type': 'object', 'model': 'm%d', 'position': [%d, %d], 'scale': [%d, %d]}",
            i ? ", " : "", g_rand_int_range(random, 0, 5), x, y, i % 700 == 9 ? 50 : 1,
            i % 700 == 9 ? 50 : 1);
    }
    return parse_members(g_string_append(members, "]}]")->str);
}

static void test_batches(void)
{
    g_autoptr(LdgDocument) document = scatter(2000, 2000);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    const LdgLayer *layer = ldg_level_contents(level)->layers;
    const LdgItemList *items = ldg_document_layer(document, 0)->items;
    g_autoptr(GHashTable) alone = ldg_id_table_new();
    g_hash_table_add(alone, (void *)&ldg_item_list_get(items, 1000)->id);
    g_autoptr(GArray) batches = ldg_list_batches(layer, items, alone);
    g_assert_cmpuint(batches->len, <, 60);

    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    for (guint i = 0; i < batches->len; i++)
        g_ptr_array_extend(drawn, g_array_index(batches, LdgBatch, i).meshes, NULL, NULL);
    g_assert_cmpuint(drawn->len, ==, layer->mesh_count);
    for (guint i = 0; i < drawn->len; i++) {
        for (guint later = i + 1; later < drawn->len; later++) {
            const LdgMesh *under = drawn->pdata[i], *over = drawn->pdata[later];
            g_assert_true(under < over || !ldg_boxes_meet(under->bounds, over->bounds));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/godot/godot-3-plays-the-scene-from-any-folder", test_loads);
    g_test_add_func("/formats/godot/godot-3-moves-things-and-opens-doors", test_works);
    g_test_add_func("/formats/godot/a-missing-picture-has-a-placeholder", test_missing_picture);
    g_test_add_func("/formats/godot/characters-have-no-tint-or-parallax", test_plain_characters);
    g_test_add_func("/formats/godot/godot-3-loads-80000-triangles", test_many_triangles);
    g_test_add_func("/formats/godot/version-4-uses-only-what-its-reference-has", test_version_4);
    g_test_add_func("/formats/godot/batches-are-few-and-keep-the-order", test_batches);
    return g_test_run();
}
