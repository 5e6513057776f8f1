/* Reading Tiled's maps. */
#include "files.h"
#include "fixed.h"
#include "item_geometry.h"
#include "mapped.h"
#include "model_edits.h"
#include "scratch.h"

#include <zlib.h>

static const LdgModel *model_at(const LdgDocument *document, uint32_t index)
{
    return document->models->pdata[index];
}

static void assert_bounds(const LdgDocument *document, const char *name, int left, int top,
                          int right, int bottom)
{
    LdgBox box = ldg_item_bounds(document, item_named(document, name));
    g_autofree char *found =
        g_strdup_printf("%s %d %d %d %d", name, box.left, box.top, box.right, box.bottom);
    g_autofree char *wanted =
        g_strdup_printf("%s %d %d %d %d", name, left * LDG_PIXEL, top * LDG_PIXEL,
                        right * LDG_PIXEL, bottom * LDG_PIXEL);
    g_assert_cmpstr(found, ==, wanted);
}

/* ---- The fixtures ---- */

static void anchors_objects_in_nine_places(void)
{
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    g_autoptr(LdgImport) import = map_import(map_fixture("alignment.tmx"));
    for (int i = 0; i < 9; i++) {
        int left = 40 + i % 3 * 56 - i % 3 * 16, top = 40 + i / 3 * 48 - i / 3 * 8;
        assert_bounds(import->document, names[i], left, top, left + 32, top + 16);
    }
    assert_bounds(import->document, "turned", 88, 154, 104, 186);
}

static void reads_chunks_at_negative_cells(const void *name)
{
    g_autoptr(LdgImport) import = map_import(map_fixture(name));
    assert_objects(import->document, 0,
                   "tiles 0 at -64,-32,-48,-16; tiles 1 at -16,-16,0,0; tiles 2 at 0,0,16,16; "
                   "tiles 3 at 16,32,32,48; ");
}

static void reads_every_encoding_and_flip(void)
{
    g_autoptr(LdgImport) import = map_import(map_fixture("encodings.tmx"));
    g_assert_cmpuint(import->document->layers->len, ==, 6);
    for (uint32_t layer = 0; layer < 6; layer++)
        assert_objects(import->document, layer,
                       "tiles 0 at 0,0,16,16; tiles 1 -x at 32,0,48,16; tiles 2 -y at 0,16,16,32; "
                       "tiles 3 -y 90° at 16,16,32,32; tiles 4 -x 90° at 32,16,48,32; ");
}

static void cuts_tiles_of_a_collection(void)
{
    g_autoptr(LdgImport) import = map_import(map_fixture("parts.tmx"));
    const LdgItemList *items = ldg_document_layer(import->document, 0)->items;
    const LdgItem *part = ldg_item_list_get(items, 0), *whole = ldg_item_list_get(items, 1);
    LdgPatch frame = ldg_model_get_frame(model_at(import->document, part->object->model));
    g_assert_cmpmem(&frame, sizeof frame, (&(LdgPatch){16, 16, 32, 16}), sizeof frame);
    g_assert_true(
        ldg_point_equal(part->transform.position, (LdgPoint){16 * LDG_PIXEL, 8 * LDG_PIXEL}));
    g_assert_true(
        ldg_point_equal(whole->transform.position, (LdgPoint){48 * LDG_PIXEL, 32 * LDG_PIXEL}));
}

/* ---- What a map has ---- */

static void groups_hand_down_their_settings(void)
{
    g_autoptr(LdgImport) import = map_import(map_write(
        MAP_TILESET
        "<group id='1' name='Far' offsetx='10' opacity='0.5' parallaxx='0.5' visible='0'>"
        "<objectgroup id='2' name='Hills' offsetx='5' opacity='0.5' parallaxx='0.5' "
        "tintcolor='#ff0000'>"
        "<object id='1' gid='1' x='0' y='16' width='16' height='16'/></objectgroup></group>"));
    const LdgDocumentLayer *layer = ldg_document_layer(import->document, 0);
    g_assert_cmpstr(layer->name, ==, "Far/Hills");
    g_assert_false(layer->visible);
    g_assert_cmpint(layer->opacity, ==, LDG_SCALE_ONE / 4);
    g_assert_cmpint(layer->parallax_x, ==, LDG_SCALE_ONE / 4);
    g_assert_cmphex(layer->tint, ==, 0xff0000ff);
    assert_objects(import->document, 0, "tiles 0 at 15,0,31,16; ");
}

static void draws_objects_by_their_height(void)
{
    g_autoptr(LdgImport) import = map_import(map_write(
        MAP_TILESET
        "<objectgroup id='1' name='Props'><object id='1' gid='1' x='0' y='32' width='16' "
        "height='16'/>"
        "<object id='2' gid='2147483650' x='0' y='16' width='16' height='16'/></objectgroup>"));
    assert_objects(import->document, 0, "tiles 1 -x at 0,0,16,16; tiles 0 at 0,16,16,32; ");
}

static void an_instance_overrides_its_template(void)
{
    scratch_write("sets/own.tsx",
                  "<tileset name='own' tilewidth='16' tileheight='16' tilecount='8' columns='4'>"
                  "<image source='../tiles.png' width='64' height='32'/></tileset>",
                  -1);
    scratch_write(
        "sets/crate.tx",
        "<template><tileset firstgid='1' source='own.tsx'/><object gid='3' width='16' height='16'>"
        "<properties><property name='mass' type='int' value='3'/><property name='tag' "
        "value='old'/></properties></object></template>",
        -1);
    g_autoptr(LdgImport) import = map_import(map_write(
        MAP_TILESET "<objectgroup id='1' name='Props'><object id='1' name='it' "
                    "template='sets/crate.tx' x='0' y='16' width='32'>"
                    "<properties><property name='tag' value='&lt;new&gt;'/><property name='on' "
                    "type='bool' value='true'/></properties></object></objectgroup>"));
    assert_objects(import->document, 0, "own 2 at 0,0,32,16; ");
    const char *properties = item_named(import->document, "it")->properties;
    assert_contains(properties, "\"mass\":3");
    assert_contains(properties, "\"tag\":\"<new>\"");
    assert_contains(properties, "\"on\":true");
    g_assert_cmpstr(model_at(import->document, 0)->image, ==, "tiles.png");
}

static void takes_every_shape(void)
{
    g_autoptr(LdgImport) import = map_import(map_write(
        "<objectgroup id='1' name='Collision'><object id='1' name='a' x='0' y='0' width='20' "
        "height='10' rotation='90'/>"
        "<object id='2' name='b' x='100' y='0' width='40' height='20'><ellipse/></object>"
        "<object id='3' name='c' x='200' y='0'><polygon points='0,0 30,0 30,-20'/></object>"
        "<object id='4' name='d' class='platform' x='300' y='0'><polyline points='0,0 "
        "50,0'/></object>"
        "<object id='5' name='e' x='400' y='7'><point/></object>"
        "<object id='6' name='f' x='500' y='0' width='40' "
        "height='20'><text>Hello</text></object></objectgroup>"));
    const LdgDocument *document = import->document;
    assert_bounds(document, "a", -10, 0, 0, 20);
    assert_bounds(document, "b", 100, 0, 140, 20);
    assert_bounds(document, "c", 200, -20, 230, 0);
    g_assert_cmpint(item_named(document, "c")->polygon->collision, ==, LDG_COLLISION_SOLID);
    g_assert_cmpint(item_named(document, "d")->polygon->collision, ==, LDG_COLLISION_ONE_WAY);
    g_assert_cmpint(item_named(document, "e")->type, ==, LDG_ITEM_MARKER);
    assert_contains(item_named(document, "f")->properties, "Hello");
    assert_warned(import, "text objects");
}

static void tiles_keep_their_shapes_and_frames(void)
{
    g_autoptr(LdgImport) import = map_import(map_write(
        MAP_TILESET_START
        "<tile id='0'><objectgroup><object id='1' x='0' y='16'><polygon points='0,0 16,0 "
        "16,-16'/></object></objectgroup></tile>"
        "<tile id='1'><animation><frame tileid='1' duration='100'/><frame tileid='6' "
        "duration='250'/></animation></tile></tileset>"
        "<layer id='1' name='Art' width='2' height='1'><data encoding='csv'>1,2</data></layer>"));
    g_assert_cmpuint(model_at(import->document, 0)->outline_count, ==, 3);
    g_assert_cmpint(model_at(import->document, 0)->collision, ==, LDG_COLLISION_SOLID);
    g_autoptr(Outcome) converted =
        run_ledgework("convert", scratch_path("map.tmx"), scratch_path("map.ldg"), NULL);
    g_autoptr(Outcome) early = run_ledgework("render", scratch_path("map.ldg"),
                                             scratch_path("0.png"), "--tick", "0", NULL);
    g_autoptr(Outcome) late = run_ledgework("render", scratch_path("map.ldg"),
                                            scratch_path("10.png"), "--tick", "10", NULL);
    g_autoptr(Outcome) again = run_ledgework("render", scratch_path("map.ldg"),
                                             scratch_path("22.png"), "--tick", "22", NULL);
    g_assert_cmpint(converted->status + early->status + late->status + again->status, ==, 0);
    g_autoptr(GBytes) first = ldg_read_file(scratch_path("0.png"), 1 << 24, NULL);
    g_autoptr(GBytes) second = ldg_read_file(scratch_path("10.png"), 1 << 24, NULL);
    g_autoptr(GBytes) third = ldg_read_file(scratch_path("22.png"), 1 << 24, NULL);
    g_assert_false(g_bytes_equal(first, second));
    g_assert_true(g_bytes_equal(first, third));
}

static void reads_old_json(void)
{
    g_autoptr(LdgImport) import = map_import(json_write(
        "old.json",
        "{'version': 1, 'orientation': 'orthogonal', 'width': 2, 'height': 1, 'tilewidth': 16, "
        "'tileheight': 16,"
        " 'tilesets': [{'firstgid': 1, 'name': 'tiles', 'image': 'tiles.png', 'imagewidth': 64, "
        "'imageheight': 32,"
        "   'tilewidth': 16, 'tileheight': 16, 'tileproperties': {'1': {'collides': true}}}],"
        " 'layers': [{'type': 'tilelayer', 'name': 'World', 'width': 2, 'height': 1, 'data': [1, "
        "2]}]}"));
    assert_objects(import->document, 0, "tiles 0 at 0,0,16,16; tiles 1 at 16,0,32,16; ");
    g_assert_cmpint(model_at(import->document, 0)->collision, ==, LDG_COLLISION_NONE);
    g_assert_cmpint(model_at(import->document, 1)->collision, ==, LDG_COLLISION_SOLID);
}

/* ---- Files as people save them, and bad ones ---- */

static void forgives_how_it_was_saved(void)
{
    map_write("");
    scratch_write(
        "Sets/Ground.tsx",
        "\xef\xbb\xbf<?xml version='1.0'?>\r\n<tileset name='tiles' tilewidth='16.0' "
        "tileheight='16' "
        "columns='4'>\r\n<image source='..\\TILES.PNG' width='64' height='32'/></tileset>",
        -1);
    g_autoptr(LdgImport) import =
        map_import(map_write("<tileset firstgid='1' source='sets\\ground.TSX'/>"
                             "<layer id='1' name='Ground' width='2.0' height='1'><data "
                             "encoding='csv'>\r\n1,\r\n2\r\n</data></layer>"));
    assert_objects(import->document, 0, "tiles 0 at 0,0,16,16; tiles 1 at 16,0,32,16; ");
    g_assert_cmpstr(model_at(import->document, 0)->image, ==, "tiles.png");
    g_assert_cmpuint(import->warnings->len, ==, 0);
}

static void refuses_other_grids_by_name(void)
{
    assert_map_refused(
        scratch_write("a.tmx", "<map orientation='isometric' tilewidth='16' tileheight='8'/>", -1),
        "isometric");
    assert_map_refused(
        json_write("b.tmj",
                   "{'orientation': 'hexagonal', 'tilewidth': 16, 'tileheight': 8, 'layers': []}"),
        "hexagonal");
}

static void names_what_is_missing(void)
{
    assert_map_refused(map_write("<tileset firstgid='1' source='sets/gone.tsx'/>"
                                 "<layer id='1' name='Ground' width='1' height='1'><data "
                                 "encoding='csv'>1</data></layer>"),
                       "sets/gone.tsx");
    const char *map = map_write(
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image "
        "source='art/gone.png' width='64' height='32'/></tileset>"
        "<layer id='1' name='Ground' width='1' height='1'><data encoding='csv'>1</data></layer>");
    g_autoptr(Outcome) outcome = run_ledgework("convert", map, scratch_path("map.ldg"), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->err, "art/gone.png");
}

static void refuses_a_cycle_of_templates(void)
{
    scratch_write("a.tx", "<template><object template='b.tx'/></template>", -1);
    scratch_write("b.tx", "<template><object template='a.tx'/></template>", -1);
    assert_map_refused(
        map_write("<objectgroup id='1'><object id='1' template='a.tx'/></objectgroup>"),
        "template");
}

static void refuses_data_of_another_size(void)
{
    enum {
        SIZE = 1 << 22
    };
    g_autofree Bytef *zeros = g_malloc0(SIZE);
    g_autofree Bytef *packed = g_malloc(SIZE);
    uLongf size = SIZE;
    g_assert_cmpint(compress(packed, &size, zeros, SIZE), ==, Z_OK);
    g_autofree char *data = g_base64_encode(packed, size);
    g_autofree char *layer =
        g_strdup_printf("<layer id='1' name='Big' width='2' height='2'><data encoding='base64' "
                        "compression='zlib'>%s</data></layer>",
                        data);
    assert_map_refused(map_write(layer), "more");
    assert_map_refused(map_write("<layer id='1' name='Few' width='2' height='2'><data "
                                 "encoding='csv'>0,0,0</data></layer>"),
                       "map.tmx");
    assert_map_refused(map_write("<layer id='1' name='Vast' width='100000' height='100000'><data "
                                 "encoding='csv'>0</data></layer>"),
                       "limit");
}

/* Whatever is cut off or changed, it gives a level or an error that names the file. */
static void survives_damage(const void *name)
{
    g_autofree char *whole = read_whole(map_fixture(name));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    map_write("");
    int length = (int)strlen(whole);
    for (int i = 0; i < 300; i++) {
        g_autofree char *text = g_strdup(whole);
        for (int k = 0; k <= i % 3; k++)
            text[g_rand_int_range(random, 0, length)] =
                "0123456789-e.\"x"[g_rand_int_range(random, 0, 15)];
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgImport) import = ldg_import_map(
            scratch_write(name, text, i % 10 ? length : length * i / 300), NULL, NULL, &error);
        if (!import)
            assert_contains(error->message, (const char *)name);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/tiled-import/anchors-objects-in-nine-places",
                    anchors_objects_in_nine_places);
    g_test_add_func("/formats/tiled-import/reads-every-encoding-and-flip",
                    reads_every_encoding_and_flip);
    g_test_add_func("/formats/tiled-import/cuts-tiles-of-a-collection", cuts_tiles_of_a_collection);
    g_test_add_func("/formats/tiled-import/groups-hand-down-their-settings",
                    groups_hand_down_their_settings);
    g_test_add_func("/formats/tiled-import/draws-objects-by-their-height",
                    draws_objects_by_their_height);
    g_test_add_func("/formats/tiled-import/an-instance-overrides-its-template",
                    an_instance_overrides_its_template);
    g_test_add_func("/formats/tiled-import/takes-every-shape", takes_every_shape);
    g_test_add_func("/formats/tiled-import/tiles-keep-their-shapes-and-frames",
                    tiles_keep_their_shapes_and_frames);
    g_test_add_func("/formats/tiled-import/reads-old-json", reads_old_json);
    g_test_add_func("/formats/tiled-import/forgives-how-it-was-saved", forgives_how_it_was_saved);
    g_test_add_func("/formats/tiled-import/refuses-other-grids-by-name",
                    refuses_other_grids_by_name);
    g_test_add_func("/formats/tiled-import/names-what-is-missing", names_what_is_missing);
    g_test_add_func("/formats/tiled-import/refuses-a-cycle-of-templates",
                    refuses_a_cycle_of_templates);
    g_test_add_func("/formats/tiled-import/refuses-data-of-another-size",
                    refuses_data_of_another_size);
    g_test_add_data_func("/formats/tiled-import/reads-chunks/xml", "infinite.tmx",
                         reads_chunks_at_negative_cells);
    g_test_add_data_func("/formats/tiled-import/reads-chunks/json", "infinite.tmj",
                         reads_chunks_at_negative_cells);
    g_test_add_data_func("/formats/tiled-import/survives-damage/xml", "encodings.tmx",
                         survives_damage);
    g_test_add_data_func("/formats/tiled-import/survives-damage/json", "infinite.tmj",
                         survives_damage);
    g_test_add_data_func("/formats/tiled-import/survives-damage/ldtk", "world.ldtk",
                         survives_damage);
    return g_test_run();
}
