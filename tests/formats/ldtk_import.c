/* Reading LDtk's projects. */
#include "fixed.h"
#include "item_geometry.h"
#include "mapped.h"
#include "picture_file.h"
#include "scratch.h"

static uint32_t layer_named(const LdgDocument *document, const char *name)
{
    for (uint32_t i = 0; i < document->layers->len; i++)
        if (g_str_equal(ldg_document_layer(document, i)->name, name))
            return i;
    g_error("no layer is named %s", name);
}

static LdgBox bounds_of_layer(const LdgDocument *document, const char *name)
{
    const LdgItemList *items = ldg_document_layer(document, layer_named(document, name))->items;
    LdgBox box = ldg_item_bounds(document, ldg_item_list_get(items, 0));
    for (uint32_t i = 1; i < ldg_item_list_count(items); i++)
        box = ldg_box_union(box, ldg_item_bounds(document, ldg_item_list_get(items, i)));
    return box;
}

static void stacks_flips_and_offsets_tiles(void)
{
    g_autoptr(LdgImport) import = map_import(map_fixture("world.ldtk"));
    const LdgDocument *document = import->document;
    g_assert_cmpuint(layer_named(document, "Walls"), <, layer_named(document, "Signs"));
    g_assert_cmpuint(layer_named(document, "Signs"), <, layer_named(document, "Entities"));
    assert_objects(document, layer_named(document, "Signs"),
                   "Tiles 1 -x at 4,0,20,16; Tiles 6 -y at 20,0,36,16; ");
    g_assert_cmpint(document->filter, ==, LDG_FILTER_NEAREST);
}

static void knows_values_by_their_names(void)
{
    g_autoptr(LdgImport) import = map_import(map_fixture("world.ldtk"));
    g_assert_cmpint(ldg_map_rules_find(import->rules, LDG_SUBJECT_VALUE, "Walls/stone")->role, ==,
                    LDG_ROLE_SOLID);
    g_assert_cmpint(ldg_map_rules_find(import->rules, LDG_SUBJECT_VALUE, "Walls/ladder")->role, ==,
                    LDG_ROLE_LADDER);
    g_assert_cmpuint(ldg_map_rules_find(import->rules, LDG_SUBJECT_VALUE, "Walls/ladder")->count,
                     ==, 2);
}

static void makes_characters_of_entities(void)
{
    g_autoptr(LdgImport) import = map_import(map_fixture("world.ldtk"));
    const LdgItem *mob = item_named(import->document, "Mob");
    LdgMovement movement = ldg_character_movement(import->document, mob);
    g_assert_true(
        ldg_point_equal(mob->transform.position, (LdgPoint){24 * LDG_PIXEL, 48 * LDG_PIXEL}));
    g_assert_true(ldg_point_equal((LdgPoint){movement.width, movement.height},
                                  (LdgPoint){12 * LDG_PIXEL, 20 * LDG_PIXEL}));
    assert_contains(mob->properties, "\"life\":3");
    g_assert_cmpuint(mob->character->patrol.via_count, ==, 1);
    g_assert_cmpint(ldg_document_find_item(import->document, mob->character->patrol.via[0])
                        ->transform.position.x,
                    ==, 88 * LDG_PIXEL);
    g_assert_false(item_named(import->document, "Player")->character->patrol.enabled);
    g_auto(GStrv) unwalkable = ldg_document_list_unwalkable(import->document, NULL, NULL);
    g_assert_null(unwalkable[0]);
}

static void opens_a_world_or_one_level(void)
{
    g_autoptr(LdgImport) world = map_import(map_fixture("world.ldtk"));
    g_assert_cmpint(bounds_of_layer(world->document, "Walls").right, >=, 256 * LDG_PIXEL);

    g_autoptr(LdgMapRules) rules = ldg_map_rules_new();
    rules->level = g_strdup("Second");
    g_autoptr(LdgImport) picked = ldg_import_map(map_fixture("world.ldtk"), NULL, rules, NULL);
    g_autoptr(LdgImport) alone = map_import(map_fixture("world/Second.ldtkl"));
    LdgBox wanted = {0, 48 * LDG_PIXEL, 128 * LDG_PIXEL, 64 * LDG_PIXEL};
    LdgBox boxes[] = {bounds_of_layer(picked->document, "Walls"),
                      bounds_of_layer(alone->document, "Walls")};
    g_assert_cmpmem(&boxes[0], sizeof wanted, &wanted, sizeof wanted);
    g_assert_cmpmem(&boxes[1], sizeof wanted, &wanted, sizeof wanted);

    g_autoptr(GError) error = NULL;
    rules->level[0] = 'X';
    g_assert_null(ldg_map_read(map_fixture("world.ldtk"), rules, &error));
    assert_contains(error->message, "Xecond");
}

static void names_a_missing_level_file(void)
{
    g_autofree char *text = read_whole(map_fixture("world.ldtk"));
    assert_map_refused(json_write("world.ldtk", text), "Second.ldtkl");
}

/* ---- Aseprite's own files, which a tileset may be ---- */

static void put(GByteArray *bytes, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        g_byte_array_append(bytes, &(uint8_t){i < 4 ? (uint8_t)(value >> 8 * i) : 0}, 1);
}

static void put_layer(GByteArray *bytes, bool is_visible)
{
    put(bytes, 24, 4);
    put(bytes, 0x2004, 2);
    put(bytes, is_visible, 2);
    put(bytes, 0, 10);
    put(bytes, 255, 1);
    put(bytes, 0, 5);
}

static void put_cel(GByteArray *bytes, uint32_t layer, uint32_t x, uint32_t abgr)
{
    put(bytes, 30, 4);
    put(bytes, 0x2005, 2);
    put(bytes, layer, 2);
    put(bytes, x, 2);
    put(bytes, 0, 2);
    put(bytes, 255, 1);
    put(bytes, 0, 9);
    put(bytes, 1, 2);
    put(bytes, 1, 2);
    put(bytes, abgr, 4);
}

static void flattens_an_aseprite_file(void)
{
    enum {
        FRAME = 16 + 2 * 24 + 2 * 30
    };
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    put(bytes, 128 + FRAME, 4);
    put(bytes, 0xa5e0, 2);
    put(bytes, 1, 2);
    put(bytes, 2, 2);
    put(bytes, 1, 2);
    put(bytes, 32, 2);
    put(bytes, 1, 114);
    put(bytes, FRAME, 4);
    put(bytes, 0xf1fa, 2);
    put(bytes, 4, 2);
    put(bytes, 100, 4);
    put(bytes, 4, 4);
    put_layer(bytes, true);
    put_layer(bytes, false);
    put_cel(bytes, 0, 1, 0xff302010);
    put_cel(bytes, 1, 0, 0xffffffff);
    g_autoptr(GError) error = NULL;
    LdgTexture *texture =
        ldg_picture_file_read(scratch_write("a.aseprite", bytes->data, bytes->len), 0, &error);
    g_assert_no_error(error);
    g_assert_cmphex(texture->pixels[0], ==, 0);
    g_assert_cmphex(texture->pixels[1], ==, 0xff102030);
    ldg_texture_free(texture);
    for (guint size = 0; size < bytes->len; size += 5)
        g_assert_null(
            ldg_picture_file_read(scratch_write("a.aseprite", bytes->data, size), 0, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/ldtk-import/stacks-flips-and-offsets-tiles",
                    stacks_flips_and_offsets_tiles);
    g_test_add_func("/formats/ldtk-import/knows-values-by-their-names",
                    knows_values_by_their_names);
    g_test_add_func("/formats/ldtk-import/makes-characters-of-entities",
                    makes_characters_of_entities);
    g_test_add_func("/formats/ldtk-import/opens-a-world-or-one-level", opens_a_world_or_one_level);
    g_test_add_func("/formats/ldtk-import/names-a-missing-level-file", names_a_missing_level_file);
    g_test_add_func("/formats/ldtk-import/flattens-an-aseprite-file", flattens_an_aseprite_file);
    return g_test_run();
}
