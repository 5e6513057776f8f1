/* Sweeps of damage and of refused memory over the loader. */
#include "chunk_file.h"
#include "counting_allocator.h"
#include "level_probe.h"
#include "sample_level.h"

#include <glib/gstdio.h>

static const uint8_t flips[] = {0x01, 0x02, 0x80, 0xff};

/* Whatever the bytes, it gives a sound level or a cause, and leaks nothing. The copy is exact in
 * size, so that a read past the end is caught. */
static LdgErrorKind try_to_load(const void *bytes, size_t size)
{
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    LdgError error = {0};
    void *copy = g_memdup2(bytes, size);
    LdgLevel *level = ldg_level_load(copy, size, &allocator, &error);
    g_free(copy);
    if (level)
        test_probe_level(level);
    g_assert_true(level ? error.kind == LDG_ERROR_NONE : error.cause != NULL);
    ldg_level_free(level);
    g_assert_cmpint(heap.live_blocks, ==, 0);
    g_assert_cmpuint(heap.largest, <, 64 << 20);
    return error.kind;
}

static LdgErrorKind try_to_load_chunks(const GPtrArray *chunks)
{
    g_autoptr(GBytes) file = test_chunks_pack(chunks);
    return try_to_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static void test_cut(void)
{
    g_autoptr(GBytes) sample = test_read_sample(TEST_SAMPLE_LEVEL);
    size_t size;
    const void *bytes = g_bytes_get_data(sample, &size);
    g_assert_cmpint(try_to_load(bytes, size), ==, LDG_ERROR_NONE);
    g_assert_cmpint(try_to_load(bytes, 0), ==, LDG_ERROR_NOT_A_LEVEL);
    for (size_t length = 1; length < size; length++)
        g_assert_cmpint(try_to_load(bytes, length), ==, LDG_ERROR_DAMAGED);
}

static void test_patched(void)
{
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read_sample(TEST_SAMPLE_LEVEL));
    for (size_t i = 0; i < file->len * sizeof flips; i++) {
        file->data[i / sizeof flips] ^= flips[i % sizeof flips];
        g_assert_cmpint(try_to_load(file->data, file->len), !=, LDG_ERROR_NONE);
        file->data[i / sizeof flips] ^= flips[i % sizeof flips];
    }
}

static void test_patched_under_checksum(void)
{
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read_sample(TEST_SAMPLE_LEVEL));
    size_t tries = (file->len - 4) * sizeof flips, refused = 0;
    for (size_t i = 0; i < tries; i++) {
        file->data[i / sizeof flips] ^= flips[i % sizeof flips];
        test_mend_checksum(file->data, file->len);
        refused += try_to_load(file->data, file->len) != LDG_ERROR_NONE;
        file->data[i / sizeof flips] ^= flips[i % sizeof flips];
    }
    g_assert_cmpuint(refused, >, tries * 9 / 10);
}

static void test_patched_within_chunks(const void *name)
{
    g_autoptr(GBytes) sample = test_read_sample(name);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(sample);
    unsigned outcomes = 0;
    /* Coats are slow to load, and another sample has a smaller rig. `-m slow` tries everything. */
    bool skips = g_str_equal(name, TEST_PAINTED_SAMPLE_LEVEL) && !g_test_slow();
    for (guint n = 0; n < chunks->len; n++) {
        const TestChunk *chunk = chunks->pdata[n];
        if (skips &&
            (g_str_has_prefix(chunk->tag, "rig_") || g_str_has_prefix(chunk->tag, "network_")))
            continue;
        GByteArray *columns = chunk->columns;
        for (size_t i = 0; i < columns->len * sizeof flips; i += skips ? 5 : 1) {
            columns->data[i / sizeof flips] ^= flips[i % sizeof flips];
            outcomes |= 1U << try_to_load_chunks(chunks);
            columns->data[i / sizeof flips] ^= flips[i % sizeof flips];
        }
    }
    g_assert_cmphex(outcomes, ==,
                    1 << LDG_ERROR_NONE | 1 << LDG_ERROR_DAMAGED | 1 << LDG_ERROR_UNSUPPORTED |
                        1 << LDG_ERROR_LIMIT | 1 << LDG_ERROR_VALUE);
}

static void test_missing_chunk(void)
{
    g_autoptr(GBytes) sample = test_read_sample(TEST_SAMPLE_LEVEL);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(sample);
    for (guint left = chunks->len; left > 0; left--) {
        TestChunk *chunk = g_ptr_array_steal_index(chunks, 0);
        g_assert_cmpint(try_to_load_chunks(chunks), ==,
                        chunk->to_play ? LDG_ERROR_DAMAGED : LDG_ERROR_NONE);
        g_ptr_array_add(chunks, chunk);
        g_assert_cmpint(try_to_load_chunks(chunks), ==, LDG_ERROR_NONE);
    }
}

static void test_refused_memory(const void *name)
{
    const char *path = test_sample_path(name);
    for (unsigned refuse = 1;; refuse++) {
        TestHeap heap = {.refuse = refuse};
        LdgAllocator allocator = test_heap_allocator(&heap);
        LdgError error = {0};
        LdgLevel *level = ldg_level_load_file(path, &allocator, &error);
        ldg_level_free(level);
        g_assert_cmpint(heap.live_blocks, ==, 0);
        g_assert_cmpint(error.kind, ==, heap.requests < refuse ? LDG_ERROR_NONE : LDG_ERROR_MEMORY);
        if (heap.requests < refuse)
            return;
    }
}

static void test_no_later_allocation(const void *name)
{
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    LdgLevel *level = ldg_level_load_file(test_sample_path(name), &allocator, NULL);
    unsigned requests = heap.requests;
    test_probe_level(level);
    g_assert_cmpuint(heap.requests, ==, requests);
    ldg_level_free(level);
}

static void test_unreadable(void)
{
    LdgError error;
    g_assert_null(ldg_level_load_file(test_sample_path("absent.ldg"), NULL, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_READ);
    g_assert_null(ldg_level_load_file(test_sample_path("."), NULL, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_READ);
    g_assert_null(ldg_level_load_file(test_sample_path(TEST_SAMPLE_LEVEL ".json"), NULL, NULL));
}

/* Loads the sample from a file, with `start` bytes cut off its start and a long tail added. */
static LdgErrorKind load_with_tail(guint start)
{
    const guint tail = 4 << 20;
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(test_read_sample(TEST_SAMPLE_LEVEL));
    g_autofree uint8_t *zeros = g_malloc0(tail);
    g_byte_array_append(g_byte_array_remove_range(file, 0, start), zeros, tail);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, (char *)file->data, file->len, NULL));

    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    LdgError error;
    g_assert_null(ldg_level_load_file(path, &allocator, &error));
    g_remove(path);
    g_assert_cmpuint(heap.largest, <, tail / 8);
    return error.kind;
}

static void test_long_file(void)
{
    g_assert_cmpint(load_with_tail(0), ==, LDG_ERROR_DAMAGED);
    g_assert_cmpint(load_with_tail(1), ==, LDG_ERROR_NOT_A_LEVEL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/loading/refuses-a-file-cut-at-any-length", test_cut);
    g_test_add_func("/runtime/loading/refuses-any-changed-byte", test_patched);
    g_test_add_func("/runtime/loading/survives-any-changed-byte-under-a-right-checksum",
                    test_patched_under_checksum);
    g_test_add_data_func("/runtime/loading/survives-any-changed-byte-within-a-chunk",
                         TEST_SAMPLE_LEVEL, test_patched_within_chunks);
    g_test_add_data_func("/runtime/loading/survives-any-changed-byte-within-a-chunk-with-wishes",
                         TEST_WISHFUL_SAMPLE_LEVEL, test_patched_within_chunks);
    g_test_add_data_func(
        "/runtime/loading/survives-any-changed-byte-within-a-chunk-with-animations",
        TEST_ANIMATED_SAMPLE_LEVEL, test_patched_within_chunks);
    g_test_add_data_func("/runtime/loading/survives-any-changed-byte-within-a-chunk-with-paint",
                         TEST_PAINTED_SAMPLE_LEVEL, test_patched_within_chunks);
    g_test_add_func("/runtime/loading/needs-each-play-chunk-in-any-order", test_missing_chunk);
    g_test_add_data_func("/runtime/loading/survives-each-refused-allocation", TEST_SAMPLE_LEVEL,
                         test_refused_memory);
    g_test_add_data_func("/runtime/loading/survives-each-refused-allocation-with-wishes",
                         TEST_WISHFUL_SAMPLE_LEVEL, test_refused_memory);
    g_test_add_data_func("/runtime/loading/survives-each-refused-allocation-with-animations",
                         TEST_ANIMATED_SAMPLE_LEVEL, test_refused_memory);
    g_test_add_data_func("/runtime/loading/survives-each-refused-allocation-with-paint",
                         TEST_PAINTED_SAMPLE_LEVEL, test_refused_memory);
    g_test_add_data_func("/runtime/loading/is-the-last-to-allocate", TEST_ANIMATED_SAMPLE_LEVEL,
                         test_no_later_allocation);
    g_test_add_data_func("/runtime/loading/is-the-last-to-allocate-with-paint",
                         TEST_PAINTED_SAMPLE_LEVEL, test_no_later_allocation);
    g_test_add_func("/runtime/loading/reports-a-file-that-it-cannot-read", test_unreadable);
    g_test_add_func("/runtime/loading/refuses-a-long-wrong-file-unread", test_long_file);
    return g_test_run();
}
