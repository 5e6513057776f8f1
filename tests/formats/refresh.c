/* Importing again. */
#include "refresh.h"
#include "fixed.h"
#include "item_list.h"
#include "mapped.h"
#include "model_edits.h"
#include "patrols.h"
#include "sample_level.h"
#include "scratch.h"
#include "storage.h"

#define FLOOR "........|........|00000000|"
#define GUARD "<object id='1' name='Gus' class='enemy' x='16' y='16' width='10' height='16'/>"
#define COIN_AT(x) "<object id='2' name='coin' x='" #x "' y='20'><point/></object>"

static LdgDocument *import_rows(const char *rows, const char *objects)
{
    g_autoptr(LdgImport) import = map_import(map_write_rows(rows, objects));
    return ldg_document_ref(import->document);
}

static LdgDocument *refresh(const LdgDocument *document, const char *rows, const char *objects,
                            LdgWinner winner, LdgRefreshReport *report)
{
    g_autoptr(LdgDocument) fresh = import_rows(rows, objects);
    g_autoptr(GError) error = NULL;
    LdgDocument *refreshed = ldg_document_refresh(document, fresh, winner, report, &error);
    g_assert_no_error(error);
    return refreshed;
}

static LdgDocument *finish(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    return document;
}

static char *dup_saved(const LdgDocument *document, const char *name)
{
    g_autoptr(GError) error = NULL;
    ldg_document_save(document, scratch_path(name), &error);
    g_assert_no_error(error);
    return read_whole(scratch_path(name));
}

static const LdgItem *tile_at(const LdgDocument *document, uint32_t index)
{
    return ldg_item_list_get(ldg_document_layer(document, 0)->items, index);
}

static const char *first_clash(const LdgRefreshReport *report)
{
    g_assert_cmpuint(report->clashes->len, ==, 1);
    return g_array_index(report->clashes, LdgClash, 0).message;
}

/* With snow and a decal on its second tile, a guard of its own, and laps. */
static LdgDocument *add_own_work(const LdgDocument *document)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_document_add_receiver(ldg_edit_level(edit), "snow");
    LdgItem *tile = ldg_edit_item(edit, tile_at(document, 1)->id);
    tile->paint = g_new0(LdgPaint, 1);
    *tile->paint = (LdgPaint){g_new0(uint32_t, 1), 1, NULL};
    LdgItem *decal = ldg_item_new(LDG_ITEM_DECAL), *guard = ldg_item_new(LDG_ITEM_CHARACTER);
    decal->name = g_strdup("moss");
    decal->transform.position = tile->transform.position;
    decal->decal->on = g_memdup2(&tile->id, sizeof(LdgId));
    decal->decal->on_count = 1;
    guard->name = g_strdup("Own");
    guard->transform.position = (LdgPoint){40 * LDG_PIXEL, 32 * LDG_PIXEL};
    ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, decal);
    ldg_edit_add_item(edit, (LdgLocation){1, LDG_NO_INDEX}, guard);
    g_autoptr(LdgDocument) edited = finish(edit);
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(edited, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

static LdgDocument *move_item(const LdgDocument *document, const char *name, int x)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_item(edit, item_named(document, name)->id)->transform.position.x = x * LDG_PIXEL;
    return finish(edit);
}

static void keeps_what_was_added_here(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, GUARD COIN_AT(60));
    g_autoptr(LdgDocument) worked = add_own_work(first);
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) after = refresh(worked, "........|........|03000000|1.......|",
                                           GUARD COIN_AT(90), LDG_WINNER_LEVEL, &report);
    g_assert_cmpuint(report.clashes->len, ==, 0);
    g_assert_cmpuint(report.added, ==, 1);
    g_assert_cmpuint(report.changed, ==, 2);
    g_assert_cmpint(item_named(after, "coin")->transform.position.x, ==, 90 * LDG_PIXEL);
    g_assert_cmpstr(((LdgModel *)after->models->pdata[tile_at(after, 1)->object->model])->name, ==,
                    "tiles 3");
    g_assert_nonnull(tile_at(after, 1)->paint);
    g_assert_true(item_named(after, "moss")->decal->on[0] == tile_at(after, 1)->id);
    g_assert_nonnull(item_named(after, "Own")->character->patrol.lap);
    g_assert_true(item_named(after, "Gus")->character->patrol.lap ==
                  item_named(worked, "Gus")->character->patrol.lap);
}

static void lists_a_clash_and_lets_either_win(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, COIN_AT(60));
    g_autoptr(LdgDocument) moved = move_item(first, "coin", 70);
    for (LdgWinner winner = LDG_WINNER_LEVEL; winner <= LDG_WINNER_SOURCE; winner++) {
        g_auto(LdgRefreshReport) report = {0};
        g_autoptr(LdgDocument) after = refresh(moved, FLOOR, COIN_AT(90), winner, &report);
        assert_contains(first_clash(&report), "\"coin\": changed both here and in the map (place)");
        g_assert_cmpint(item_named(after, "coin")->transform.position.x, ==,
                        (winner == LDG_WINNER_LEVEL ? 70 : 90) * LDG_PIXEL);

        g_auto(LdgRefreshReport) next = {0};
        g_autoptr(LdgDocument) settled = refresh(after, FLOOR, COIN_AT(90), winner, &next);
        g_assert_cmpuint(next.clashes->len + next.changed, ==, 0);
        g_assert_true(item_named(settled, "coin") == item_named(after, "coin"));
    }
}

static void merges_changes_to_different_fields(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, COIN_AT(60));
    g_autoptr(LdgDocument) moved = move_item(first, "coin", 70);
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) after =
        refresh(moved, FLOOR, "<object id='2' name='gem' x='60' y='20'><point/></object>",
                LDG_WINNER_SOURCE, &report);
    g_assert_cmpuint(report.clashes->len, ==, 0);
    g_assert_cmpint(item_named(after, "gem")->transform.position.x, ==, 70 * LDG_PIXEL);
}

static void what_was_deleted_stays_so(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, COIN_AT(60));
    LdgId coin = item_named(first, "coin")->id;
    g_autoptr(LdgEdit) edit = ldg_edit_begin(first);
    ldg_edit_remove_items(edit, (LdgIds){&coin, 1});
    g_autoptr(LdgDocument) without = finish(edit);
    g_auto(LdgRefreshReport) quiet = {0}, loud = {0};
    g_autoptr(LdgDocument) same = refresh(without, FLOOR, COIN_AT(60), LDG_WINNER_SOURCE, &quiet);
    g_autoptr(LdgDocument) changed = refresh(without, FLOOR, COIN_AT(90), LDG_WINNER_LEVEL, &loud);
    g_assert_null(ldg_document_find_item(same, coin));
    g_assert_null(ldg_document_find_item(changed, coin));
    g_assert_cmpuint(quiet.clashes->len, ==, 0);
    assert_contains(first_clash(&loud), "deleted here");
}

static void tells_of_paint_that_goes_with_its_ground(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, GUARD);
    g_autoptr(LdgDocument) worked = add_own_work(first);
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) after =
        refresh(worked, "........|........|0.000000|", GUARD, LDG_WINNER_LEVEL, &report);
    g_assert_null(ldg_document_find_item(after, tile_at(first, 1)->id));
    assert_contains(first_clash(&report), "paint");
}

static void holds_a_door_and_its_key(void)
{
    g_autoptr(LdgDocument) first = import_rows(FLOOR, COIN_AT(60));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(first);
    ldg_edit_item(edit, tile_at(first, 1)->id)->door = g_strdup("hatch");
    ldg_edit_item(edit, item_named(first, "coin")->id)->marker->opens = g_strsplit("hatch", ",", 0);
    g_autoptr(LdgDocument) worked = finish(edit);
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) after =
        refresh(worked, "........|........|0.000000|", "", LDG_WINNER_LEVEL, &report);
    g_assert_cmpstr(ldg_document_find_item(after, tile_at(first, 1)->id)->door, ==, "hatch");
    g_assert_nonnull(item_named(after, "coin"));
    g_assert_cmpuint(report.clashes->len, ==, 2);
}

static char *dup_random_rows(GRand *random)
{
    char *rows = g_strdup("......|......|......|......|");
    for (char *at = rows; *at; at++)
        if (*at == '.' && g_rand_boolean(random))
            *at = (char)('0' + g_rand_int_range(random, 0, 8));
    return rows;
}

/* Through either form of file, which is to keep all that a refresh goes by. */
static void an_untouched_level_becomes_a_new_import(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgDocument) document = import_rows(FLOOR, GUARD);
    for (int i = 0; i < 30; i++) {
        const char *name = i % 2 ? "level.ldg" : "level.ldg.json";
        g_autofree char *text = dup_saved(document, "direct.ldg.json");
        g_free(dup_saved(document, name));
        g_autoptr(LdgDocument) loaded = ldg_document_load(scratch_path(name), NULL);
        g_autofree char *again = dup_saved(loaded, "direct.ldg.json");
        g_assert_cmpstr(again, ==, text);

        g_autofree char *rows = dup_random_rows(random);
        const char *objects = i % 3 ? COIN_AT(60) : GUARD COIN_AT(90);
        g_auto(LdgRefreshReport) report = {0};
        ldg_document_unref(document);
        document = refresh(loaded, rows, objects, LDG_WINNER_LEVEL, &report);
        g_autoptr(LdgDocument) fresh = import_rows(rows, objects);
        g_autofree char *wanted = describe_objects(fresh, 0);
        g_assert_cmpuint(report.clashes->len, ==, 0);
        assert_objects(document, 0, wanted);
        g_assert_cmpuint(ldg_item_list_count(ldg_document_layer(document, 1)->items), ==,
                         ldg_item_list_count(ldg_document_layer(fresh, 1)->items));
    }
}

static void two_tiles_in_one_cell_clash(void)
{
    g_autoptr(LdgDocument) first = import_rows("0.|", "");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(first);
    ldg_edit_add_object(
        edit, 0, 0,
        (LdgTransform){{24 * LDG_PIXEL, 8 * LDG_PIXEL}, LDG_SCALE_ONE, LDG_SCALE_ONE, 0});
    g_autoptr(LdgDocument) painted = finish(edit);
    g_auto(LdgRefreshReport) kept = {0}, taken = {0};
    g_autoptr(LdgDocument) mine = refresh(painted, "01|", "", LDG_WINNER_LEVEL, &kept);
    g_autoptr(LdgDocument) theirs = refresh(painted, "01|", "", LDG_WINNER_SOURCE, &taken);
    assert_contains(first_clash(&kept), "there too");
    assert_objects(mine, 0, "tiles 0 at 0,0,16,16; tiles 0 at 16,0,32,16; ");
    assert_objects(theirs, 0, "tiles 0 at 0,0,16,16; tiles 1 at 16,0,32,16; ");
}

static void a_model_follows_its_tileset_to_a_new_name(void)
{
    g_autoptr(LdgDocument) first = import_rows("0|", "");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(first);
    ldg_edit_model(edit, 0)->color = 0xff0000ff;
    LdgModel own = *(LdgModel *)first->models->pdata[0];
    own.image_size.x /= 2; /* as if the picture has grown since */
    uint32_t extra = ldg_edit_add_definition(edit, LDG_DEFINITION_MODEL, &own);
    g_autoptr(LdgDocument) tinted = finish(edit);
    g_autofree char *old = read_whole(scratch_path("map.tmx"));
    g_autoptr(GString) text = g_string_new(old);
    g_string_replace(text, "name='tiles'", "name='forest'", 0);
    g_autoptr(LdgImport) fresh = map_import(scratch_write("map.tmx", text->str, -1));
    g_auto(LdgRefreshReport) report = {0};
    g_autoptr(LdgDocument) after =
        ldg_document_refresh(tinted, fresh->document, LDG_WINNER_LEVEL, &report, NULL);
    assert_objects(after, 0, "forest 0 at 0,0,16,16; ");
    g_assert_cmpuint(report.clashes->len, ==, 0);
    g_assert_cmphex(((LdgModel *)after->models->pdata[tile_at(after, 0)->object->model])->color, ==,
                    0xff0000ff);
    g_assert_cmpint(((LdgModel *)after->models->pdata[extra])->image_size.x, ==, 64 * LDG_PIXEL);
}

/* The ids and the digests that saved levels have can never change. */
static void the_samples_still_match_their_map(void)
{
    const char *const names[] = {TEST_IMPORTED_SAMPLE_LEVEL, TEST_IMPORTED_SAMPLE_LEVEL ".json"};
    g_autoptr(LdgImport) fresh = map_import(map_fixture("sample.tmx"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(LdgDocument) saved = ldg_document_load(test_sample_path(names[i]), NULL);
        g_auto(LdgRefreshReport) report = {0};
        g_autoptr(LdgDocument) after =
            ldg_document_refresh(saved, fresh->document, LDG_WINNER_SOURCE, &report, NULL);
        g_assert_cmpuint(report.added + report.changed + report.removed + report.others_changed +
                             report.clashes->len,
                         ==, 0);
        g_assert_cmpint(item_named(after, "coin")->transform.position.x, ==, 44 * LDG_PIXEL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/refresh/keeps-what-was-added-here", keeps_what_was_added_here);
    g_test_add_func("/formats/refresh/lists-a-clash-and-lets-either-win",
                    lists_a_clash_and_lets_either_win);
    g_test_add_func("/formats/refresh/merges-changes-to-different-fields",
                    merges_changes_to_different_fields);
    g_test_add_func("/formats/refresh/what-was-deleted-stays-so", what_was_deleted_stays_so);
    g_test_add_func("/formats/refresh/holds-a-door-and-its-key", holds_a_door_and_its_key);
    g_test_add_func("/formats/refresh/tells-of-paint-that-goes-with-its-ground",
                    tells_of_paint_that_goes_with_its_ground);
    g_test_add_func("/formats/refresh/an-untouched-level-becomes-a-new-import",
                    an_untouched_level_becomes_a_new_import);
    g_test_add_func("/formats/refresh/two-tiles-in-one-cell-clash", two_tiles_in_one_cell_clash);
    g_test_add_func("/formats/refresh/a-model-follows-its-tileset-to-a-new-name",
                    a_model_follows_its_tileset_to_a_new_name);
    g_test_add_func("/formats/refresh/the-samples-still-match-their-map",
                    the_samples_still_match_their_map);
    return g_test_run();
}
