/* Receivers, paint and decals in levels' files, libraries and the clipboard. */
#include "clipboard.h"
#include "drawn.h"
#include "library.h"
#include "overrides.h"
#include "picture_paths.h"
#include "pictured.h"
#include "relink.h"
#include "sample_level.h"
#include "scratch.h"
#include "storage.h"
#include "strokes.h"

#define GROUND "ground.ldg.json"
#define USES_GROUND "'libraries': ['" GROUND "'], "
#define FLOOR "'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]"
#define SNOWY "'layers': [{'items': [{" FLOOR ", 'id': '7', 'receives': ['snow']}]}]"
#define WITH_ITEMS(items)                                                                          \
    "'models': {'moss': {}}, 'receivers': {'snow': {}}, 'layers': [{'items': [" items "]}]"
#define DECAL "'type': 'decal', 'model': 'moss'"

static const char *write_level(const char *name, const char *keys)
{
    g_autofree char *text = level_text(keys);
    return scratch_write(name, text, -1);
}

static LdgDocument *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_load(path, &error);
    g_assert_no_error(error);
    return document;
}

static const LdgReceiver *first_receiver(const LdgDocument *document)
{
    return g_ptr_array_index(document->receivers, 0);
}

static void the_sample_means_what_it_says(void)
{
    g_autoptr(LdgDocument) document = load(test_sample_path(TEST_PAINTED_SAMPLE_LEVEL));
    const LdgReceiver *snow = document->receivers->pdata[0], *mud = document->receivers->pdata[1];
    g_assert_cmpint(snow->size.y, ==, 6 * LDG_PIXEL);
    g_assert_cmpstr(snow->puff.picture, ==, "art/flake.png");
    g_assert_cmphex(mud->tint, ==, 0x000000ff);
    g_assert_cmphex(mud->inherited[LDG_OVERRIDE_TINT], ==, 0x402810ff);
    const LdgStrokes *strokes = ldg_document_find_item(document, 2)->paint->strokes;
    g_assert_true(ldg_strokes_get(strokes, 0)->is_patch);
    g_assert_false(ldg_strokes_get(strokes, 1)->is_patch);
    const LdgDecalItem *decal = ldg_document_find_item(document, 4)->decal;
    g_assert_cmpuint(*decal->on, ==, 2);
    g_assert_cmpint(decal->blend, ==, LDG_BLEND_MULTIPLY);
    g_assert_cmpuint(ldg_document_find_item(document, 5)->decal->receiver, ==, LDG_NO_INDEX);
}

static void a_coat_shows_once_it_has_a_texture_or_a_colour(void)
{
    g_autoptr(LdgDocument) document = load(write_level(
        "a.ldg.json", "'receivers': {'a': {}, 'b': {'coat': {'depth': 4}}, 'c': {'coat': "
                      "{'texture': 'c.png'}}, 'd': {'coat': {'color': '#102030'}}}"));
    const LdgColor colors[] = {0, 0, 0xffffffff, 0x102030ff};
    for (uint32_t i = 0; i < G_N_ELEMENTS(colors); i++)
        g_assert_cmphex(((LdgReceiver *)document->receivers->pdata[i])->coat.color, ==, colors[i]);
}

static void refusals_name_the_field_and_the_cause(void)
{
    static const char *const cases[][2] = {
        {WITH_ITEMS("{" DECAL ", 'receiver': 'snwo'}"),
         "receiver: unknown receiver \"snwo\"; did you mean \"snow\"?"},
        {WITH_ITEMS("{" FLOOR ", 'paint': [{'receiver': 'sno', 'area': []}]}"),
         "did you mean \"snow\"?"},
        {"'models': {'moss': {}}, 'receivers': {'snow': {}}, 'prefabs': {'a': {'items': [{" DECAL
         ", 'receiver': 'Snow'}]}}",
         "did you mean \"snow\"?"},
        {WITH_ITEMS("{" FLOOR ", 'name': 'hill'}, {" DECAL ", 'on': 'hil'}"),
         "unknown polygon or object \"hil\"; did you mean \"hill\"?"},
        {WITH_ITEMS("{'type': 'marker', 'name': 'a'}, {" DECAL ", 'on': 'a'}"),
         "on: expected a polygon or an object, but \"a\" is a marker"},
        {WITH_ITEMS("{" DECAL ", 'id': 'a', 'on': 'a'}"), "\"a\" is a decal"},
        {WITH_ITEMS("{" DECAL ", 'receives': ['snow']}"), "did you mean \"receiver\"?"},
        {WITH_ITEMS("{" DECAL ", 'blend': 'screen'}"),
         "not one of \"normal\", \"multiply\", \"add\""},
        {WITH_ITEMS("{" DECAL ", 'position': [999999, 0]}"), "beyond the world"},
        {WITH_ITEMS("{" FLOOR ", 'paint': [{'receiver': 'snow', 'area': [[0, 0]]}]}"),
         "paint[0].area: an outline has from 3"},
        {WITH_ITEMS("{" FLOOR ", 'paint': [{'receiver': 'snow', 'points': [[0, 0]]}, "
                    "{'receiver': 'snow', 'points': []}]}"),
         "paint[1].points: a stroke needs a point"},
        {WITH_ITEMS("{" FLOOR ", 'paint': [{'receiver': 'snow', 'area': [], 'radius': 1}]}"),
         "either an \"area\""},
        {WITH_ITEMS("{" FLOOR ", 'paint': [{'receiver': 'snow', 'arae': []}]}"),
         "did you mean \"area\"?"},
        {WITH_ITEMS("{" FLOOR ", 'paint': 5}"), "paint: expected a list"},
        {"'models': {'a': {'silhouette': [[0, 0]]}}", "silhouette: an outline has from 3"},
        {"'kinds': {'a': {'prints': 65}}", "from 0 to 64"},
        {"'receivers': {'a': {'puff': {'count': 33}}}", "puff.count: the value is out of range"},
        {"'receivers': {'a': {'override': {'tint': '#ffffff'}}}",
         "override: only a receiver from a \"library\""},
        {"'receivers': {'a': {'override': {'fade': 1}}}", "unknown key \"fade\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_document_load(write_level("a.ldg.json", cases[i][0]), &error));
        assert_contains(error->message, cases[i][1]);
    }
}

/* Saving writes only the level's own, so a game would not find the other. */
static void a_ready_made_picture_elsewhere_can_be_missing(void)
{
    g_autoptr(LdgDocument) document =
        load(write_level("a.ldg.json", "'receivers': {'a': {'left': 'ready-made/snow-left.png', "
                                       "'right': 'art/ready-made/snow-right.png'}}"));
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(document);
    g_assert_cmpuint(missing->len, ==, 1);
    g_assert_cmpstr(missing->pdata[0], ==, "art/ready-made/snow-right.png");
}

static void a_receivers_pictures_are_found_moved_and_relinked(void)
{
    g_autoptr(LdgDocument) first = load(
        write_level("a.ldg.json", "'receivers': {'snow': {'left': 'l.png', 'right': 'r.png', "
                                  "'puff': {'picture': 'p.png'}, 'coat': {'texture': 'c.png'}}}"));
    g_assert_true(ldg_document_save(first, scratch_path("deep/a.ldg"), NULL));
    g_autoptr(LdgDocument) moved = load(scratch_path("deep/a.ldg"));
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(moved);
    g_assert_cmpuint(missing->len, ==, LDG_RECEIVER_PICTURE_COUNT);
    for (uint32_t i = 0; i < missing->len; i++) {
        g_assert_true(g_str_has_prefix(missing->pdata[i], "../"));
        g_autofree char *name = g_strconcat("deep/", (char *)missing->pdata[i] + 3, NULL);
        picture_write_rows(name, "#|");
    }
    g_autoptr(LdgEdit) edit = ldg_edit_begin(moved);
    g_assert_cmpuint(ldg_edit_relink_picture(edit, "../l.png", scratch_path("deep/l.png"), NULL),
                     ==, 4);
    g_assert_cmpstr(first_receiver(ldg_edit_peek(edit))->coat.texture, ==, "c.png");
}

/* A level whose library's snow it has tinted red, and hidden. */
static LdgDocument *open_and_override(const char *keys, LdgDocument **opened)
{
    write_level(GROUND, "'receivers': {'snow': {'tint': '#0000ff', 'fade': 2}}");
    *opened = load(write_level("a.ldg.json", keys));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(*opened);
    LdgReceiver *snow = ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, 0);
    ldg_receiver_override(snow, LDG_OVERRIDE_TINT);
    snow->tint = 0xff0000ff;
    snow->hidden = true;
    return ldg_edit_finish(edit, NULL);
}

static void change_the_library(void)
{
    write_level(
        GROUND,
        "'receivers': {'snow': {'tint': '#00ff00', 'intensity': 0.5, 'fade': 9, 'locked': true}}");
}

static void assert_follows_all_but_its_own(const LdgDocument *document)
{
    LdgReceiver snow = *first_receiver(document);
    g_assert_cmphex(snow.tint, ==, 0xff0000ff);
    g_assert_true(snow.hidden && !snow.locked);
    g_assert_cmpint(snow.intensity, ==, LDG_SCALE_ONE / 2);
    g_assert_cmpint(snow.fade, ==, 9000);
    ldg_receiver_inherit(&snow, LDG_OVERRIDE_TINT);
    g_assert_cmphex(snow.tint, ==, 0x00ff00ff);
}

static void an_override_outlasts_changes_of_the_library(void)
{
    const char *const names[] = {"b.ldg", "b.ldg.json"};
    const char *const levels[] = {USES_GROUND SNOWY, USES_GROUND "'layers': []"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(LdgDocument) opened = NULL;
        g_autoptr(LdgDocument) edited = open_and_override(levels[i / 2], &opened);
        g_assert_true(ldg_document_save(edited, scratch_path(names[i % 2]), NULL));
        change_the_library();
        g_autoptr(LdgDocument) again = load(scratch_path(names[i % 2]));
        assert_follows_all_but_its_own(again);

        g_autoptr(LdgEdit) edit = ldg_edit_begin(edited);
        ldg_document_unref(ldg_edit_refresh_libraries(edit, (LdgLibraryBase){opened, NULL}));
        assert_follows_all_but_its_own(ldg_edit_peek(edit));
    }
}

static void a_typed_override_needs_nothing_but_its_library(void)
{
    change_the_library();
    g_autoptr(LdgDocument) document = load(write_level(
        "a.ldg.json", USES_GROUND "'receivers': {'snow': {'library': '" GROUND
                                  "', 'hidden': true, 'override': {'tint': '#ff0000'}}}"));
    assert_follows_all_but_its_own(document);
}

static void a_library_gets_edits_but_no_overrides(void)
{
    g_autoptr(LdgDocument) opened = NULL;
    g_autoptr(LdgDocument) edited = open_and_override(USES_GROUND SNOWY, &opened);
    g_autofree char *note = ldg_document_note_edited(edited, (LdgLibraryBase){opened, NULL});
    g_assert_cmpstr(note, ==, "");

    g_autoptr(LdgEdit) edit = ldg_edit_begin(edited);
    ((LdgReceiver *)ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, 0))->fade = 7000;
    g_assert_true(
        ldg_document_save_libraries(ldg_edit_peek(edit), (LdgLibraryBase){opened, NULL}, NULL));
    g_autoptr(LdgDocument) library = load(scratch_path(GROUND));
    g_assert_cmpint(first_receiver(library)->fade, ==, 7000);
    g_assert_cmphex(first_receiver(library)->tint, ==, 0x0000ffff);
    g_assert_false(ldg_receiver_has_own_values(first_receiver(library)));
}

static void dropping_the_library_keeps_the_values_in_force(void)
{
    g_autoptr(LdgDocument) opened = NULL;
    g_autoptr(LdgDocument) edited = open_and_override(USES_GROUND SNOWY, &opened);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(edited);
    ldg_edit_drop_library(edit, 0);
    g_autoptr(LdgDocument) alone = ldg_edit_finish(edit, NULL);
    g_assert_cmphex(first_receiver(alone)->tint, ==, 0xff0000ff);
    g_assert_cmpuint(first_receiver(alone)->overridden, ==, 0);
}

static void pasting_finds_a_receiver_that_was_locked_since(void)
{
    g_autoptr(LdgDocument) opened = NULL;
    g_autoptr(LdgDocument) edited = open_and_override(USES_GROUND SNOWY, &opened);
    g_autoptr(GBytes) copied = ldg_clipboard_print(edited, (LdgIds){&(LdgId){7}, 1}, NULL);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(edited);
    ((LdgReceiver *)ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, 0))->locked = true;
    g_autoptr(GArray) pasted = ldg_edit_paste(edit, copied, 0, NULL);
    g_assert_cmpuint(pasted->len, ==, 1);
    g_assert_cmpuint(ldg_edit_peek(edit)->receivers->len, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/paint-files/the-sample-means-what-it-says",
                    the_sample_means_what_it_says);
    g_test_add_func("/level/paint-files/a-coat-shows-once-it-has-a-texture-or-a-colour",
                    a_coat_shows_once_it_has_a_texture_or_a_colour);
    g_test_add_func("/level/paint-files/refusals-name-the-field-and-the-cause",
                    refusals_name_the_field_and_the_cause);
    g_test_add_func("/level/paint-files/a-receivers-pictures-are-found-moved-and-relinked",
                    a_receivers_pictures_are_found_moved_and_relinked);
    g_test_add_func("/level/paint-files/an-override-outlasts-changes-of-the-library",
                    an_override_outlasts_changes_of_the_library);
    g_test_add_func("/level/paint-files/a-typed-override-needs-nothing-but-its-library",
                    a_typed_override_needs_nothing_but_its_library);
    g_test_add_func("/level/paint-files/a-library-gets-edits-but-no-overrides",
                    a_library_gets_edits_but_no_overrides);
    g_test_add_func("/level/paint-files/dropping-the-library-keeps-the-values-in-force",
                    dropping_the_library_keeps_the_values_in_force);
    g_test_add_func("/level/paint-files/pasting-finds-a-receiver-that-was-locked-since",
                    pasting_finds_a_receiver_that_was_locked_since);
    g_test_add_func("/level/paint-files/a-ready-made-picture-elsewhere-can-be-missing",
                    a_ready_made_picture_elsewhere_can_be_missing);
    return g_test_run();
}
