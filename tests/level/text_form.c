#include "text_form.h"
#include "fields.h"
#include "sample_level.h"
#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define HEAD "{'format': 'ledgework-level', 'version': 1,\n"
#define CAST "'models': {'block': {}}, 'kinds': {'guard': {}}, 'receivers': {'snow': {}},\n"
#define WITH_ITEMS(items) HEAD CAST "'layers': [{'items': [\n" items "]}]}"
#define TRIANGLE "'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]"
#define GUARD "'type': 'character', 'kind': 'guard'"

static LdgDocument *parse_exactly(const char *text, size_t size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    return ldg_document_parse(bytes, "a.ldg.json", scratch_path("."), error);
}

/* Single quotes stand for double ones. */
static LdgDocument *parse(const char *text, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return parse_exactly(json, strlen(json), error);
}

static LdgDocument *parse_sound(const char *text)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = parse(text, &error);
    g_assert_no_error(error);
    return document;
}

static const LdgItem *item_at(const LdgDocument *document, uint32_t index)
{
    const LdgDocumentLayer *last = g_ptr_array_index(document->layers, document->layers->len - 1);
    return ldg_item_list_get(last->items, index);
}

static char *print(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ldg_document_print(document, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static char *read_sample(void)
{
    return read_whole(
        g_test_get_filename(G_TEST_DIST, "level", "samples", "version-1.ldg.json", NULL));
}

static void the_sample_of_version_1_is_written_as_it_was_read(void)
{
    g_autofree char *text = read_sample();
    g_autoptr(LdgDocument) document = parse_exactly(text, strlen(text), NULL);
    g_autofree char *again = print(document);
    g_assert_cmpstr(again, ==, text);
}

static void assert_has_keys(const char *text, const LdgField *fields)
{
    for (const LdgField *field = fields; field->name; field++) {
        g_autofree char *key = g_strdup_printf("\"%s\": ", field->name);
        assert_contains(text, key);
    }
}

static void the_samples_have_every_field(void)
{
    const LdgField *const tables[] = {
        ldg_level_fields,  ldg_background_fields, ldg_model_fields,
        ldg_kind_fields,   ldg_receiver_fields,   ldg_layer_fields,
        ldg_stroke_fields, ldg_patrol_fields,     ldg_stop_fields,
        ldg_step_fields,   ldg_prefab_fields,     ldg_wish_fields,
        ldg_sight_fields,  ldg_pin_fields,        ldg_link_choice_fields,
        ldg_puff_fields,   ldg_coat_fields,       ldg_patch_fields,
        ldg_origin_fields, ldg_sequence_fields,   ldg_sequence_step_fields,
    };
    g_autofree char *first = read_sample();
    g_autofree char *painted = read_whole(test_sample_path(TEST_PAINTED_SAMPLE_LEVEL ".json"));
    g_autofree char *paths = read_whole(test_sample_path(TEST_PATHS_SAMPLE_LEVEL ".json"));
    g_autofree char *imported = read_whole(test_sample_path(TEST_IMPORTED_SAMPLE_LEVEL ".json"));
    g_autofree char *moving = read_whole(test_sample_path(TEST_MOVING_SAMPLE_LEVEL ".json"));
    g_autofree char *text = g_strconcat(first, painted, paths, imported, moving, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_has_keys(text, tables[i]);
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++) {
        assert_has_keys(text, ldg_item_classes[type].common);
        assert_has_keys(text, ldg_item_classes[type].own);
    }
}

static void the_sample_means_what_it_says(void)
{
    g_autofree char *text = read_sample();
    g_autoptr(LdgDocument) document = parse_exactly(text, strlen(text), NULL);
    g_assert_cmphex(document->background.top_color, ==, 0x102040ff);
    const LdgItem *spikes = item_at(document, 1);
    LdgTransform transform = {{600000, 1}, -100000, 33333, 12345};
    g_assert_cmpmem(&spikes->transform, sizeof transform, &transform, sizeof transform);
    g_assert_cmpint(spikes->polygon->collision, ==, LDG_COLLISION_HAZARD);
    g_assert_cmpint(item_at(document, 0)->polygon->collision, ==, LDG_COLLISION_SOLID);
    g_assert_cmpint(item_at(document, 3)->object->collision, ==, -1);
    g_assert_cmpint(ldg_character_movement(document, item_at(document, 9)).max_fall, ==,
                    LDG_NO_LIMIT);

    const LdgPatrol *patrol = &item_at(document, 8)->character->patrol;
    g_assert_cmpuint(patrol->via[0], ==, 8);
    g_assert_cmpint(ldg_lap_ticks(patrol->lap), ==, 110);
    g_assert_cmpint(patrol->lap->steps[1].from.x, ==, 80000);
    g_assert_cmpint(patrol->lap->runs[2].input.jump, ==, 25000);
}

static void refusals_give_the_line_the_field_and_the_cause(void)
{
    static const char *const cases[][2] = {
        {"[]", ":1: this is not a Ledgework level"},
        {"{'format': 'ledgework-level'}", "\"version\" is missing"},
        {"{'new': 1, 'format': 'ledgework-level', 'version': 999}", "version 999 needs a newer"},
        {HEAD "'kinds': {'guard': {'movement': {'jump_hieght': 5}}}}",
         "a.ldg.json:2: kinds.guard.movement.jump_hieght: unknown key \"jump_hieght\"; did you "
         "mean \"jump_height\"?"},
        {HEAD "'kinds': {'a': {'movement': {'gravity': -5}}}}",
         "gravity: the value is out of range; it must be from 10 to 200000 px/s^2"},
        {HEAD "'kinds': {'a': {'movement': {'air_jumps': 50}}}}", "0 to 10"},
        {HEAD "'kinds': {'a': {'movement': {'air_jumps': 0.2}}}}", "expected a whole number"},
        {HEAD "'kinds': {'a': {},\n'b': {'movement': {'min_jump_height': 99}}}}",
         ":3: kinds.b.movement.min_jump_height: the lowest"},
        {HEAD "'models': {'': {}}}", ":2: models[0]: it needs a name"},
        {HEAD "'models': {'a': {'image': 'gone.png'}}}", "models.a: \"size\" is missing"},
        {HEAD "'models': {'a': {'image': 'C:\\\\a.png', 'size': [1, 1]}}}",
         "image: expected a path"},
        {HEAD "'models': []}", "models: expected an object, but found a list"},
        {HEAD "'background': {'top': 5}}", "\"top\" lies below"},
        {WITH_ITEMS("7"), ":4: layers[0].items[0]: expected an object"},
        {WITH_ITEMS("{}"), "\"type\" is missing"},
        {WITH_ITEMS("{'type': 'Polygon'}"), "did you mean \"polygon\"?"},
        {WITH_ITEMS("{'type': 'object', 'model': 'blok'}"),
         "model \"blok\"; did you mean \"block\"?"},
        {WITH_ITEMS("{'type': 'object', 'model': 'block', 'position': [999999, 0]}"),
         "beyond the world"},
        {WITH_ITEMS("{'type': 'marker', 'health': 3}"), "your own data goes under \"properties\""},
        {WITH_ITEMS("{'type': 'marker', 'scale': [1, 1]}"), "unknown key \"scale\""},
        {WITH_ITEMS("{'type': 'marker', 'position': [1]}"), "position: expected two numbers"},
        {WITH_ITEMS("{'type': 'marker', 'id': 'gate'}"), "id: expected an id"},
        {WITH_ITEMS("{'type': 'marker', 'id': 'a'},\n{'type': 'marker', 'id': '0A'}"),
         ":5: layers[0].items[1].id: an earlier item"},
        {WITH_ITEMS("{'type': 'marker', 'needed_by': ['ada']}"), "unknown character \"ada\""},
        {WITH_ITEMS("{'type': 'polygon', 'points': [[0, 0], [1e30, 0], [0, 9]]}"),
         "points[1][0]: the value is out of range"},
        {WITH_ITEMS("{'type': 'polygon', 'points': [[0, 0], [1, 0]]}"),
         "points: an outline has from 3"},
        {WITH_ITEMS("{" TRIANGLE ", 'collision': 'oneway'}"), "not one of \"solid\", \"one-way\""},
        {WITH_ITEMS("{" TRIANGLE ", 'color': 'red'}"), "color: expected a colour"},
        {WITH_ITEMS("{" TRIANGLE ", 'colors': ['#ffffff']}"), "one entry for each point"},
        {WITH_ITEMS("{" TRIANGLE ", 'receives': ['snov']}"), "did you mean \"snow\"?"},
        {WITH_ITEMS("{" TRIANGLE ", 'paint': [{'receiver': 'snow', 'points': []}]}"),
         "needs a point"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'seed': -1}}"), "seed: expected a whole number"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'via': ['a']}}, {'type': 'marker', 'name': 'a'}, "
                    "{'type': 'marker', 'name': 'a'}"),
         "via[0]: several items are named \"a\""},
        {WITH_ITEMS("{" GUARD
                    ", 'patrol': {'legs': [{'steps': [{'ticks': 2, 'inputs': [[1]]}]}]}}"),
         "its ticks are not those of its inputs"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'legs': [{'steps': []}]}}"), "has no steps"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'stile': 'roam'}}"), "did you mean \"style\"?"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'style': 'idle'}}"), "not one of \"tour\", \"sentry\""},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'jumps': 2}}"), "it must be from 0 to 1"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'stops': [5, 0]}}"), "stops[0]: expected a stop"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'stops': [{'clip': 'a'}]}}"), "\"at\" is missing"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'stops': [{'at': [0, 0], 'wait': -0.001}]}}"),
         "stops[0].wait: the value is out of range; it must be from 0 to 3600 s"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'banned': [[0, 0]]}}"), "banned[0]: expected a link"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'preferred': [{'from': [0, 0]}]}}"),
         "\"to\" is missing"},
        {WITH_ITEMS("{" GUARD ", 'patrol': {'keep_out': ['pit']}}"), "unknown marker \"pit\""},
        {HEAD "'kinds': {'a': {'patrol': {'via': []}}}}", "kinds.a.patrol.via: a kind has no"},
        {HEAD "'kinds': {'a': {'sight': {'angle': 0}}}}", "from 1 to 360 degrees"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void a_name_is_never_taken_for_a_derived_id(void)
{
    g_autoptr(LdgDocument) document = parse_sound(
        WITH_ITEMS("{'type': 'marker', 'name': '00000003'}, {'type': 'marker', 'name': '2'},"
                   "{" GUARD ", 'patrol': {'via': ['2', '00000003']}}"));
    g_autofree char *text = print(document);
    g_autoptr(LdgDocument) again = parse_sound(text);
    for (int i = 0; i < 2; i++) {
        const LdgId *via = item_at(i ? again : document, 2)->character->patrol.via;
        g_assert_cmpuint(via[0], ==, item_at(document, 1)->id);
        g_assert_cmpuint(via[1], ==, item_at(document, 0)->id);
    }
}

static void a_character_changes_only_the_fields_that_it_gives(void)
{
    g_autoptr(LdgDocument) document = parse_sound(
        HEAD "'kinds': {'guard': {'movement': {'width': 10, 'height': 20, 'wall_jump': false}}},"
             "'layers': [{'items': [{" GUARD ", 'movement': {'height': 48}}]}]}");
    LdgMovement movement = ldg_character_movement(document, item_at(document, 0));
    g_assert_cmpint(movement.width, ==, 10000);
    g_assert_cmpint(movement.height, ==, 48000);
}

static void a_model_takes_its_size_from_its_image_or_outline(void)
{
    g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 7, 3);
    gdk_pixbuf_fill(image, 0);
    g_assert_true(gdk_pixbuf_save(image, scratch_path("art/a.png"), "png", NULL, NULL));
    g_autoptr(LdgDocument) document = parse_sound(
        HEAD
        "'models': {'a': {'image': 'art\\\\a.png'}, 'b': {'outline': [[-5, 0], [2, 0], [0, 4]]}}}");
    g_autofree char *text = print(document);
    assert_contains(text, "\"a\": {\"size\": [7, 3], \"image\": \"art/a.png\"}");
    assert_contains(text, "\"b\": {\"size\": [10, 8], ");
}

static void odd_shapes_load(void)
{
    g_autoptr(LdgDocument) document = parse_sound(WITH_ITEMS(
        "{'type': 'polygon', 'points': [[0, 0], [9, 9], [9, 0], [0, 9]]},"
        "{'type': 'polygon', 'points': [[1, 1], [1, 1], [1, 1]]},"
        "{'type': 'object', 'model': 'block', 'scale': [0, 0], 'position': [1e6, -0.0005]}"));
    g_assert_cmpint(item_at(document, 2)->transform.position.y, ==, -1);
}

/* Whatever a slip does to a file, it is refused by name, or read as a level that can be saved. */
static void survives_a_cut_or_a_changed_byte_anywhere(void)
{
    static const char slips[] = "\"0-9e.,:[]{} a#\\";
    g_autofree char *text = read_sample();
    size_t size = strlen(text);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i + 1 < size; i++) {
        g_assert_null(parse_exactly(text, i, NULL));
        char original = text[i];
        text[i] = slips[g_rand_int_range(random, 0, sizeof slips)];
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgDocument) document = parse_exactly(text, size, &error);
        if (document)
            g_free(print(document));
        else
            g_assert_true(g_str_has_prefix(error->message, "a.ldg.json:"));
        text[i] = original;
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/text/the-sample-of-version-1-is-written-as-it-was-read",
                    the_sample_of_version_1_is_written_as_it_was_read);
    g_test_add_func("/level/text/the-samples-have-every-field", the_samples_have_every_field);
    g_test_add_func("/level/text/the-sample-means-what-it-says", the_sample_means_what_it_says);
    g_test_add_func("/level/text/refusals-give-the-line-the-field-and-the-cause",
                    refusals_give_the_line_the_field_and_the_cause);
    g_test_add_func("/level/text/a-name-is-never-taken-for-a-derived-id",
                    a_name_is_never_taken_for_a_derived_id);
    g_test_add_func("/level/text/a-character-changes-only-the-fields-that-it-gives",
                    a_character_changes_only_the_fields_that_it_gives);
    g_test_add_func("/level/text/a-model-takes-its-size-from-its-image-or-outline",
                    a_model_takes_its_size_from_its_image_or_outline);
    g_test_add_func("/level/text/odd-shapes-load", odd_shapes_load);
    g_test_add_func("/level/text/survives-a-cut-or-a-changed-byte-anywhere",
                    survives_a_cut_or_a_changed_byte_anywhere);
    return g_test_run();
}
