#include "binary_form.h"
#include "chunk_file.h"
#include "compile.h"
#include "level_probe.h"
#include "random_document.h"
#include "sample_level.h"
#include "storage.h"
#include "text_form.h"

#include <string.h>

static GBytes *encode(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes = ldg_document_encode(document, &error);
    g_assert_no_error(error);
    return bytes;
}

static LdgDocument *decode(GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    LdgDocument *document = ldg_document_decode(bytes, "/level", &error);
    g_assert_no_error(error);
    return document;
}

static char *print(const LdgDocument *document)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = ldg_document_print(document, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

static LdgDocument *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    LdgDocument *document = ldg_document_parse(bytes, "test", "/level", &error);
    g_assert_no_error(error);
    return document;
}

static void assert_same_level(const LdgDocument *a, const LdgDocument *b)
{
    g_autofree char *first = print(a), *second = print(b);
    g_assert_cmpstr(first, ==, second);
}

static void test_round_trip(void)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        g_autoptr(LdgDocument) document = test_random_document(seed);
        g_autoptr(GBytes) bytes = encode(document);
        g_autoptr(LdgDocument) decoded = decode(bytes);
        assert_same_level(document, decoded);

        g_autofree char *text = print(decoded);
        g_autoptr(LdgDocument) parsed = parse(text);
        g_autoptr(GBytes) again = encode(parsed);
        g_assert_true(g_bytes_equal(bytes, again));
    }
}

static void assert_same_meshes(const LdgLayer *a, const LdgLayer *b)
{
    g_assert_cmpuint(a->mesh_count, ==, b->mesh_count);
    for (uint32_t i = 0; i < a->mesh_count; i++) {
        g_assert_cmpuint(a->meshes[i].item, ==, b->meshes[i].item);
        g_assert_cmpuint(a->meshes[i].picture, ==, b->meshes[i].picture);
        g_assert_cmpmem(a->meshes[i].vertices, a->meshes[i].vertex_count * sizeof(LdgVertex),
                        b->meshes[i].vertices, b->meshes[i].vertex_count * sizeof(LdgVertex));
    }
}

static void test_preview_is_what_a_game_gets(void)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        g_autoptr(LdgDocument) document = test_random_document(seed);
        g_autoptr(GBytes) bytes = encode(document);
        g_autoptr(LdgLevel) compiled = ldg_document_compile(document, NULL);
        g_autoptr(LdgLevel) loaded =
            ldg_level_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, NULL);
        test_probe_level(loaded);
        const LdgContents *a = ldg_level_contents(compiled), *b = ldg_level_contents(loaded);
        g_assert_cmpmem(&a->bounds, sizeof(LdgBox), &b->bounds, sizeof(LdgBox));
        g_assert_cmpuint(a->layer_count, ==, b->layer_count);
        for (uint32_t i = 0; i < a->layer_count; i++)
            assert_same_meshes(&a->layers[i], &b->layers[i]);
        const LdgArray *points = &ldg_level_world(compiled)->points;
        const LdgArray *others = &ldg_level_world(loaded)->points;
        g_assert_cmpmem(points->data, points->count * sizeof(LdgPoint), others->data,
                        others->count * sizeof(LdgPoint));
    }
}

static void test_samples_open_whole(void)
{
    const char *const names[] = {TEST_SAMPLE_LEVEL,          TEST_EDITED_SAMPLE_LEVEL,
                                 TEST_WISHFUL_SAMPLE_LEVEL,  TEST_ANIMATED_SAMPLE_LEVEL,
                                 TEST_PAINTED_SAMPLE_LEVEL,  TEST_PATHS_SAMPLE_LEVEL,
                                 TEST_IMPORTED_SAMPLE_LEVEL, TEST_MOVING_SAMPLE_LEVEL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *text_name = g_strconcat(names[i], ".json", NULL);
        g_autoptr(LdgDocument) binary = ldg_document_load(test_sample_path(names[i]), NULL);
        g_autoptr(LdgDocument) text = ldg_document_load(test_sample_path(text_name), NULL);
        assert_same_level(binary, text);
    }
}

static void test_unknown_editing_data(void)
{
    g_autoptr(GBytes) sample = test_read_sample(TEST_SAMPLE_LEVEL);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(sample);
    test_chunk_add_numbers(test_chunks_find(chunks, "items"), "starred", false, 1, 0);
    g_autoptr(GBytes) newer = test_chunks_pack(chunks);
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_document_decode(newer, "/level", &error));
    g_assert_cmpstr(error->message, ==,
                    "items.starred: this data needs a newer version of Ledgework");
}

static void test_unsound_document_is_not_saved(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new("/level");
    ldg_document_add_layer(document, "first")->id = 5;
    ldg_document_add_layer(document, "second")->id = 5;
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_document_encode(document, &error));
    g_assert_true(g_str_has_prefix(error->message, "layers[1].id: "));
}

/* Returns whether it opens. */
static bool try_to_edit(const GPtrArray *chunks)
{
    g_autoptr(GBytes) file = test_chunks_pack(chunks);
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_document_decode(file, "/level", &error);
    if (!document) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return false;
    }
    g_autofree char *text = print(document);
    g_autoptr(LdgDocument) parsed = parse(text);
    g_autoptr(GBytes) bytes = encode(document);
    g_autoptr(LdgDocument) decoded = decode(bytes);
    assert_same_level(parsed, decoded);
    return true;
}

static void test_what_opens_can_be_saved(const void *name)
{
    g_autoptr(GBytes) sample = test_read_sample(name);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(sample);
    /* It has a whole figure, and another sample has a smaller rig. `-m slow` tries everything. */
    bool skips = (g_str_equal(name, TEST_PAINTED_SAMPLE_LEVEL) ||
                  g_str_equal(name, TEST_MOVING_SAMPLE_LEVEL)) &&
                 !g_test_slow();
    guint stride = g_test_slow() || g_str_equal(name, TEST_SAMPLE_LEVEL) ? 1 : 3;
    unsigned opened = 0;
    for (guint n = 0; n < chunks->len; n++) {
        const TestChunk *chunk = chunks->pdata[n];
        if (skips &&
            (g_str_has_prefix(chunk->tag, "rig_") || g_str_has_prefix(chunk->tag, "network_")))
            continue;
        GByteArray *columns = chunk->columns;
        for (guint i = 0; i < columns->len; i += stride) {
            columns->data[i] ^= 1;
            opened += try_to_edit(chunks);
            columns->data[i] ^= 1;
        }
    }
    g_assert_cmpuint(opened, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/binary/any-document-round-trips-to-the-same-bytes", test_round_trip);
    g_test_add_func("/level/binary/a-game-gets-what-the-preview-shows",
                    test_preview_is_what_a_game_gets);
    g_test_add_func("/level/binary/the-samples-of-version-1-open-whole", test_samples_open_whole);
    g_test_add_func("/level/binary/unknown-editing-data-is-refused", test_unknown_editing_data);
    g_test_add_func("/level/binary/an-unsound-document-is-not-saved",
                    test_unsound_document_is_not_saved);
    g_test_add_data_func("/level/binary/whatever-opens-can-be-saved-in-both-forms",
                         TEST_SAMPLE_LEVEL, test_what_opens_can_be_saved);
    g_test_add_data_func("/level/binary/whatever-opens-can-be-saved-in-both-forms-with-wishes",
                         TEST_WISHFUL_SAMPLE_LEVEL, test_what_opens_can_be_saved);
    g_test_add_data_func("/level/binary/whatever-opens-can-be-saved-in-both-forms-with-paint",
                         TEST_PAINTED_SAMPLE_LEVEL, test_what_opens_can_be_saved);
    g_test_add_data_func("/level/binary/whatever-opens-can-be-saved-in-both-forms-with-animations",
                         TEST_ANIMATED_SAMPLE_LEVEL, test_what_opens_can_be_saved);
    g_test_add_data_func("/level/binary/whatever-opens-can-be-saved-in-both-forms-with-sequences",
                         TEST_MOVING_SAMPLE_LEVEL, test_what_opens_can_be_saved);
    return g_test_run();
}
