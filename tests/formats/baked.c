/* What baked JSON holds. tests/loaders holds its patrols against the trace. */
#include "baked_json.h"
#include "cell_sheet.h"
#include "draw_snapshot.h"
#include "drawn.h"
#include "export.h"
#include "import.h"
#include "json_reader.h"
#include "json_writer.h"
#include "scratch.h"
#include "waypoints.h"

#include <math.h>

#define FLOOR "{'type': 'polygon', 'points': [[0, 0], [400, 0], [400, 40], [0, 40]]"

static const char *export_document(const LdgDocument *document, const char *name)
{
    const char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    LdgExportOptions options = {.writer = &ldg_json_writer, .draw = ldg_draw_snapshot};
    g_autoptr(LdgExportReport) report = ldg_export_to_file(document, path, &options, NULL, &error);
    g_assert_no_error(error);
    g_assert_nonnull(report);
    return path;
}

/* It has to be strict JSON, with no key twice. */
static LdgJson *read_strictly(const char *path)
{
    g_autofree char *text = read_whole(path);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    LdgJson *json = ldg_json_parse(bytes, path, NULL);
    g_assert_nonnull(json);
    return json;
}

static LdgJson *bake_members(const char *members)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    return read_strictly(export_document(document, "level.json"));
}

/* Follows keys and indices with dots between them. */
static const cJSON *find(const cJSON *value, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++)
        value = cJSON_IsArray(value)
                    ? cJSON_GetArrayItem(value, (int)g_ascii_strtoll(*key, NULL, 10))
                    : ldg_json_member(value, *key);
    return value;
}

static int whole(const cJSON *value, const char *path)
{
    return (int)find(value, path)->valuedouble;
}

/* `wanted` has ' for each ", and is "null" for what is absent. */
static void assert_value(const LdgJson *json, const char *path, const char *wanted)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const cJSON *value = find(ldg_json_root(json), path);
    if (value)
        ldg_json_append_value(text, value);
    g_assert_cmpstr(value ? g_strdelimit(text->str, "\"", '\'') : "null", ==, wanted);
}

static void test_shapes(void)
{
    g_autoptr(LdgJson) json = bake_members(
        "'models': {'block': {'size': [20, 10], 'collision': 'hazard'}}, 'layers': ["
        "{'parallax': [0.5, 1], 'items': [" FLOOR "}]}, {'items': [" FLOOR "},"
        "{'type': 'polygon', 'points': [[400, 0], [500, 0], [500, 40], [400, 40]]},"
        "{'type': 'object', 'id': '000000aa', 'model': 'block', 'position': [100, -50],"
        " 'scale': [-2, 1], 'rotation': 90}]}]");
    assert_value(json, "shapes.0.collision", "'none'");
    assert_value(json, "shapes.3",
                 "{'item':'000000aa','collision':'hazard',"
                 "'points':[[95,-30],[95,-70],[105,-70],[105,-30]]}");
    assert_value(json, "objects",
                 "[{'id':'000000aa','layer':1,'model':'block','position':[100,-50],"
                 "'scale':[-2,1],'rotation':90}]");
    assert_value(json, "outlines.0.collision", "'solid'");
    g_assert_cmpint(cJSON_GetArraySize(find(ldg_json_root(json), "outlines.0.points")), ==, 4);
    assert_value(json, "outlines.1.collision", "'hazard'");
    assert_value(json, "outlines.2", "null");
}

static void test_properties(void)
{
    g_autoptr(LdgJson) json = bake_members(
        "'models': {'door': {'size': [9, 9], 'declares': {'hits': 3, 'team': {'choice': 'red', "
        "'of': ['red', "
        "'blue']}}}}, 'layers': [{'items': [{'type': 'object', 'model': 'door', 'properties': {"
        "'team': 'blue', 'glow': {'color': ['#ff800080']}, 'at': {'point': [0.1, -2]}, 'on': false,"
        "'big': 12345678901234567891, 'sound': {'file': 'a/b.ogg'}, 'odd': {'x': [null]},"
        "'note': '[{, ', 'none': []}}]}]");
    assert_value(json, "objects.0.properties",
                 "{'hits':3,'team':'blue','glow':['#ff800080'],'at':[0.1,-2],'on':false,"
                 "'big':12345678901234567891,'sound':'a/b.ogg','odd':{'x':[null]},'note':'[{, ',"
                 "'none':[]}");
}

static void test_ground(void)
{
    g_autoptr(LdgJson) json = bake_members(
        "'receivers': {'snow': {}, 'mud': {}}, 'layers': [{'items': [" FLOOR
        ", 'receives': ['snow'],"
        "'paint': [{'receiver': 'mud', 'points': [[50, 0], [90, 0]], 'radius': 10}]},"
        "{'type': 'polygon', 'points': [[200, -50], [300, -50], [300, 0], [200, 0]]}]}]");
    assert_value(json, "receivers.0.ground", "[[0,0,40,0],[100,0,200,0],[300,0,400,0]]");
    assert_value(json, "receivers.1.ground", "[[40,0,100,0]]");
}

static void test_meshes(void)
{
    g_autoptr(LdgJson) json = bake_members("'layers': [{'items': [" FLOOR
                                           ", 'color': '#102030', 'texture': 'gone.png'}]}]");
    const cJSON *mesh = find(ldg_json_root(json), "layers.0.meshes.0");
    g_assert_cmpint(cJSON_GetArraySize(find(mesh, "vertices")), ==, 4 * 4);
    g_assert_cmpint(cJSON_GetArraySize(find(mesh, "triangles")), ==, 2 * 3);
    assert_value(json, "layers.0.meshes.0.color", "'#102030'");
    assert_value(json, "layers.0.meshes.0.picture", "null");
    assert_value(json, "pictures", "[]");

    g_autoptr(LdgJson) ghost =
        bake_members("'models': {'tree': {'size': [9, 9], 'image': 'gone.png'}},"
                     "'layers': [{'items': [{'type': 'object', 'model': 'tree'}]}]");
    assert_value(ghost, "layers.0.meshes.0.color", "'#ffffff20'");
}

static void check_cells(const cJSON *root)
{
    const cJSON *cells = find(root, "flipbooks.0.cells");
    g_assert_cmpint(cJSON_GetArraySize(cells), <=, LDG_MAX_CELLS);
    g_autofree char *name = g_build_filename("a", find(root, "pictures.0.path")->valuestring, NULL);
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(scratch_path(name), NULL);
    for (const cJSON *cell = cells->child; cell; cell = cell->next) {
        int x = whole(cell, "0"), y = whole(cell, "1");
        int width = whole(cell, "2"), height = whole(cell, "3"), inked = 0;
        g_autoptr(GdkPixbuf) part = gdk_pixbuf_new_subpixbuf(picture, x, y, width, height);
        const guint8 *pixels = gdk_pixbuf_read_pixels(part);
        for (y = 0; y < height; y++) {
            for (x = 0; x < width; x++) {
                bool is_inked = pixels[y * gdk_pixbuf_get_rowstride(part) + 4 * x + 3] > 8;
                g_assert_false(is_inked && (x == 0 || y == 0 || x == width - 1 || y == height - 1));
                inked += is_inked;
            }
        }
        g_assert_cmpint(inked, >, width * height / 8);
    }
}

static void check_steps(const cJSON *character, const LdgCharacter *source)
{
    int tick = 0, jumps = 0;
    for (const cJSON *step = find(character, "steps")->child; step; step = step->next) {
        g_assert_cmpint(whole(step, "tick"), ==, tick);
        g_assert_cmpint(lround(find(step, "from.0")->valuedouble * LDG_PIXEL), ==,
                        source->track[tick].position.x);
        tick += whole(step, "ticks");
        g_assert_cmpint(lround(find(step, "to.1")->valuedouble * LDG_PIXEL), ==,
                        source->track[(uint32_t)tick % source->track_ticks].position.y);
        if (strcmp(find(step, "do")->valuestring, "jump") != 0)
            continue;
        g_assert_cmpfloat(find(step, "launch.1")->valuedouble, <, 0);
        g_assert_cmpfloat(find(step, "velocity.1")->valuedouble, <,
                          find(step, "launch.1")->valuedouble);
        jumps++;
    }
    g_assert_cmpint(tick, ==, source->track_ticks);
    g_assert_cmpint(jumps, >, 2);
}

static void test_course(void)
{
    g_autoptr(LdgDocument) document = parse_course();
    g_autoptr(LdgLevel) level = compile_course();
    const char *path = export_document(document, "a/course.json");
    g_autofree char *first = read_whole(path);
    g_autofree char *second = read_whole(export_document(document, "b/course.json"));
    g_assert_cmpstr(first, ==, second);
    g_autoptr(LdgJson) json = read_strictly(path);
    check_cells(ldg_json_root(json));
    check_steps(find(ldg_json_root(json), "characters.0"), ldg_level_contents(level)->characters);
}

/* Straight stretches at random speeds, each of whose places is rounded. */
static void test_waypoints(void)
{
    enum {
        STRETCHES = 40,
        TICKS = 100
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree LdgFrame *track = g_new0(LdgFrame, STRETCHES * TICKS);
    double x = 0, speed = 0;
    for (int tick = 0; tick < STRETCHES * TICKS; tick++) {
        speed = tick % TICKS ? speed : g_rand_double_range(random, -3000, 3000);
        track[tick] = (LdgFrame){.position = {(LdgFixed)x, (LdgFixed)(x / 3)}, .facing = 1};
        x += speed;
    }
    LdgCharacter character = {.track = track, .track_ticks = STRETCHES * TICKS};
    g_autoptr(GArray) points = ldg_character_waypoints(NULL, &character, LDG_WAYPOINT_TOLERANCE);
    g_assert_cmpuint(points->len, ==, STRETCHES + 2); /* with the leap back to the start */
    for (uint32_t i = 1; i < points->len; i++) {
        const LdgWaypoint *to = &g_array_index(points, LdgWaypoint, i), *from = to - 1;
        double step =
            (double)(to->frame.position.x - from->frame.position.x) / (to->tick - from->tick);
        for (uint32_t tick = from->tick; tick < to->tick; tick++)
            g_assert_cmpfloat_with_epsilon(from->frame.position.x + step * (tick - from->tick),
                                           (double)track[tick].position.x,
                                           LDG_WAYPOINT_TOLERANCE + 1e-6);
    }
}

static void test_exact_points(void)
{
    g_autoptr(LdgJson) json =
        bake_members("'properties': {'at': {'point': [0.30000000000000004, 1]}}");
    g_assert_cmpfloat(find(ldg_json_root(json), "properties.at.0")->valuedouble, ==, 0.1 + 0.2);
}

typedef struct {
    GCancellable *cancellable;
    const char *stage;
} Canceller;

static void cancel_at_stage(const char *stage, double fraction G_GNUC_UNUSED, void *data)
{
    const Canceller *canceller = data;
    if (g_str_equal(stage, canceller->stage))
        g_cancellable_cancel(canceller->cancellable);
}

static void test_cancelling(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'kinds': {'guard': {}}, 'layers': [{'items': [{'type': 'character', 'kind': 'guard'}]}]");
    const char *const stages[] = {"Drawing the characters", "Writing the level"};
    const char *path = scratch_path("level.json");
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        LdgProgress progress = {cancellable, cancel_at_stage, &(Canceller){cancellable, stages[i]}};
        LdgExportOptions options = {.writer = &ldg_json_writer, .draw = ldg_draw_snapshot};
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_export_to_file(document, path, &options, &progress, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    }
}

static void test_opening(void)
{
    g_autoptr(LdgDocument) empty = parse_members("'layers': []");
    g_autofree char *text = read_whole(export_document(empty, "level.json"));
    const char *const names[] = {"level.json", "renamed.ldg.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_open_level(scratch_write(names[i], text, -1), &error));
        assert_contains(error->message, names[i]);
        assert_contains(error->message, "this is baked JSON");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/baked/has-shapes-in-the-world-and-merged", test_shapes);
    g_test_add_func("/formats/baked/resolves-properties-to-plain-values", test_properties);
    g_test_add_func("/formats/baked/gives-each-receiver-its-open-ground", test_ground);
    g_test_add_func("/formats/baked/shares-vertices-and-names-no-missing-picture", test_meshes);
    g_test_add_func("/formats/baked/repeats-with-whole-cells-and-steps", test_course);
    g_test_add_func("/formats/baked/takes-one-waypoint-for-a-straight-stretch", test_waypoints);
    g_test_add_func("/formats/baked/is-not-opened-as-a-level", test_opening);
    g_test_add_func("/formats/baked/keeps-every-digit-of-a-point", test_exact_points);
    g_test_add_func("/formats/baked/leaves-no-part-of-a-cancelled-level", test_cancelling);
    return g_test_run();
}
