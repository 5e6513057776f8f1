#include "library.h"
#include "drawn.h"
#include "receiver_edits.h"
#include "scratch.h"
#include "storage.h"

#include <glib/gstdio.h>

#define CAST "shared/cast.ldg.json"
#define USES_CAST "'libraries': ['../" CAST "'], "
#define GUARD "'layers': [{'items': [{'type': 'character', 'kind': 'guard'}]}]"
#define HUT                                                                                        \
    "'models': {'roof': {'size': [8, 8], 'image': 'art/roof.png'}, 'unused': {}}, 'prefabs': "     \
    "{'hut': "                                                                                     \
    "{'items': [{'type': 'object', 'model': 'roof'}]}}"

static const char *write_level(const char *name, const char *keys)
{
    g_autofree char *text = level_text(keys);
    return scratch_write(name, text, -1);
}

static void write_cast(int height)
{
    g_autofree char *keys =
        g_strdup_printf("'kinds': {'spare': {}, 'guard': {'movement': {'height': %d}}}", height);
    write_level(CAST, keys);
}

static LdgDocument *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_load(path, &error);
    g_assert_no_error(error);
    return document;
}

static LdgDocument *finish(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    return document;
}

static int height_of_guard(const LdgDocument *document)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    return ldg_character_movement(document, characters->pdata[0]).height / LDG_PIXEL;
}

static const LdgKind *kind_at(const LdgDocument *document, uint32_t index)
{
    return g_ptr_array_index(document->kinds, index);
}

static void a_levels_own_definition_wins(void)
{
    write_cast(70);
    g_autoptr(LdgDocument) borrows = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
    g_assert_cmpint(height_of_guard(borrows), ==, 70);
    g_autoptr(LdgDocument) owns =
        load(write_level("levels/b.ldg.json", USES_CAST "'kinds': {'guard': {}}, " GUARD));
    g_assert_cmpint(height_of_guard(owns), ==, 48);
    g_assert_cmpuint(owns->kinds->len, ==, 2);
}

static void a_kinds_wishes_and_sight_travel_with_it(void)
{
    write_level(CAST, "'kinds': {'guard': {'patrol': {'offset': 1}}}");
    g_autoptr(LdgDocument) first = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
    g_assert_true(ldg_document_save(first, scratch_path("levels/a.ldg"), NULL));
    write_level(CAST, "'kinds': {'guard': {'patrol': {'offset': 2}, 'sight': {'range': 9}}}");
    g_autoptr(LdgDocument) again = load(scratch_path("levels/a.ldg"));
    g_autoptr(LdgLevel) level = ldg_document_compile(again, NULL);
    const LdgCharacter *guard = ldg_level_contents(level)->characters;
    g_assert_cmpint(guard->offset, ==, 2 * LDG_TICKS_PER_SECOND);
    g_assert_cmpint(guard->sight.range, ==, 9 * LDG_PIXEL);
}

static void the_disk_wins_and_the_copy_is_the_fallback(void)
{
    for (const char *const *name = (const char *[]){"x/y/b.ldg", "x/y/b.ldg.json", NULL}; *name;
         name++) {
        write_cast(70);
        g_autoptr(LdgDocument) first = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
        g_assert_true(ldg_document_save(first, scratch_path(*name), NULL));
        write_cast(90);
        g_autoptr(LdgDocument) fresh = load(scratch_path(*name));
        g_auto(GStrv) none = ldg_document_list_library_faults(fresh);
        g_assert_cmpint(height_of_guard(fresh), ==, 90);
        g_assert_null(none[0]);

        write_level(CAST, "'kinds': {}");
        g_autoptr(LdgDocument) orphaned = load(scratch_path(*name));
        g_auto(GStrv) gone = ldg_document_list_library_faults(orphaned);
        assert_contains(gone[0], "no longer has \"guard\"");

        g_unlink(scratch_path(CAST));
        g_autoptr(LdgDocument) alone = load(scratch_path(*name));
        g_auto(GStrv) missing = ldg_document_list_library_faults(alone);
        g_assert_cmpint(height_of_guard(alone), ==, 70);
        g_assert_cmpuint(alone->kinds->len, ==, 1);
        assert_contains(missing[0], CAST);
    }
}

static void an_unknown_name_blames_the_missing_library(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_document_load(write_level("levels/a.ldg.json", USES_CAST GUARD), &error));
    assert_contains(error->message, "unknown kind \"guard\"");
    assert_contains(error->message, CAST);
}

static void libraries_that_list_each_other_open(void)
{
    write_level("b.ldg.json", "'libraries': ['a.ldg.json'], 'kinds': {'guard': {}}");
    g_autoptr(LdgDocument) document =
        load(write_level("a.ldg.json", "'libraries': ['a.ldg.json', 'b.ldg.json'], " GUARD));
    g_assert_cmpint(height_of_guard(document), ==, 48);
}

static void a_prefab_moves_with_what_it_needs(void)
{
    g_autoptr(LdgDocument) document = load(write_level("levels/a.ldg.json", HUT));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_assert_true(
        ldg_edit_move_to_library(edit, LDG_DEFINITION_PREFAB, 0, scratch_path(CAST), NULL));
    g_autoptr(LdgDocument) moved = finish(edit);
    g_assert_cmpstr(((LdgModel *)moved->models->pdata[0])->library, ==, "../" CAST);
    g_assert_null(((LdgModel *)moved->models->pdata[1])->library);

    g_autoptr(LdgDocument) other = load(write_level("b.ldg.json", "'models': {'first': {}}"));
    g_autoptr(LdgEdit) use = ldg_edit_begin(other);
    g_assert_true(ldg_edit_use_library(use, scratch_path(CAST), NULL));
    g_autoptr(LdgDocument) sharing = finish(use);
    const LdgItem *roof = ldg_item_list_get(((LdgPrefab *)sharing->prefabs->pdata[0])->items, 0);
    g_assert_cmpstr(((LdgModel *)sharing->models->pdata[roof->object->model])->image, ==,
                    "levels/art/roof.png");
}

static void copies_follow_a_prefab_that_changed_in_its_library(void)
{
#define POST(x)                                                                                    \
    "'prefabs': {'post': {'items': [{'type': 'marker', 'id': '1', 'position': [" x ", 0]}]}}"
    write_level(CAST, POST("5"));
    g_autoptr(LdgDocument) first = load(write_level(
        "levels/a.ldg.json", USES_CAST
        "'layers': [{'items': [{'type': 'marker',"
        "'id': 'a', 'position': [105, 0], 'group': '9', 'member': '1', 'prefab': 'post'}]}]"));
    for (const char *const *name = (const char *[]){"b.ldg", "b.ldg.json", NULL}; *name; name++) {
        g_assert_true(ldg_document_save(first, scratch_path(*name), NULL));
        write_level(CAST, POST("30"));
        g_autoptr(LdgDocument) later = load(scratch_path(*name));
        g_assert_cmpint(ldg_document_find_item(later, 0xa)->transform.position.x, ==,
                        130 * LDG_PIXEL);
    }
}

static void a_new_member_gets_the_same_id_each_time(void)
{
    write_level(CAST, POST("0"));
    g_autoptr(LdgDocument) first = load(write_level(
        "levels/a.ldg.json", USES_CAST
        "'layers': [{'items': [{'type': 'marker', 'group': '8', 'member': '1', 'prefab': 'post'},"
        "{'type': 'marker', 'group': '9', 'member': '1', 'prefab': 'post'}]}]"));
    const char *path = scratch_path("b.ldg");
    g_assert_true(ldg_document_save(first, path, NULL));
    write_level(CAST, "'prefabs': {'post': {'items': [{'type': 'marker', 'id': '1'},"
                      "{'type': 'marker', 'id': '2'}]}}");
    g_autoptr(LdgDocument) once = load(path);
    g_autoptr(LdgDocument) again = load(path);
    const LdgItemList *items = ldg_document_layer(once, 0)->items;
    g_assert_cmpuint(ldg_item_list_count(items), ==, 4);
    for (uint32_t i = 0; i < 4; i++)
        g_assert_cmpuint(ldg_item_list_get(items, i)->id, ==,
                         ldg_item_list_get(ldg_document_layer(again, 0)->items, i)->id);
}

static void moving_replaces_no_stranger_and_no_broken_file(void)
{
    g_autoptr(LdgDocument) document = load(write_level("a.ldg.json", "'kinds': {'guard': {}}"));
    write_cast(70);
    for (const char *const *path =
             (const char *[]){scratch_path(CAST), scratch_write("c.ldg.json", "{", -1),
                              scratch_write("d.txt", "notes", -1), NULL};
         *path; path++) {
        g_autofree char *before = read_whole(*path);
        g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
        g_autoptr(GError) error = NULL;
        g_assert_false(ldg_edit_move_to_library(edit, LDG_DEFINITION_KIND, 0, *path, &error));
        assert_contains(error->message, *path);
        g_autofree char *after = read_whole(*path);
        g_assert_cmpstr(after, ==, before);
        g_assert_true(ldg_edit_peek(edit) == document);
    }
}

static void saving_writes_back_only_what_was_edited(void)
{
    write_cast(70);
    g_autoptr(LdgDocument) saved = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(saved);
    ldg_edit_kind(edit, 0)->color = 0x010203ff;
    g_autoptr(LdgDocument) edited = finish(edit);
    write_cast(90); /* as another level would */
    g_assert_true(ldg_document_save_libraries(edited, (LdgLibraryBase){saved, NULL}, NULL));
    g_autoptr(LdgDocument) library = load(scratch_path(CAST));
    g_assert_cmphex(kind_at(library, 0)->color, ==, 0x010203ff);
    g_assert_cmpint(kind_at(library, 1)->movement.height, ==, 90 * LDG_PIXEL);

    g_unlink(scratch_path(CAST));
    g_assert_true(ldg_document_save_libraries(saved, (LdgLibraryBase){saved, NULL}, NULL));
    g_assert_false(g_file_test(scratch_path(CAST), G_FILE_TEST_EXISTS));
}

static void a_refresh_keeps_edits_and_undoing_it_is_none(void)
{
    write_cast(70);
    g_autoptr(LdgDocument) saved = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(saved);
    ldg_edit_kind(edit, 0)->color = 0x010203ff;
    write_level(CAST, "'kinds': {'new': {}, 'spare': {'color': '#ffffff'}, 'guard': {'movement': "
                      "{'height': 90}}}");
    g_autoptr(LdgDocument) seen = ldg_edit_refresh_libraries(edit, (LdgLibraryBase){saved, NULL});
    g_autoptr(LdgDocument) refreshed = finish(edit);
    g_assert_cmpint(height_of_guard(refreshed), ==, 90);
    g_assert_cmphex(kind_at(refreshed, 0)->color, ==, 0x010203ff);
    g_assert_cmpstr(kind_at(refreshed, 2)->name, ==, "new");

    g_autofree char *before = read_whole(scratch_path(CAST));
    g_assert_true(ldg_document_save_libraries(saved, (LdgLibraryBase){saved, seen}, NULL));
    g_autofree char *after = read_whole(scratch_path(CAST));
    g_assert_cmpstr(after, ==, before);
}

static void hiding_a_receiver_after_an_undone_refresh_is_no_edit(void)
{
    write_level(CAST, "'receivers': {'snow': {'fade': 3}}");
    g_autoptr(LdgDocument) saved = load(write_level("levels/a.ldg.json", USES_CAST "'layers': []"));
    write_level(CAST, "'receivers': {'snow': {'fade': 9}}");
    g_autoptr(LdgEdit) undone = ldg_edit_begin(saved);
    g_autoptr(LdgDocument) seen = ldg_edit_refresh_libraries(undone, (LdgLibraryBase){saved, NULL});
    LdgLibraryBase base = {saved, seen};

    g_autoptr(LdgEdit) edit = ldg_edit_begin(saved);
    ldg_edit_receiver(edit, 0)->hidden = true;
    g_autofree char *before = read_whole(scratch_path(CAST));
    g_assert_true(ldg_document_save_libraries(ldg_edit_peek(edit), base, NULL));
    g_autofree char *after = read_whole(scratch_path(CAST));
    g_assert_cmpstr(after, ==, before);
    g_auto(GStrv) none = ldg_document_list_edited_libraries(ldg_edit_peek(edit), base);
    g_assert_null(none[0]);

    ldg_edit_receiver(edit, 0)->fade *= 2;
    g_auto(GStrv) edited = ldg_document_list_edited_libraries(ldg_edit_peek(edit), base);
    g_assert_cmpstrv(edited, ((const char *[]){"../" CAST, NULL}));
}

static void a_dropped_library_leaves_what_the_level_uses(void)
{
    write_cast(70);
    g_autoptr(LdgDocument) document = load(write_level("levels/a.ldg.json", USES_CAST GUARD));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_drop_library(edit, 0);
    g_autoptr(LdgDocument) alone = finish(edit);
    g_assert_cmpuint(alone->kinds->len, ==, 1);
    g_assert_null(kind_at(alone, 0)->library);
    g_assert_cmpint(height_of_guard(alone), ==, 70);
    g_assert_cmpint(height_of_guard(document), ==, 70);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/library/a-levels-own-definition-wins", a_levels_own_definition_wins);
    g_test_add_func("/level/library/the-disk-wins-and-the-copy-is-the-fallback",
                    the_disk_wins_and_the_copy_is_the_fallback);
    g_test_add_func("/level/library/an-unknown-name-blames-the-missing-library",
                    an_unknown_name_blames_the_missing_library);
    g_test_add_func("/level/library/libraries-that-list-each-other-open",
                    libraries_that_list_each_other_open);
    g_test_add_func("/level/library/a-prefab-moves-with-what-it-needs",
                    a_prefab_moves_with_what_it_needs);
    g_test_add_func("/level/library/moving-replaces-no-stranger-and-no-broken-file",
                    moving_replaces_no_stranger_and_no_broken_file);
    g_test_add_func("/level/library/saving-writes-back-only-what-was-edited",
                    saving_writes_back_only_what_was_edited);
    g_test_add_func("/level/library/a-dropped-library-leaves-what-the-level-uses",
                    a_dropped_library_leaves_what_the_level_uses);
    g_test_add_func("/level/library/copies-follow-a-prefab-that-changed-in-its-library",
                    copies_follow_a_prefab_that_changed_in_its_library);
    g_test_add_func("/level/library/a-refresh-keeps-edits-and-undoing-it-is-none",
                    a_refresh_keeps_edits_and_undoing_it_is_none);
    g_test_add_func("/level/library/hiding-a-receiver-after-an-undone-refresh-is-no-edit",
                    hiding_a_receiver_after_an_undone_refresh_is_no_edit);
    g_test_add_func("/level/library/a-new-member-gets-the-same-id-each-time",
                    a_new_member_gets_the_same_id_each_time);
    g_test_add_func("/level/library/a-kinds-wishes-and-sight-travel-with-it",
                    a_kinds_wishes_and_sight_travel_with_it);
    return g_test_run();
}
