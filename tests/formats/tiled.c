#include "compile.h"
#include "ledgework_items.h"
#include "storage.h"
#include "tiled/panels.h"
#include "yard.h"

#include <cJSON.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

static cJSON *read_map(const char *path)
{
    g_autofree char *text = read_whole(path);
    cJSON *map = cJSON_Parse(text);
    g_assert_nonnull(map);
    return map;
}

/* What Tiled makes of a map, as it writes that again. */
static cJSON *read_through_tiled(const char *path)
{
    g_autofree char *again = g_strconcat(path, ".json", NULL);
    outcome_free(
        run_peer((const char *const[]){"tiled", "--export-map", "json", path, again, NULL}));
    return read_map(again);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!found)
        g_error("no \"%s\"", key);
    return found;
}

static double number(const cJSON *object, const char *key)
{
    return member(object, key)->valuedouble;
}

static const char *text(const cJSON *object, const char *key)
{
    return member(object, key)->valuestring;
}

/* The first in one of its lists whose `key` is that text. */
static const cJSON *find(const cJSON *object, const char *list, const char *key, const char *value)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, member(object, list)) {
        if (g_str_equal(text(entry, key), value))
            return entry;
    }
    g_error("no \"%s\" in \"%s\"", value, list);
}

static const cJSON *layer_of(const cJSON *map, const char *name)
{
    return find(map, "layers", "name", name);
}

static const cJSON *object_of(const cJSON *map, const char *layer, const char *name)
{
    return find(layer_of(map, layer), "objects", "name", name);
}

static const cJSON *value_of(const cJSON *owner, const char *name, const char *type)
{
    const cJSON *property = find(owner, "properties", "name", name);
    g_assert_cmpstr(text(property, "type"), ==, type);
    return member(property, "value");
}

static const cJSON *tiles_of(const cJSON *map)
{
    return member(member(map, "tilesets")->child, "tiles");
}

/* ---- The picture ---- */

static Image *rasterize(const char *map)
{
    const char *path = scratch_path("theirs.png");
    outcome_free(run_peer((const char *const[]){"tmxrasterizer", map, path, NULL}));
    return cairo_image_surface_create_from_png(path);
}

static Image *render(const char *level, const char *region)
{
    const char *path = scratch_path("ours.png");
    g_autoptr(Outcome) outcome = run_ledgework("render", level, path, region, NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    return cairo_image_surface_create_from_png(path);
}

static bool are_near(LdgPixel a, LdgPixel b)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > 24)
            return false;
    return true;
}

/* Edges are sampled otherwise, so only a whole patch of 3 by 3 pixels counts as different. */
static void assert_same_picture(const char *level, const char *name, const char *region)
{
    g_autoptr(Image) ours = render(level, region);
    g_autoptr(Image) theirs = rasterize(convert_to(level, name, NULL));
    int width = cairo_image_surface_get_width(ours), height = cairo_image_surface_get_height(ours);
    g_assert_cmpint(cairo_image_surface_get_width(theirs), ==, width);
    g_assert_cmpint(cairo_image_surface_get_height(theirs), ==, height);
    for (int y = 0; y + 3 <= height; y++) {
        for (int x = 0, at = 0; x + 3 <= width; x++, at = 0) {
            while (at < 9 && !are_near(image_pixel(ours, x + at % 3, y + at / 3),
                                       image_pixel(theirs, x + at % 3, y + at / 3)))
                at++;
            if (at == 9)
                g_error("%s differs at %d, %d", name, x, y);
        }
    }
}

static void test_picture(void)
{
    if (!has_peer("tmxrasterizer"))
        return;
    const char *yard = write_yard();
    assert_same_picture(yard, "out/yard.tmx", YARD_REGION);
    assert_same_picture(yard, "out/yard.tmj", YARD_REGION);
}

/* Polygons and objects in turn, at random, over the corner where four panels meet. */
static char *dup_heap(int count, int reach)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    GString *members =
        g_string_new("'models': {'tile': {'size': [32, 32], 'image': 'quarters.svg'}},"
                     "'layers': [{'name': 'Heap', 'items': ["
                     "{'type': 'polygon', 'points': [[-160, -160], [160, -160], "
                     "[160, 160], [-160, 160]]}");
    for (int i = 0; i < count; i++) {
        int x = g_rand_int_range(random, -reach, reach),
            y = g_rand_int_range(random, -reach, reach);
        g_string_append_printf(members, ", {'position': [%d, %d], 'rotation': %d, ", x, y,
                               g_rand_int_range(random, 0, 360));
        if (i % 2)
            g_string_append_printf(members, "'type': 'object', 'model': 'tile', 'scale': [%d, %d]}",
                                   i % 3 ? 1 : -1, i % 5 ? 1 : -1);
        else
            g_string_append_printf(members,
                                   "'type': 'polygon', 'color': '#%06x', "
                                   "'points': [[-20, -20], [20, -20], [0, 20]]}",
                                   g_rand_int(random) >> 8);
    }
    return g_string_free(g_string_append(members, "]}]"), FALSE);
}

static void test_order(void)
{
    g_autofree char *members = dup_heap(120, 120);
    if (has_peer("tmxrasterizer"))
        assert_same_picture(write_beside_yard(members), "heap.tmx", "--region=-160,-160,320,320");
}

/* ---- What it holds ---- */

static void test_forms_agree(void)
{
    if (!has_peer("tiled"))
        return;
    const char *yard = write_yard();
    g_autoptr(cJSON) json = read_through_tiled(convert_to(yard, "a/yard.tmj", NULL));
    g_autoptr(cJSON) xml = read_through_tiled(convert_to(yard, "b/yard.tmx", NULL));
    /* XML cannot hold the bell. */
    const char *odd = "odd <name>/\"";
    cJSON *kept = (cJSON *)value_of(object_of(json, "Main shapes", AWKWARD_NAME), odd, "string");
    cJSON *lost = (cJSON *)value_of(object_of(xml, "Main shapes", AWKWARD_NAME), odd, "string");
    g_assert_cmpstr(kept->valuestring, ==, "bell\a");
    g_assert_cmpstr(lost->valuestring, ==, "bell\uFFFD");
    cJSON_SetValuestring(lost, kept->valuestring);
    g_assert_true(cJSON_Compare(member(json, "layers"), member(xml, "layers"), true));
    g_assert_true(cJSON_Compare(member(json, "properties"), member(xml, "properties"), true));
    g_assert_cmpint(cJSON_GetArraySize(tiles_of(json)), ==, cJSON_GetArraySize(tiles_of(xml)));
}

static void assert_properties(const cJSON *map)
{
    const cJSON *marker = object_of(map, "Main shapes", AWKWARD_NAME);
    g_assert_cmpstr(value_of(marker, "text", "string")->valuestring, ==,
                    "one\ntwo \"&<>\" \\ é 鍵");
    g_assert_cmpfloat(value_of(marker, "ratio", "float")->valuedouble, ==, 0.25);
    g_assert_true(cJSON_IsTrue(value_of(marker, "on", "bool")));
    g_assert_cmpstr(value_of(marker, "ink", "color")->valuestring, ==, "#80ff8000");
    g_assert_cmpstr(value_of(marker, "team", "string")->valuestring, ==, "red");
    g_assert_cmpfloat(value_of(marker, "spot.y", "float")->valuedouble, ==, -4.5);
    g_assert_true(g_str_has_suffix(value_of(marker, "sound", "file")->valuestring, "door.ogg"));
    g_assert_cmpint(value_of(marker, "gone", "object")->valueint, ==, 0);
    g_assert_cmpint(value_of(marker, "loot.count", "int")->valueint, ==, 2);
    g_assert_cmpstr(value_of(marker, "loot[1]", "string")->valuestring, ==, "rope");
    g_assert_cmpstr(value_of(marker, "ldg_id", "string")->valuestring, ==, "00000020");
    g_assert_cmpint(value_of(marker, "ldg_id_", "float")->valueint, ==, 7);
    g_assert_cmpfloat(value_of(map, "exit", "object")->valuedouble, ==, number(marker, "id"));
    g_assert_cmpint(value_of(object_of(map, "Main", "crate"), "hits", "float")->valueint, ==, 3);
}

static void assert_shapes(const cJSON *map)
{
    const cJSON *shelf = object_of(map, "Main shapes", "shelf");
    g_assert_cmpstr(text(shelf, "type"), ==, "one-way");
    g_assert_cmpfloat(number(shelf, "x"), ==, 60);
    g_assert_cmpfloat(number(cJSON_GetArrayItem(member(shelf, "polygon"), 2), "x"), ==, 120);
    const cJSON *area = object_of(map, "Main shapes", "twin");
    g_assert_cmpfloat(number(area, "x"), ==, -120);
    g_assert_cmpfloat(number(area, "width"), ==, 40);
    const cJSON *ada = object_of(map, "Main shapes", "ada");
    g_assert_cmpstr(value_of(ada, "ldg_kind", "string")->valuestring, ==, "guard");
    g_assert_cmpint(value_of(ada, "ldg_jump_height", "float")->valueint, ==, 80);

    const cJSON *crate = object_of(map, "Main", "crate");
    const cJSON *tile = cJSON_GetArrayItem(tiles_of(map), (int)number(crate, "gid") - 1);
    const cJSON *shape = find(member(tile, "objectgroup"), "objects", "type", "solid");
    const cJSON *tip = cJSON_GetArrayItem(member(shape, "polygon"), 1);
    g_assert_cmpfloat(number(shape, "x") + number(tip, "x"), ==, number(tile, "imagewidth") / 2);
    g_assert_cmpfloat(number(shape, "y") + number(tip, "y"), ==, 0);
    g_assert_true(cJSON_IsTrue(value_of(tile, "wooden", "bool")));
}

static void test_contents(void)
{
    if (!has_peer("tiled"))
        return;
    g_autoptr(cJSON) map = read_through_tiled(convert_to(write_yard(), "yard.tmx", NULL));
    const cJSON *hills = layer_of(map, "Hills");
    g_assert_cmpfloat(number(hills, "parallaxx"), ==, 0.5);
    g_assert_cmpfloat_with_epsilon(number(hills, "opacity"), 0.6, 1e-6);
    g_assert_cmpstr(text(hills, "tintcolor"), ==, "#ffc0c0");
    g_assert_cmpint(value_of(hills, "depth", "float")->valueint, ==, 2);
    g_assert_true(cJSON_IsFalse(member(layer_of(map, "Unseen"), "visible")));
    g_assert_cmpstr(text(member(layer_of(map, "Hills shapes"), "objects")->child, "type"), ==,
                    "none");
    assert_properties(map);
    assert_shapes(map);
}

static void test_plain_characters(void)
{
    const char *level =
        write_beside_yard("'kinds': {'guard': {}}, 'layers': [{'name': 'Far', 'parallax': [0.5, "
                          "1], 'tint': '#ff0000', "
                          "'items': [{'type': 'character', 'kind': 'guard', 'patrol': false}]}]");
    g_autoptr(cJSON) map = read_map(convert_to(level, "level.tmj", NULL));
    g_assert_true(cJSON_HasObjectItem(layer_of(map, "Far"), "parallaxx"));
    g_assert_false(cJSON_HasObjectItem(layer_of(map, "Far characters"), "parallaxx"));
    g_assert_false(cJSON_HasObjectItem(layer_of(map, "Far characters"), "tintcolor"));
}

static void test_patrol(void)
{
    const char *yard = write_yard();
    g_autoptr(cJSON) map = read_map(convert_to(yard, "yard.tmj", NULL));
    g_autoptr(Outcome) trace = run_ledgework("trace", yard, "--character=ada", NULL);
    g_auto(GStrv) rows = g_strsplit(g_strchomp(trace->out), "\n", -1);
    const cJSON *path = object_of(map, "Patrols", "ada");
    g_auto(GStrv) ticks = g_strsplit(value_of(path, "ldg_ticks", "string")->valuestring, ",", -1);
    const cJSON *from = member(path, "polyline")->child;
    for (char **tick = ticks; tick[1]; tick++, from = from->next) {
        int start = (int)g_ascii_strtod(tick[0], NULL), end = (int)g_ascii_strtod(tick[1], NULL);
        for (int now = start; now <= end; now++) {
            g_auto(GStrv) row = g_strsplit(rows[now + 1], ",", -1);
            double share = (double)(now - start) / (end - start);
            for (int axis = 0; axis < 2; axis++) {
                const char *key = axis ? "y" : "x";
                double place = number(from, key) * (1 - share) + number(from->next, key) * share;
                g_assert_cmpfloat_with_epsilon(number(path, key) + place,
                                               g_ascii_strtod(row[1 + axis], NULL), 0.26);
            }
        }
        g_assert_true(tick[2] || !rows[end + 2]);
    }
    g_assert_cmpint(value_of(path, "ldg_offset", "float")->valueint, ==, 90);
    g_assert_cmpfloat(value_of(path, "ldg_character", "object")->valuedouble, ==,
                      number(object_of(map, "Main shapes", "ada"), "id"));
    const cJSON *stop = path;
    while (!g_str_equal(text(stop, "type"), "stop") || number(stop, "x") != -200)
        stop = stop->next;
    g_assert_cmpstr(value_of(stop, "ldg_event", "string")->valuestring, ==, "say \"halt\"");
    g_assert_cmpint(value_of(stop, "ldg_wait", "float")->valueint, ==, 60);
}

/* ---- Doors and moving things ---- */

static const cJSON *part_of(const cJSON *map, const char *name)
{
    double id = number(object_of(map, "Main shapes", name), "id");
    const cJSON *part;
    cJSON_ArrayForEach (part, member(layer_of(map, "Main"), "objects")) {
        if (g_str_equal(text(part, "type"), "part") &&
            value_of(part, "ldg_item", "object")->valuedouble == id)
            return part;
    }
    g_error("%s has no picture of its own", name);
}

static double between(const cJSON *path, const char *name, int key, double share)
{
    g_auto(GStrv) values = g_strsplit(value_of(path, name, "string")->valuestring, ",", -1);
    return g_ascii_strtod(values[key], NULL) * (1 - share) +
           g_ascii_strtod(values[key + 1], NULL) * share;
}

static void assert_path(const cJSON *path, const LdgSequence *sequence)
{
    int key = 0;
    for (const cJSON *from = member(path, "polyline")->child; from->next;
         from = from->next, key++) {
        int start = (int)between(path, "ldg_ticks", key, 0),
            end = (int)between(path, "ldg_ticks", key, 1);
        for (int tick = start; tick <= end; tick++) {
            double share = (double)(tick - start) / (end - start);
            LdgTransform due = ldg_sequence_progress(sequence, tick);
            g_assert_cmpfloat_with_epsilon(number(path, "y") + number(from, "y") * (1 - share) +
                                               number(from->next, "y") * share,
                                           (sequence->pivot.y + due.position.y) / 1e3, 0.3);
            g_assert_cmpfloat_with_epsilon(between(path, "ldg_angles", key, share),
                                           due.rotation / 1e3, 0.3);
            g_assert_cmpfloat_with_epsilon(between(path, "ldg_scales_x", key, share),
                                           due.scale_x / 1e5, 0.01);
        }
    }
    g_assert_cmpint(key, >, 1);
}

static void test_works(void)
{
    if (!has_peer("tiled"))
        return;
    const char *works = write_works();
    g_autoptr(cJSON) map = read_through_tiled(convert_to(works, "works.tmx", NULL));
    g_autoptr(LdgDocument) document = ldg_document_load(works, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(level, &count);
    for (uint32_t i = 0; i < count; i++)
        assert_path(object_of(map, "Paths", ldg_level_item(level, sequences[i].item).name),
                    &sequences[i]);
    const cJSON *lift = object_of(map, "Paths", "lift");
    g_assert_cmpstr(value_of(lift, "ldg_event_ticks", "string")->valuestring, ==,
                    "120,120,150,150");
    g_assert_cmpstr(value_of(lift, "ldg_events[1]", "string")->valuestring, ==, "dong");
    g_assert_true(cJSON_IsFalse(value_of(object_of(map, "Paths", "raft"), "ldg_loops", "bool")));
    g_assert_cmpfloat(number(part_of(map, "lift"), "width"), ==, 82);

    const cJSON *doors[] = {part_of(map, "upper"), object_of(map, "Main shapes", "upper"),
                            object_of(map, "Main", "lower")};
    for (size_t i = 0; i < G_N_ELEMENTS(doors); i++)
        g_assert_cmpstr(value_of(doors[i], "ldg_door", "string")->valuestring, ==, "gate \"1\"");
    const cJSON *key = object_of(map, "Main shapes", "key"),
                *boots = object_of(map, "Main shapes", "boots");
    g_assert_cmpstr(value_of(key, "ldg_opens[0]", "string")->valuestring, ==, "gate \"1\"");
    g_assert_cmpint(value_of(boots, "ldg_grants_jump_height", "float")->valueint, ==, 50);
    g_assert_cmpstr(
        value_of(object_of(map, "Main shapes", "potion"), "ldg_becomes", "string")->valuestring, ==,
        "ogre");
}

static void test_works_picture(void)
{
    if (has_peer("tmxrasterizer"))
        assert_same_picture(
            write_beside_yard(
                "'layers': [{'items': ["
                "{'type': 'polygon', 'color': '#800000', 'points': [[-64, -64], [64, -64], [64, "
                "64], [-64, 64]]},"
                "{'type': 'polygon', 'color': '#00ff00', 'door': 'a', 'points': [[-40, -40], [20, "
                "-40], [0, 30]]},"
                "{'type': 'polygon', 'color': '#0000ff', 'points': [[-20, -20], [40, -20], [0, "
                "50]]},"
                "{'type': 'polygon', 'color': '#ffff00', 'points': [[-50, 0], [50, 0], [0, 20]],"
                " 'sequence': {'steps': [{'do': 'move', 'to': [9, 9], 'time': 1}]}},"
                "{'type': 'polygon', 'color': '#ffffff', 'points': [[-9, -60], [9, -60], [0, "
                "60]]}]}]"),
            "works.tmx", "--region=-64,-64,128,128");
}

/* ---- Limits ---- */

static void test_empty(void)
{
    if (!has_peer("tiled"))
        return;
    const char *level = write_beside_yard("'layers': []");
    g_autoptr(cJSON) json = read_through_tiled(convert_to(level, "empty.tmj", NULL));
    g_autoptr(cJSON) xml = read_through_tiled(convert_to(level, "empty.tmx", NULL));
    g_assert_cmpfloat(number(json, "width"), ==, 1);
    g_assert_cmpfloat(number(xml, "height"), ==, 1);
}

static LdgPanelPlan plan_for(const char *members)
{
    g_autoptr(LdgLevel) level = compile_members(members);
    const LdgLayer *layer = ldg_level_contents(level)->layers;
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    LdgShown *tiles = g_new(LdgShown, layer->mesh_count);
    for (uint32_t i = 0; i < layer->mesh_count; i++)
        tiles[i] =
            layer->meshes[i].picture != LDG_NO_INDEX ? LDG_SHOWN_AS_TILE : LDG_SHOWN_ON_PANEL;
    g_ptr_array_add(shown, tiles);
    return ldg_plan_panels(ldg_level_contents(level), shown);
}

static void test_huge(void)
{
    LdgPanelPlan plan = plan_for("'layers': [{'items': [{'type': 'polygon', 'points': "
                                 "[[-1000000, -1000000], [1000000, -1000000], [0, 1000000]]}]}]");
    g_autoptr(GPtrArray) layers = plan.layers;
    const GArray *panels = layers->pdata[0];
    double area = 0;
    for (guint i = 0; i < panels->len; i++) {
        LdgBox box = g_array_index(panels, LdgPanel, i).box;
        g_assert_cmpint((box.right - box.left) / plan.pixel, <=, 1024);
        area += (double)(box.right - box.left) * (box.bottom - box.top);
    }
    g_assert_cmpfloat(area, >=, 4e18);
    g_assert_cmpfloat(area / plan.pixel / plan.pixel, <=, 96 << 20);
}

static void test_crowded(void)
{
    g_autofree char *members = dup_heap(3000, 4);
    LdgPanelPlan plan = plan_for(members);
    g_autoptr(GPtrArray) layers = plan.layers;
    g_assert_false(plan.keeps_tiles);
    g_assert_cmpint(plan.pixel, ==, LDG_PIXEL);
    g_assert_cmpuint(((GArray *)layers->pdata[0])->len, ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/tiled/tiled-draws-the-same-picture", test_picture);
    g_test_add_func("/formats/tiled/keeps-the-order-of-polygons-and-objects", test_order);
    g_test_add_func("/formats/tiled/tiled-reads-both-forms-alike", test_forms_agree);
    g_test_add_func("/formats/tiled/holds-layers-shapes-and-properties", test_contents);
    g_test_add_func("/formats/tiled/a-path-follows-the-trace", test_patrol);
    g_test_add_func("/formats/tiled/holds-doors-pickups-and-paths", test_works);
    g_test_add_func("/formats/tiled/draws-doors-and-movers-in-their-order", test_works_picture);
    g_test_add_func("/formats/tiled/tiled-opens-an-empty-level", test_empty);
    g_test_add_func("/formats/tiled/draws-a-huge-level-coarsely", test_huge);
    g_test_add_func("/formats/tiled/draws-a-crowded-heap-together", test_crowded);
    g_test_add_func("/formats/tiled/characters-have-no-tint-or-parallax", test_plain_characters);
    return g_test_run();
}
