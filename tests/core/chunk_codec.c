#include "chunk_codec.h"
#include "chunk_file.h"
#include "counting_allocator.h"
#include "fixed.h"
#include "level_limits.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgSource, ldg_source_release)

/* A layer of plain objects, with ids from 1. */
static LdgItemRow *add_objects(LdgSource *source, uint32_t count)
{
    LdgLayerRow layer = {.id = UINT64_MAX, .item_count = count};
    ldg_source_add(source, LDG_TABLE_LEVEL, &(LdgLevelRow){.screen = {LDG_PIXEL, LDG_PIXEL}}, 1);
    ldg_source_add(source, LDG_TABLE_MODELS,
                   &(LdgModelRow){.name = "block", .picture = -1, .animation = -1}, 1);
    ldg_source_add(source, LDG_TABLE_LAYERS, &layer, 1);
    ldg_source_add(source, LDG_TABLE_OBJECTS, NULL, count);
    LdgItemRow *items = ldg_source_add(source, LDG_TABLE_ITEMS, NULL, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (LdgItemRow){.id = i + 1, .transform = LDG_IDENTITY, .type = LDG_ROW_OBJECT};
    return items;
}

static GBytes *encode(LdgSource *source)
{
    LdgArray file;
    g_assert_true(ldg_source_verify(source, NULL));
    g_assert_true(ldg_source_encode(source, &file, NULL));
    return g_bytes_new_take(file.data, file.count);
}

static LdgError decode(LdgSource *source, GBytes *file, LdgUse purpose)
{
    LdgError error = {0};
    bool decoded = ldg_source_decode(source, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                     purpose, &error);
    g_assert_cmpint(decoded, ==, error.kind == LDG_ERROR_NONE);
    return error;
}

static GPtrArray *three_objects(void)
{
    g_auto(LdgSource) source = {0};
    add_objects(&source, 3);
    g_autoptr(GBytes) file = encode(&source);
    return test_chunks_unpack(file);
}

/* No claim in a small file may lead to a large allocation. */
static void assert_outcome(const GPtrArray *chunks, LdgUse purpose, LdgErrorKind kind,
                           const char *place)
{
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    g_autoptr(GBytes) file = test_chunks_pack(chunks);
    g_auto(LdgSource) source = {.allocator = &allocator};
    LdgError error = decode(&source, file, purpose);
    g_assert_cmpstr(error.place, ==, place);
    g_assert_cmpint(error.kind, ==, kind);
    g_assert_cmpuint(heap.largest, <, 1 << 20);
}

static uint64_t random_id(GRand *random, int style, uint32_t row)
{
    uint64_t any = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    const uint64_t ids[] = {any | 1,
                            UINT64_MAX - row,
                            (uint64_t)INT64_MAX - 7 + row,
                            (row + 1) * (UINT64_C(3) << 54),
                            (uint64_t)(row / 20 % 2) << 63 | (row + 1),
                            any % 2 ? (uint64_t)INT64_MIN : INT64_MAX};
    return ids[style % G_N_ELEMENTS(ids)];
}

static void test_numbers_round_trip(void)
{
    for (int seed = 0; seed < 120; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        uint32_t count = g_rand_int_range(random, 1, 200);
        int step = g_rand_int_range(random, 1, 2000), spread = 1 << seed % 19;
        g_auto(LdgSource) source = {0};
        LdgItemRow *items = add_objects(&source, count);
        for (uint32_t i = 0; i < count; i++) {
            items[i].id = random_id(random, seed, i);
            items[i].transform.position.x = g_rand_int_range(random, -spread, spread) * step + 7;
            items[i].transform.position.y = (50 - (int)i) * step;
            items[i].transform.scale_x = g_rand_boolean(random) ? 2000000000 : -2000000000;
        }
        g_autoptr(GBytes) file = encode(&source);
        g_auto(LdgSource) copy = {0};
        g_assert_cmpint(decode(&copy, file, LDG_USE_EDIT).kind, ==, LDG_ERROR_NONE);
        for (uint32_t i = 0; i < count; i++) {
            const LdgItemRow *item = ldg_source_row(&copy, LDG_TABLE_ITEMS, i);
            g_assert_cmpuint(item->id, ==, items[i].id);
            g_assert_cmpmem(&item->transform, sizeof(LdgTransform), &items[i].transform,
                            sizeof(LdgTransform));
        }
    }
}

static void test_scattered_objects_are_small(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(LdgSource) source = {0};
    LdgItemRow *items = add_objects(&source, 100000);
    for (uint32_t i = 0; i < 100000; i++)
        items[i].transform = (LdgTransform){
            {g_rand_int_range(random, 0, 50000000), g_rand_int_range(random, 0, 5000000)},
            g_rand_int_range(random, 50000, 200000),
            g_rand_int_range(random, 50000, 200000),
            g_rand_int_range(random, 0, 360000)};
    g_autoptr(GBytes) file = encode(&source);
    /* These numbers hold 101 bits of noise for each object, which is 1.26 MB. */
    g_assert_cmpuint(g_bytes_get_size(file), <, 1400000);
}

static void test_absent_column_is_default(void)
{
    g_autoptr(GPtrArray) chunks = three_objects();
    g_byte_array_set_size(test_chunks_find(chunks, "objects")->columns, 0);
    g_autoptr(GBytes) file = test_chunks_pack(chunks);
    g_auto(LdgSource) source = {0};
    g_assert_cmpint(decode(&source, file, LDG_USE_PLAY).kind, ==, LDG_ERROR_NONE);
    const LdgObjectRow *object = ldg_source_row(&source, LDG_TABLE_OBJECTS, 2);
    g_assert_cmpint(object->collision, ==, -1);
    g_assert_cmphex(object->tint, ==, 0xffffffff);
}

/* Only a game may pass over what it does not know, and only if that is for editing. */
static void assert_unknown(const GPtrArray *chunks, bool to_play, const char *place)
{
    assert_outcome(chunks, LDG_USE_EDIT, LDG_ERROR_UNSUPPORTED, place);
    assert_outcome(chunks, LDG_USE_PLAY, to_play ? LDG_ERROR_UNSUPPORTED : LDG_ERROR_NONE,
                   to_play ? place : "");
}

static void test_unknown_chunk(void)
{
    for (int to_play = 0; to_play < 2; to_play++) {
        g_autoptr(GPtrArray) chunks = three_objects();
        test_chunks_add(chunks, "weather", to_play, 5);
        assert_unknown(chunks, to_play, "weather");
    }
}

static void test_unknown_column(void)
{
    for (int to_play = 0; to_play < 2; to_play++) {
        g_autoptr(GPtrArray) chunks = three_objects();
        test_chunk_add_column(test_chunks_find(chunks, "items"), "glow", to_play, "???", 3);
        assert_unknown(chunks, to_play, "items.glow");
    }
}

static void test_unknown_coding(void)
{
    g_autoptr(GPtrArray) chunks = three_objects();
    test_chunk_add_column(test_chunks_find(chunks, "items"), "x", true, "\x09", 1);
    assert_unknown(chunks, true, "items.x");
}

static void test_newer_version(void)
{
    g_autoptr(GBytes) file = g_bytes_new_static("\x89LDG\r\n\x1a\n\x07\0\0\0", 12);
    g_auto(LdgSource) source = {0};
    LdgError error = decode(&source, file, LDG_USE_PLAY);
    g_assert_cmpint(error.kind, ==, LDG_ERROR_UNSUPPORTED);
    g_assert_cmpstr(error.place, ==, "version 7");
}

static void test_bad_numbers(void)
{
    static const struct {
        const char *chunk, *column;
        int64_t first, step;
        LdgErrorKind kind;
        const char *place;
    } cases[] = {
        {"items", "x", LDG_WORLD_EXTENT - 2, 1, LDG_ERROR_NONE, ""},
        {"items", "x", LDG_WORLD_EXTENT - 1, 1, LDG_ERROR_VALUE, "items[2].x"},
        {"items", "y", INT64_C(1) << 32, 0, LDG_ERROR_VALUE, "items[0].y"},
        {"items", "id", 1, 1, LDG_ERROR_DAMAGED, "items.id"}, /* a second column of that tag */
        {"items", "name", 1, 0, LDG_ERROR_DAMAGED, "items.name"},
        {"items", "strokes", 1, 0, LDG_ERROR_DAMAGED, "strokes"},
        {"objects", "model", 0, 1, LDG_ERROR_DAMAGED, "objects[1].model"},
        {"models", "picture", 0, 0, LDG_ERROR_DAMAGED, "models[0].picture"},
        {"models", "collision", 5, 0, LDG_ERROR_UNSUPPORTED, "models[0].collision"},
        {"models", "points", 10001, 0, LDG_ERROR_LIMIT, "models[0].points"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) chunks = three_objects();
        test_chunk_add_numbers(test_chunks_find(chunks, cases[i].chunk), cases[i].column, true,
                               cases[i].first, cases[i].step);
        assert_outcome(chunks, LDG_USE_PLAY, cases[i].kind, cases[i].place);
    }
}

static void test_text_is_utf8(void)
{
    static const char *const texts[] = {"a\xc3\xa9\xe2\x82\xac\xf0\x9f\x8f\xb0",
                                        "\xf4\x8f\xbf\xbf",
                                        "\xe9",
                                        "\x80",
                                        "\xc0\xaf",
                                        "\xe2\x82",
                                        "\xed\xa0\x80",
                                        "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GPtrArray) chunks = three_objects();
        g_autofree char *body = g_strconcat("\x02", texts[i], NULL);
        test_chunk_add_column(chunks->pdata[0], "name", true, body, strlen(body) + 1);
        bool valid = g_utf8_validate(texts[i], -1, NULL);
        assert_outcome(chunks, LDG_USE_PLAY, valid ? LDG_ERROR_NONE : LDG_ERROR_VALUE,
                       valid ? "" : "level[0].name");
    }
}

static void test_huge_counts(void)
{
    g_autoptr(GPtrArray) chunks = three_objects();
    test_chunks_find(chunks, "objects")->rows = LDG_MAX_ITEMS + 1;
    assert_outcome(chunks, LDG_USE_PLAY, LDG_ERROR_LIMIT, "objects");
    test_chunks_find(chunks, "objects")->rows = LDG_MAX_ITEMS;
    assert_outcome(chunks, LDG_USE_PLAY, LDG_ERROR_LIMIT, "");
}

/* A hundred objects of one huge model are a few bytes, and a million points. */
static void test_light_file_is_padded(void)
{
    g_auto(LdgSource) source = {0};
    add_objects(&source, 100);
    ((LdgModelRow *)ldg_source_row(&source, LDG_TABLE_MODELS, 0))->point_count = 10000;
    ldg_source_add(&source, LDG_TABLE_MODEL_POINTS, NULL, 10000);
    g_autoptr(GBytes) file = encode(&source);
    g_auto(LdgSource) copy = {0};
    g_assert_cmpint(decode(&copy, file, LDG_USE_PLAY).kind, ==, LDG_ERROR_NONE);

    g_autoptr(GPtrArray) unpadded = test_chunks_unpack(file);
    assert_outcome(unpadded, LDG_USE_PLAY, LDG_ERROR_LIMIT, "");
}

static void test_encoding_survives_refused_memory(void)
{
    g_auto(LdgSource) source = {0};
    add_objects(&source, 50);
    for (unsigned refuse = 1;; refuse++) {
        TestHeap heap = {.refuse = refuse};
        LdgAllocator allocator = test_heap_allocator(&heap);
        LdgSource borrowed = source;
        borrowed.allocator = &allocator;
        LdgArray file;
        LdgError error = {0};
        bool encoded = ldg_source_encode(&borrowed, &file, &error);
        ldg_array_release(&file, &allocator);
        g_assert_cmpint(heap.live_blocks, ==, 0);
        g_assert_cmpint(encoded, ==, heap.requests < refuse);
        if (encoded)
            return;
        g_assert_cmpint(error.kind, ==, LDG_ERROR_MEMORY);
    }
}

static void test_schema_is_sound(void)
{
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++) {
        g_assert_cmpuint(ldg_schemas[table].column_count, <=, 64);
        g_assert_cmpint(ldg_schemas[table].tag[sizeof ldg_schemas->tag - 1], ==, '\0');
        for (size_t i = 0; i < ldg_schemas[table].column_count; i++) {
            const LdgColumn *column = &ldg_schemas[table].columns[i];
            g_autofree void *row = g_malloc0(ldg_schemas[table].row_size);
            g_assert_cmpint(column->tag[sizeof column->tag - 1], ==, '\0');
            LdgColumnRange range = ldg_column_range(column);
            const int64_t values[] = {range.least, range.most, range.initial};
            for (size_t n = 0; n < G_N_ELEMENTS(values); n++) {
                ldg_column_set(column, row, values[n]);
                g_assert_cmpint(ldg_column_get(column, row), ==, values[n]);
            }
            /* A game skips both a count and what it counts, or neither. */
            LdgUse use = ldg_schemas[table].use == LDG_USE_SHOW ? LDG_USE_SHOW : column->use;
            if (ldg_column_type(column) == LDG_COLUMN_COUNT)
                g_assert_cmpint(use, ==, ldg_schemas[ldg_column_other(column)].use);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/core/codec/numbers-of-any-pattern-round-trip", test_numbers_round_trip);
    g_test_add_func("/core/codec/scattered-objects-cost-little-more-than-their-noise",
                    test_scattered_objects_are_small);
    g_test_add_func("/core/codec/an-absent-column-is-its-default", test_absent_column_is_default);
    g_test_add_func("/core/codec/an-unknown-chunk-is-skipped-or-named", test_unknown_chunk);
    g_test_add_func("/core/codec/an-unknown-column-is-skipped-or-named", test_unknown_column);
    g_test_add_func("/core/codec/an-unknown-coding-is-named", test_unknown_coding);
    g_test_add_func("/core/codec/a-newer-version-is-named", test_newer_version);
    g_test_add_func("/core/codec/a-bad-number-is-refused-at-its-place", test_bad_numbers);
    g_test_add_func("/core/codec/text-must-be-utf8", test_text_is_utf8);
    g_test_add_func("/core/codec/a-huge-count-allocates-nothing", test_huge_counts);
    g_test_add_func("/core/codec/a-light-file-is-padded-or-refused", test_light_file_is_padded);
    g_test_add_func("/core/codec/encoding-survives-each-refused-allocation",
                    test_encoding_survives_refused_memory);
    g_test_add_func("/core/schema/fields-hold-their-ranges", test_schema_is_sound);
    return g_test_run();
}
