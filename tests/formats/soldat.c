#include "compile.h"
#include "import.h"
#include "scratch.h"

#include <math.h>

/* ---- Building a map ---- */

enum {
    POLYGONS,
    PROPS,
    SCENERIES,
    COLLIDERS,
    SPAWNS,
    WAYPOINTS,
    LIST_COUNT
};
enum {
    BACKGROUND,
    BACK_SCENERY,
    PLAYERS,
    MIDDLE_SCENERY,
    TERRAIN,
    FRONT_SCENERY
};

typedef struct {
    const char *title, *texture;
    GByteArray *lists[LIST_COUNT];
    int32_t counts[LIST_COUNT];
} Map;

static void clear_map(Map *map)
{
    for (int i = 0; i < LIST_COUNT; i++)
        g_byte_array_unref(map->lists[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Map, clear_map)

static Map new_map(void)
{
    Map map = {.title = "", .texture = "rock.bmp"};
    for (int i = 0; i < LIST_COUNT; i++)
        map.lists[i] = g_byte_array_new();
    return map;
}

static void put_int(GByteArray *out, uint32_t value)
{
    value = GUINT32_TO_LE(value);
    g_byte_array_append(out, (uint8_t *)&value, 4);
}

static void put_float(GByteArray *out, double value)
{
    put_int(out, (union {
                     float number;
                     uint32_t bits;
                 }){(float)value}
                     .bits);
}

static void put_junk(GByteArray *out, size_t count)
{
    while (count-- > 0)
        g_byte_array_append(out, (const uint8_t *)"?", 1);
}

static void put_string(GByteArray *out, const char *text, size_t room)
{
    uint8_t length = (uint8_t)strlen(text);
    g_byte_array_append(out, &length, 1);
    g_byte_array_append(out, (const uint8_t *)text, length);
    put_junk(out, room - length);
}

static GByteArray *next_record(Map *map, int list)
{
    map->counts[list]++;
    return map->lists[list];
}

/* Its top is level, from x to x + width at y = 0. */
static void add_floor(Map *map, double x, double width, uint8_t type)
{
    GByteArray *out = next_record(map, POLYGONS);
    const double corners[3][2] = {{x, 0}, {x + width, 0}, {x, 100}};
    for (uint32_t i = 0; i < 3; i++) {
        put_float(out, corners[i][0]);
        put_float(out, corners[i][1]);
        put_junk(out, 8);
        put_int(out, 0x80112233 + i);
        put_float(out, i * 1.5);
        put_float(out, -2);
    }
    put_junk(out, 36);
    g_byte_array_append(out, &type, 1);
}

static void add_scenery(Map *map, const char *name)
{
    put_string(next_record(map, SCENERIES), name, 50);
    put_junk(map->lists[SCENERIES], 4);
}

/* 20 high, at 100, 200, mirrored, and half opaque. */
static void add_prop(Map *map, uint32_t scenery, uint32_t width, double rotation, uint32_t level)
{
    GByteArray *out = next_record(map, PROPS);
    put_int(out, scenery << 16 | 0xffff);
    put_int(out, width);
    put_int(out, 20);
    const double numbers[] = {100, 200, rotation, -2, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        put_float(out, numbers[i]);
    put_int(out, 0x77777780);
    put_int(out, 0x00aabbcc);
    put_int(out, 0x77777700 | level);
}

static void add_spawn(Map *map, int32_t x, uint32_t kind)
{
    GByteArray *out = next_record(map, SPAWNS);
    put_int(out, 1);
    put_int(out, (uint32_t)x);
    put_int(out, (uint32_t)-30);
    put_int(out, kind);
}

static GByteArray *encode(const Map *map)
{
    GByteArray *out = g_byte_array_new();
    put_int(out, 11);
    put_string(out, map->title, 38);
    put_string(out, map->texture, 24);
    put_int(out, 0xff102030);
    put_int(out, 0x00405060);
    put_junk(out, 12);
    for (int i = 0; i < LIST_COUNT; i++) {
        put_int(out, (uint32_t)map->counts[i]);
        g_byte_array_append(out, map->lists[i]->data, map->lists[i]->len);
        if (i == POLYGONS) {
            put_int(out, 40);
            put_int(out, 0);
            put_int(out, 0x00010001); /* the one sector lists one polygon */
        }
    }
    return out;
}

static LdgDocument *open_bytes(const uint8_t *data, size_t size, GError **error)
{
    return ldg_open_level(scratch_write("maps/a.PMS", data, (gssize)size), error);
}

static LdgDocument *import(const Map *map)
{
    g_autoptr(GByteArray) bytes = encode(map);
    put_junk(bytes, 9);
    g_autoptr(GError) error = NULL;
    LdgDocument *document = open_bytes(bytes->data, bytes->len, &error);
    g_assert_no_error(error);
    return document;
}

static const LdgItemList *layer_of(const LdgDocument *document, int layer)
{
    return ((LdgDocumentLayer *)g_ptr_array_index(document->layers, layer))->items;
}

static const LdgItem *item_in(const LdgDocument *document, int layer, uint32_t index)
{
    return ldg_item_list_get(layer_of(document, layer), index);
}

static const LdgModel *model_of(const LdgDocument *document, const LdgItem *object)
{
    return g_ptr_array_index(document->models, object->object->model);
}

/* ---- Tests ---- */

static void takes_the_title_and_the_sky(void)
{
    g_auto(Map) map = new_map();
    map.title = "H\xe4user";
    g_autoptr(LdgDocument) document = import(&map);
    g_assert_cmpstr(document->name, ==, "Häuser");
    LdgBackground sky = {0x102030ff, 0x405060ff, -1000000, 1000000};
    g_assert_cmpmem(&document->background, sizeof sky, &sky, sizeof sky);
}

static void a_polygon_keeps_its_vertices_and_its_type(void)
{
    g_auto(Map) map = new_map();
    add_floor(&map, -0.25, 50, 4);
    g_autoptr(LdgDocument) document = import(&map);
    const LdgItem *item = item_in(document, TERRAIN, 0);
    g_assert_cmpstr(item->properties, ==, "{\"soldat_type\":4}");
    g_assert_cmpint(item->polygon->points[1].x, ==, 49750);
    g_assert_cmphex(item->polygon->colors[1], ==, 0x11223480);
    g_assert_cmpint(item->polygon->uvs[1].u, ==, 150000);
    g_assert_cmpint(item->polygon->uvs[1].v, ==, -200000);
}

static void a_type_sets_the_collision_and_the_layer(void)
{
    static const char expected[] = "s-s-shhhsh--------shs-s-s--";
    g_auto(Map) map = new_map();
    for (uint8_t type = 0; expected[type]; type++)
        add_floor(&map, 0, 50, type);
    g_autoptr(LdgDocument) document = import(&map);
    for (uint32_t type = 0; expected[type]; type++) {
        const LdgItem *item = type == 24 || type == 25 ? item_in(document, BACKGROUND, type - 24)
                                                       : item_in(document, TERRAIN, MIN(type, 24));
        g_assert_cmpint("s?h?-"[item->polygon->collision], ==, expected[type]);
    }
}

static void a_prop_turns_about_the_point_below_its_corner(void)
{
    g_auto(Map) map = new_map();
    add_scenery(&map, "bush.bmp");
    add_prop(&map, 1, 30, 0, 0);
    add_prop(&map, 1, 30, G_PI / 2 + 4 * G_PI, 1);
    g_autoptr(LdgDocument) document = import(&map);
    const LdgItem *upright = item_in(document, BACK_SCENERY, 0);
    const LdgItem *turned = item_in(document, MIDDLE_SCENERY, 0);
    LdgTransform expected[] = {{{70000, 210000}, -200000, 100000, 0},
                               {{109000, 231000}, -200000, 100000, -90000}};
    g_assert_cmpmem(&upright->transform, sizeof *expected, &expected[0], sizeof *expected);
    g_assert_cmpmem(&turned->transform, sizeof *expected, &expected[1], sizeof *expected);
    g_assert_cmphex(upright->object->tint, ==, 0xaabbcc80);
    g_assert_cmphex(model_of(document, upright)->color_key, ==, 0x00ff00ff);
    g_assert_cmpint(model_of(document, upright)->collision, ==, LDG_COLLISION_NONE);
}

static void there_is_a_model_for_each_picture_and_size_in_use(void)
{
    g_auto(Map) map = new_map();
    add_scenery(&map, "unused.bmp");
    add_scenery(&map, "bush.bmp");
    const uint32_t props[][3] = {{2, 30, 2}, {2, 31, 2}, {2, 30, 2},
                                 {0, 30, 2}, {3, 30, 2}, {1, 30, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(props); i++)
        add_prop(&map, props[i][0], props[i][1], 0, props[i][2]);
    g_autoptr(LdgDocument) document = import(&map);
    g_assert_cmpuint(document->models->len, ==, 2);
    g_assert_cmpuint(ldg_item_list_count(layer_of(document, FRONT_SCENERY)), ==, 3);
    g_assert_cmpstr(model_of(document, item_in(document, FRONT_SCENERY, 1))->name, ==, "bush-2");
    g_assert_cmpstr(model_of(document, item_in(document, FRONT_SCENERY, 2))->name, ==, "bush");
}

static void finds_pictures_as_the_game_does(void)
{
    static const char *const cases[][2] = {
        {"bush.bmp", "../Scenery-GFX/Bush.PNG"},
        {"TREE.bmp", "../Scenery-GFX/tree.bmp"},
        {"Mod\\hut.jpg", "../Scenery-GFX/mod/hut.png"},
        {"gone.bmp", "../scenery-gfx/gone.bmp"},
    };
    const char *const files[] = {"Scenery-GFX/bush.bmp", "Scenery-GFX/Bush.PNG",
                                 "Scenery-GFX/tree.bmp", "Scenery-GFX/mod/hut.png",
                                 "textures/default.bmp"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        scratch_write(files[i], "", 0);
    g_auto(Map) map = new_map();
    add_floor(&map, 0, 50, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        add_scenery(&map, cases[i][0]);
        add_prop(&map, i + 1, 30, 0, 0);
    }
    g_autoptr(LdgDocument) document = import(&map);
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(model_of(document, item_in(document, BACK_SCENERY, i))->image, ==,
                        cases[i][1]);
    g_assert_cmpstr(item_in(document, TERRAIN, 0)->polygon->texture, ==, "../textures/default.bmp");
}

static void each_team_stands_at_its_roomiest_spawn(void)
{
    g_auto(Map) map = new_map();
    add_floor(&map, 0, 50, 0);
    add_floor(&map, 200, 400, 0);
    add_floor(&map, 700, 900, 5);
    const int32_t spawns[][2] = {{-500, 1}, {20, 1}, {300, 1},     {900, 1},
                                 {20, 0},   {20, 8}, {2000000, 2}, {20, 99}};
    for (size_t i = 0; i < G_N_ELEMENTS(spawns); i++)
        add_spawn(&map, spawns[i][0], (uint32_t)spawns[i][1]);
    g_autoptr(LdgDocument) document = import(&map);

    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t i = 0; i < ldg_item_list_count(layer_of(document, PLAYERS)); i++)
        g_string_append_printf(names, "%s ", item_in(document, PLAYERS, i)->name);
    g_assert_cmpstr(names->str, ==,
                    "alpha-spawn-1 alpha-spawn-2 alpha-spawn-3 alpha-spawn-4 "
                    "player-spawn-1 medikit-1 spawn-1 player alpha ");
    g_assert_cmpint(item_in(document, PLAYERS, 8)->transform.position.x, ==, 300000);
}

static void a_spawn_without_ground_gets_the_ground_beside_it(void)
{
    g_auto(Map) map = new_map();
    add_floor(&map, 0, 50, 0);
    add_spawn(&map, -30, 2);
    g_autoptr(LdgDocument) document = import(&map);
    LdgPoint place = item_in(document, PLAYERS, 1)->transform.position;
    g_assert_cmpint(place.x, ==, 10000);
    g_assert_cmpint(place.y, ==, 0);
}

static GByteArray *encode_one_of_each(void)
{
    g_auto(Map) map = new_map();
    add_floor(&map, 0, 50, 0);
    add_scenery(&map, "bush.bmp");
    add_prop(&map, 1, 30, 1, 0);
    add_spawn(&map, 20, 1);
    put_junk(next_record(&map, COLLIDERS), 16);
    put_junk(next_record(&map, WAYPOINTS), 112);
    return encode(&map);
}

static void refuses_a_map_cut_at_any_length(void)
{
    g_autoptr(GByteArray) bytes = encode_one_of_each();
    for (size_t size = 0; size < bytes->len; size++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(open_bytes(bytes->data, size, &error));
        assert_contains(error->message, "a.PMS: the map is cut short");
    }
}

static void assert_refused(const Map *map, const char *message)
{
    g_autoptr(GByteArray) bytes = encode(map);
    g_autoptr(GError) error = NULL;
    g_assert_null(open_bytes(bytes->data, bytes->len, &error));
    assert_contains(error->message, message);
}

static void refuses_impossible_counts_and_numbers(void)
{
    g_auto(Map) map = new_map();
    map.counts[POLYGONS] = 5001;
    assert_refused(&map, "a.PMS: the map is damaged at byte 88: the count of its polygons is 5001");
    map.counts[POLYGONS] = 0;
    map.counts[SPAWNS] = -1;
    assert_refused(&map, "the count of its spawns is -1");
    add_floor(&map, NAN, 50, 0);
    assert_refused(&map, "damaged at byte 92: number 1 of its polygons");
}

static void a_changed_byte_is_refused_or_gives_a_sound_level(void)
{
    g_autoptr(GByteArray) bytes = encode_one_of_each();
    for (size_t i = 0; i < 2 * (size_t)bytes->len; i++) {
        uint8_t flip = i % 2 ? 0xff : 0x0c;
        bytes->data[i / 2] ^= flip;
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgDocument) document = open_bytes(bytes->data, bytes->len, &error);
        g_autoptr(LdgLevel) level = document ? ldg_document_compile(document, NULL) : NULL;
        g_assert_true(level || (error && strstr(error->message, "a.PMS: ")));
        bytes->data[i / 2] ^= flip;
    }
}

static void assert_everyone_finds_ground(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_open_level(path, &error);
    g_assert_no_error(error);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_cmpuint(contents->character_count, >, 0);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        const LdgCharacter *character = &contents->characters[i];
        if (ldg_character_frame(level, character, 0).mode != LDG_MODE_GROUND)
            g_error("%s: %s has no ground", path, character->name);
    }
}

static void every_real_map_has_characters_on_the_ground(void)
{
    const char *corpus = g_getenv("LDG_CORPUS");
    g_autofree char *folder = g_build_filename(corpus ? corpus : "", "soldat", "maps", NULL);
    g_autoptr(GDir) maps = corpus ? g_dir_open(folder, 0, NULL) : NULL;
    if (!maps)
        g_test_skip("there is no corpus");
    for (const char *name = NULL; maps && (name = g_dir_read_name(maps));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        assert_everyone_finds_ground(path);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/soldat/takes-the-title-and-the-sky", takes_the_title_and_the_sky);
    g_test_add_func("/formats/soldat/a-polygon-keeps-its-vertices-and-its-type",
                    a_polygon_keeps_its_vertices_and_its_type);
    g_test_add_func("/formats/soldat/a-type-sets-the-collision-and-the-layer",
                    a_type_sets_the_collision_and_the_layer);
    g_test_add_func("/formats/soldat/a-prop-turns-about-the-point-below-its-corner",
                    a_prop_turns_about_the_point_below_its_corner);
    g_test_add_func("/formats/soldat/there-is-a-model-for-each-picture-and-size-in-use",
                    there_is_a_model_for_each_picture_and_size_in_use);
    g_test_add_func("/formats/soldat/finds-pictures-as-the-game-does",
                    finds_pictures_as_the_game_does);
    g_test_add_func("/formats/soldat/each-team-stands-at-its-roomiest-spawn",
                    each_team_stands_at_its_roomiest_spawn);
    g_test_add_func("/formats/soldat/a-spawn-without-ground-gets-the-ground-beside-it",
                    a_spawn_without_ground_gets_the_ground_beside_it);
    g_test_add_func("/formats/soldat/refuses-a-map-cut-at-any-length",
                    refuses_a_map_cut_at_any_length);
    g_test_add_func("/formats/soldat/refuses-impossible-counts-and-numbers",
                    refuses_impossible_counts_and_numbers);
    g_test_add_func("/formats/soldat/a-changed-byte-is-refused-or-gives-a-sound-level",
                    a_changed_byte_is_refused_or_gives_a_sound_level);
    g_test_add_func("/formats/soldat/every-real-map-has-characters-on-the-ground",
                    every_real_map_has_characters_on_the_ground);
    return g_test_run();
}
