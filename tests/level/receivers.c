#include "compile.h"
#include "library.h"
#include "picture_paths.h"
#include "pictures.h"
#include "proving_ground.h"
#include "ready_receivers.h"
#include "receiver_edits.h"
#include "receiver_settings.h"
#include "receiver_uses.h"
#include "scratch.h"
#include "storage.h"
#include "text_form.h"

enum {
    SNOW,
    MUD,
    DUST
};
enum {
    HILL = 1,
    FLOOR,
    ROCK,
    SPLASH,
    STRAY,
    COBWEB
};

#define SHAPE "'type': 'polygon', 'points': [[0, 0], [90, 0], [0, 90]]"
#define DECAL "'type': 'decal', 'model': 'blot'"
#define DAB(name) "{'receiver': '" name "', 'points': [[5, 5]], 'radius': 4}"
#define LEVEL(rest) "{'format': 'ledgework-level', 'version': 1, " rest "}"

static const char yard[] =
    LEVEL("'models': {'blot': {'size': [8, 8]}}, 'receivers': {'snow': {}, 'mud': {}, 'dust': {}},"
          "'prefabs': {'hut': {'items': [{" SHAPE ", 'id': '1', 'receives': ['mud', 'dust']},"
          "                              {" DECAL ", 'id': '2', 'receiver': 'mud'}]}},"
          "'layers': [{'id': '9', 'items': ["
          " {" SHAPE ", 'id': '1', 'name': 'hill', 'receives': ['snow', 'mud'],"
          "  'paint': [" DAB("mud") ", " DAB("dust") ", " DAB(
              "mud") "]},"
                     " {" SHAPE ", 'id': '2', 'locked': true, 'paint': [" DAB(
                         "mud") "]},"
                                " {" SHAPE ", 'id': '3'},"
                                " {" DECAL ", 'id': '4', 'receiver': 'mud', 'on': '1'},"
                                " {" DECAL ", 'id': '5', 'receiver': 'mud'},"
                                " {" DECAL ", 'id': '6', 'receiver': 'dust'}]}]");

static const char yard_without_mud[] =
    LEVEL("'models': {'blot': {'size': [8, 8]}}, 'receivers': {'snow': {}, 'dust': {}},"
          "'prefabs': {'hut': {'items': [{" SHAPE ", 'id': '1', 'receives': ['dust']}]}},"
          "'layers': [{'id': '9', 'items': ["
          " {" SHAPE ", 'id': '1', 'name': 'hill', 'receives': ['snow'], 'paint': [" DAB(
              "dust") "]},"
                      " {" SHAPE ", 'id': '2', 'locked': true},"
                      " {" SHAPE ", 'id': '3'},"
                      " {" DECAL ", 'id': '4', 'on': '1'},"
                      " {" DECAL ", 'id': '6', 'receiver': 'dust'}]}]");

static const char *write_level(const char *name, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return scratch_write(name, json, -1);
}

static LdgDocument *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_load(path, &error);
    g_assert_no_error(error);
    return document;
}

static LdgEdit *edit_text(const char *name, const char *text)
{
    g_autoptr(LdgDocument) document = load(write_level(name, text));
    return ldg_edit_begin(document);
}

static LdgDocument *finish(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    return document;
}

static void save(const LdgDocument *document, const char *path)
{
    g_autoptr(GError) error = NULL;
    ldg_document_save(document, path, &error);
    g_assert_no_error(error);
}

static char *print(const LdgDocument *document)
{
    g_autoptr(GBytes) bytes = ldg_document_print(document, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static const LdgReceiver *receiver_in(const LdgEdit *edit, uint32_t receiver)
{
    return ldg_document_receiver(ldg_edit_peek(edit), receiver);
}

/* ---- Using and removing ---- */

static void test_tells_what_uses_one(void)
{
    g_autoptr(LdgEdit) edit = edit_text("yard.ldg.json", yard);
    uint32_t unused = ldg_edit_add_new_receiver(edit);
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autofree char *mud = ldg_document_describe_receiver_users(document, MUD);
    g_assert_cmpstr(mud, ==, "2 items (“hill”, …), 2 decals and 1 prefab (“hut”)");
    g_autofree char *snow = ldg_document_describe_receiver_users(document, SNOW);
    g_assert_cmpstr(snow, ==, "1 item (“hill”)");
    g_assert_null(ldg_document_describe_receiver_users(document, unused));

    g_autoptr(GArray) counts = ldg_document_count_receiver_users(document);
    const uint32_t expected_counts[] = {1, 4, 2, 0};
    g_assert_cmpmem(counts->data, counts->len * sizeof(uint32_t), expected_counts,
                    sizeof expected_counts);
    g_autoptr(GArray) ids = ldg_document_list_receiver_users(document, MUD);
    const LdgId unlocked[] = {HILL, SPLASH, STRAY};
    g_assert_cmpmem(ids->data, ids->len * sizeof(LdgId), unlocked, sizeof unlocked);
}

static void test_removing_one_leaves_the_others_in_place(void)
{
    g_autoptr(LdgDocument) before = load(write_level("yard.ldg.json", yard));
    g_autofree char *text_before = print(before);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(before);
    g_assert_true(ldg_edit_remove_receiver(edit, MUD, NULL));
    g_autoptr(LdgDocument) after = finish(edit);
    g_autoptr(LdgDocument) typed = load(write_level("typed.ldg.json", yard_without_mud));
    g_autofree char *got = print(after), *expected = print(typed), *text_after = print(before);
    g_assert_cmpstr(got, ==, expected);
    g_assert_cmpstr(text_after, ==, text_before);
    g_assert_true(ldg_document_find_item(after, ROCK) == ldg_document_find_item(before, ROCK));
}

static void test_a_locked_one_keeps_its_paint(void)
{
    g_autoptr(LdgEdit) edit = edit_text("yard.ldg.json", yard);
    LdgIds hill = {(const LdgId[]){HILL}, 1};
    ldg_edit_receiver(edit, DUST)->locked = true;
    g_assert_false(ldg_edit_remove_receiver(edit, DUST, NULL));
    g_assert_false(ldg_edit_clear_paint(edit, hill, DUST, NULL));
    g_assert_true(ldg_edit_clear_paint(edit, hill, MUD, NULL));
    const LdgItem *item = ldg_document_find_item(ldg_edit_peek(edit), HILL);
    g_assert_true(ldg_item_is_painted_with(item, DUST));
    g_assert_false(ldg_item_is_painted_with(item, MUD));
    g_assert_true(ldg_item_uses_receiver(item, MUD));
}

/* ---- Fields ---- */

static bool set(LdgEdit *edit, uint32_t receiver, const char *key, LdgSettingValue value)
{
    g_autoptr(GArray) settings = ldg_receiver_settings_list();
    const LdgSetting *setting = &g_array_index(settings, LdgSetting, 0);
    while (!g_str_equal(setting->key, key))
        setting++;
    return ldg_edit_set_in_receiver(edit, receiver, setting, 0, value, NULL);
}

static void test_a_texture_brings_a_coat(void)
{
    g_autoptr(LdgEdit) edit = edit_text("yard.ldg.json", yard);
    g_assert_false(set(edit, SNOW, "coat.texture", (LdgSettingValue){.text = "absent.png"}));
    g_assert_false(set(edit, SNOW, "puff.count", (LdgSettingValue){.numbers = {-1}}));
    g_assert_true(
        set(edit, SNOW, "coat.texture", (LdgSettingValue){.text = "ready-made/mud-left.png"}));
    g_assert_cmphex(receiver_in(edit, SNOW)->coat.color, ==, LDG_WHITE);
    g_assert_cmpint(receiver_in(edit, SNOW)->coat.texture_size.x, ==, 80 * LDG_PIXEL);
    g_assert_true(set(edit, SNOW, "coat.texture", (LdgSettingValue){0}));
    g_assert_cmphex(receiver_in(edit, SNOW)->coat.color, ==, 0);
}

static void test_a_level_overrides_its_librarys_tint(void)
{
    write_level("cast.ldg.json", LEVEL("'receivers': {'snow': {'tint': '#102030'}}"));
    g_autoptr(LdgEdit) edit = edit_text("a.ldg.json", LEVEL("'libraries': ['cast.ldg.json']"));
    g_assert_false(ldg_edit_remove_receiver(edit, SNOW, NULL));
    g_assert_true(set(edit, SNOW, "receiver.tint", (LdgSettingValue){.numbers = {0xff0000ff}}));
    uint32_t copy = ldg_edit_duplicate_receiver(edit, SNOW);
    g_autoptr(GArray) settings = ldg_receiver_settings_list();
    const LdgSetting *tint = &g_array_index(settings, LdgSetting, 0);
    g_assert_true(ldg_receiver_read(receiver_in(edit, SNOW), tint).is_overridden);
    ldg_edit_reset_in_receiver(edit, SNOW, tint);
    g_assert_cmphex(receiver_in(edit, SNOW)->tint, ==, 0x102030ff);

    g_assert_cmpstr(receiver_in(edit, copy)->name, ==, "snow 2");
    g_assert_null(receiver_in(edit, copy)->library);
    g_assert_cmphex(receiver_in(edit, copy)->tint, ==, 0xff0000ff);
    g_assert_false(ldg_receiver_read(receiver_in(edit, copy), tint).is_overridden);
    ldg_document_unref(finish(edit));
}

/* ---- Those that come ready made ---- */

static LdgDocument *new_ready_level(void)
{
    g_autoptr(LdgEdit) edit = edit_text("home/a.ldg.json", LEVEL("'layers': [{}]"));
    for (LdgReadyReceiver ready = 0; ready < LDG_READY_RECEIVER_COUNT; ready++)
        ldg_edit_add_ready_receiver(edit, ready);
    return finish(edit);
}

static void test_ready_pictures_show_before_any_save(void)
{
    g_autoptr(LdgDocument) document = new_ready_level();
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);
    g_assert_cmpuint(ldg_level_contents(level)->picture_count, ==, 16);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_auto(GStrv) problems = ldg_pictures_load_all(pictures, ldg_level_contents(level));
    g_assert_cmpstr(problems[0], ==, NULL);
    g_autoptr(GPtrArray) missing = ldg_document_list_missing_pictures(document);
    g_assert_cmpuint(missing->len, ==, 0);
    g_assert_nonnull(ldg_pictures_get_problem(pictures, &(LdgPicture){"ready-made/tar.png", 0}));
}

static void test_ready_pictures_go_wherever_the_level_is_saved(void)
{
    g_autoptr(LdgDocument) document = new_ready_level();
    save(document, scratch_path("home/a.ldg.json"));
    save(document, scratch_path("game/levels/b.ldg"));
    g_autoptr(LdgDocument) saved = load(scratch_path("game/levels/b.ldg"));
    g_autoptr(GPtrArray) paths = ldg_document_list_pictures(saved);
    g_assert_cmpuint(paths->len, ==, 16);
    for (guint i = 0; i < paths->len; i++) {
        g_assert_true(g_str_has_prefix(paths->pdata[i], "ready-made/"));
        g_autofree char *file = g_build_filename(saved->folder, paths->pdata[i], NULL);
        g_autofree char *bytes = read_whole(file);
        g_assert_true(g_str_has_prefix(bytes, "\x89PNG"));
    }
}

static void test_a_retouched_picture_is_the_users(void)
{
    const char *file = scratch_write("home/ready-made/snow-coat.png", "retouched", -1);
    g_autoptr(LdgDocument) document = new_ready_level();
    save(document, scratch_path("home/a.ldg.json"));
    g_autofree char *bytes = read_whole(file);
    g_assert_cmpstr(bytes, ==, "retouched");
    save(document, scratch_path("game/b.ldg.json"));
    g_autoptr(LdgDocument) saved = load(scratch_path("game/b.ldg.json"));
    g_assert_cmpstr(ldg_document_receiver(saved, SNOW)->coat.texture, ==,
                    "../home/ready-made/snow-coat.png");
}

static void test_a_save_that_cannot_write_them_says_so(void)
{
    g_autoptr(LdgDocument) document = new_ready_level();
    scratch_write("game/ready-made", "a file", -1);
    const char *path = scratch_write("game/b.ldg.json", "old", -1);
    g_autoptr(GError) error = NULL;
    g_assert_false(ldg_document_save(document, path, &error));
    assert_contains(error->message, "game/ready-made");
    g_autofree char *text = read_whole(path);
    g_assert_cmpstr(text, ==, "old");
}

static void test_a_ready_one_moves_to_a_library(void)
{
    g_autoptr(LdgDocument) document = new_ready_level();
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    g_assert_true(ldg_edit_move_to_library(edit, LDG_DEFINITION_RECEIVER, SNOW,
                                           scratch_path("cast/cast.ldg.json"), NULL));
    g_assert_true(g_file_test(scratch_path("cast/ready-made/snow-coat.png"), G_FILE_TEST_EXISTS));
    g_autoptr(LdgDocument) other =
        load(write_level("game/b.ldg.json", LEVEL("'libraries': ['../cast/cast.ldg.json']")));
    g_assert_cmpstr(ldg_document_receiver(other, SNOW)->left, ==, "ready-made/snow-left.png");
}

static void test_the_proving_ground_shows_prints_and_puffs(void)
{
    g_autoptr(LdgLevel) level =
        ldg_prove_receiver(ldg_ready_receiver(LDG_READY_SNOW), LDG_FILTER_SMOOTH, NULL);
    const LdgCharacter *walker = &ldg_level_contents(level)->characters[0];
    uint32_t most_prints = 0, most_puffs = 0;
    for (uint32_t tick = 0; tick < walker->track_ticks; tick++) {
        LdgImprint marks[LDG_MAX_PRINTS];
        uint32_t prints = ldg_character_prints(level, walker, tick, marks);
        uint32_t puffs = ldg_character_puffs(level, walker, tick, marks);
        most_prints = MAX(most_prints, prints);
        most_puffs = MAX(most_puffs, puffs);
        g_assert_cmpint(ABS(walker->track[tick].position.x), <, LDG_PROVING_WIDTH / 2 * LDG_PIXEL);
    }
    g_assert_cmpuint(most_prints, >=, 4);
    g_assert_cmpuint(most_puffs, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/receivers/tells-what-uses-one", test_tells_what_uses_one);
    g_test_add_func("/level/receivers/removing-one-leaves-the-others-in-place",
                    test_removing_one_leaves_the_others_in_place);
    g_test_add_func("/level/receivers/a-locked-one-keeps-its-paint",
                    test_a_locked_one_keeps_its_paint);
    g_test_add_func("/level/receivers/a-texture-brings-a-coat", test_a_texture_brings_a_coat);
    g_test_add_func("/level/receivers/a-level-overrides-its-librarys-tint",
                    test_a_level_overrides_its_librarys_tint);
    g_test_add_func("/level/receivers/ready-pictures-show-before-any-save",
                    test_ready_pictures_show_before_any_save);
    g_test_add_func("/level/receivers/ready-pictures-go-wherever-the-level-is-saved",
                    test_ready_pictures_go_wherever_the_level_is_saved);
    g_test_add_func("/level/receivers/a-retouched-picture-is-the-users",
                    test_a_retouched_picture_is_the_users);
    g_test_add_func("/level/receivers/a-save-that-cannot-write-them-says-so",
                    test_a_save_that_cannot_write_them_says_so);
    g_test_add_func("/level/receivers/a-ready-one-moves-to-a-library",
                    test_a_ready_one_moves_to_a_library);
    g_test_add_func("/level/receivers/the-proving-ground-shows-prints-and-puffs",
                    test_the_proving_ground_shows_prints_and_puffs);
    return g_test_run();
}
