/* What a game can rely on when it loads a level that anyone may have made. */
#include "binary_form.h"
#include "counting_allocator.h"
#include "drawn.h"
#include "everything.h"
#include "ledgework_load.h"
#include "level_probe.h"
#include "level_tour.h"
#include "sample_level.h"

#define THREADS 4
#define TOURS 12

static GBytes *everything;

static LdgLevel *load(GBytes *file, const LdgLoadOptions *options, LdgError *error)
{
    return ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), options,
                               error);
}

static GBytes *encode_members(const char *members)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    return ldg_document_encode(document, NULL);
}

/* Of `everything`, or of the file at `path`. It checks that the memory is kept to and given back.
 */
static LdgErrorKind load_within(const char *path, size_t limit, TestHeap *heap)
{
    LdgAllocator allocator = test_heap_allocator(heap);
    LdgLoadOptions options = ldg_default_load_options();
    options.allocator = &allocator;
    options.memory_limit = limit;
    LdgError error = {0};
    LdgLevel *level = path ? ldg_level_load_file_with(path, &options, &error)
                           : load(everything, &options, &error);
    g_assert_true(!level == (error.kind != LDG_ERROR_NONE));
    ldg_level_free(level);
    g_assert_cmpuint(heap->peak, <=, limit);
    g_assert_cmpint(heap->live_blocks, ==, 0);
    return error.kind;
}

static void test_memory_limit(const void *name)
{
    const char *path = name ? test_sample_path(name) : NULL;
    TestHeap roomy = {0};
    g_assert_cmpint(load_within(path, SIZE_MAX - 1, &roomy), ==, LDG_ERROR_NONE);
    g_assert_cmpint(load_within(path, roomy.peak, &(TestHeap){0}), ==, LDG_ERROR_NONE);
    g_assert_cmpint(load_within(path, roomy.peak - 1, &(TestHeap){0}), ==, LDG_ERROR_MEMORY_LIMIT);
    for (size_t limit = 0; limit < roomy.peak; limit += limit / 16 + 7)
        g_assert_cmpint(load_within(path, limit, &(TestHeap){0}), ==, LDG_ERROR_MEMORY_LIMIT);
}

static void test_refused_memory(void)
{
    for (unsigned refuse = 1;; refuse++) {
        TestHeap heap = {.refuse = refuse};
        LdgErrorKind kind = load_within(NULL, 64 << 20, &heap);
        g_assert_cmpint(kind, ==, heap.requests < refuse ? LDG_ERROR_NONE : LDG_ERROR_MEMORY);
        if (heap.requests < refuse)
            return;
    }
}

static void test_no_later_allocation(void)
{
    TestHeap heap = {0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    LdgLoadOptions options = ldg_default_load_options();
    options.allocator = &allocator;
    g_autoptr(LdgLevel) level = load(everything, &options, NULL);
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_true(contents->characters[0].track && contents->characters[1].footprints);
    unsigned requests = heap.requests;
    test_probe_level(level);
    for (uint32_t seed = 0; seed < 200; seed++)
        test_tour_level(level, seed);
    g_assert_cmpuint(heap.requests, ==, requests);
}

static void *take_tours(void *level)
{
    uint64_t *digests = g_new(uint64_t, TOURS);
    for (uint32_t seed = 0; seed < TOURS; seed++)
        digests[seed] = test_tour_level(level, seed);
    return digests;
}

static void *load_and_take_tours(void *file)
{
    g_autoptr(LdgLevel) level = load(file, NULL, NULL);
    return take_tours(level);
}

static void test_threads(void)
{
    g_autofree uint64_t *alone = load_and_take_tours(everything);
    g_assert_cmpuint(alone[0], !=, alone[1]);
    g_autoptr(LdgLevel) shared = load(everything, NULL, NULL);
    GThread *threads[2 * THREADS];
    for (int i = 0; i < 2 * THREADS; i++)
        threads[i] = i % 2 ? g_thread_new("sharing", take_tours, shared)
                           : g_thread_new("loading", load_and_take_tours, everything);
    for (int i = 0; i < 2 * THREADS; i++) {
        g_autofree uint64_t *digests = g_thread_join(threads[i]);
        g_assert_cmpmem(digests, TOURS * sizeof *digests, alone, TOURS * sizeof *alone);
    }
}

static void test_paths(void)
{
    static const char *const levels[] = {
        "'models': {'a': {'size': [8, 8], 'image': 'PATH'}}",
        "'receivers': {'snow': {'left': 'PATH'}}",
        ("'layers': [{'items': [{'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]], "
         "'texture': 'PATH'}]}]"),
        "'properties': {'music': {'file': 'PATH'}}",
        "'layers': [{'properties': {'sounds': {'file': ['a.ogg', 'PATH']}}, 'items': []}]",
        "'layers': [{'items': [{'type': 'marker', 'properties': {'next': {'file': 'PATH'}}}]}]",
        "'models': {'a': {'size': [8, 8], 'declares': {'sound': {'file': 'PATH'}}}}",
        "'kinds': {'a': {'properties': {'voice': {'file': 'PATH'}}}}",
    };
    static const char *const paths[] = {"art/a.png", "../a.png", "art/nul.png"};
    LdgLoadOptions lenient = ldg_default_load_options();
    lenient.allows_outside_paths = true;
    for (size_t i = 0; i < G_N_ELEMENTS(levels) * G_N_ELEMENTS(paths); i++) {
        g_autoptr(GString) members = g_string_new(levels[i / G_N_ELEMENTS(paths)]);
        g_string_replace(members, "PATH", paths[i % G_N_ELEMENTS(paths)], 1);
        g_autoptr(GBytes) file = encode_members(members->str);
        LdgError error = {0};
        ldg_level_free(load(file, NULL, &error));
        g_assert_cmpint(error.kind, ==, i % G_N_ELEMENTS(paths) ? LDG_ERROR_PATH : LDG_ERROR_NONE);
        g_autoptr(LdgLevel) allowed = load(file, &lenient, NULL);
        g_autoptr(LdgLevel) plain =
            ldg_level_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
        g_assert_true(allowed && plain);
    }
}

static void test_sentence(void)
{
    g_autoptr(GBytes) file =
        encode_members("'models': {'a': {'size': [8, 8], 'image': '../a.png'}}");
    LdgError error = {0};
    char text[LDG_SENTENCE_SIZE];
    g_assert_cmpstr(ldg_error_sentence(&error, "a.ldg", text, sizeof text), ==,
                    "There is no error.");
    g_assert_null(load(file, NULL, &error));
    g_assert_cmpstr(
        ldg_error_sentence(&error, "a.ldg", text, sizeof text), ==,
        "Cannot load a.ldg: pictures[0].path: the path leads out of the level's folder.");
    g_assert_null(ldg_level_load_with(NULL, 9, NULL, &error));
    g_assert_cmpstr(ldg_error_sentence(&error, NULL, text, sizeof text), ==,
                    "Cannot load the level: the file is empty.");
    g_assert_null(ldg_level_load_file_with(NULL, NULL, &error));
    g_assert_cmpint(error.kind, ==, LDG_ERROR_READ);
    for (size_t size = 0; size < 40; size++) {
        g_autofree char *exact = g_malloc(size);
        g_assert_true(g_utf8_validate(
            ldg_error_sentence(&error, "\xc3\xb6\xe6\xb4\x9e\xf0\x9f\x99\x82", exact, size), -1,
            NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(LdgDocument) document = everything_document();
    everything = everything_export(document);
    g_test_add_data_func("/level/load-options/keeps-to-any-memory-limit", NULL, test_memory_limit);
    g_test_add_data_func("/level/load-options/keeps-to-any-memory-limit-from-a-file",
                         TEST_PAINTED_SAMPLE_LEVEL, test_memory_limit);
    g_test_add_func("/level/load-options/survives-each-refused-allocation", test_refused_memory);
    g_test_add_func("/level/load-options/no-function-allocates-later", test_no_later_allocation);
    g_test_add_func("/level/load-options/threads-get-the-answers-of-one", test_threads);
    g_test_add_func("/level/load-options/refuses-paths-that-lead-out", test_paths);
    g_test_add_func("/level/load-options/says-why-in-a-sentence", test_sentence);
    return g_test_run();
}
