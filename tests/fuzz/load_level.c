/* libFuzzer's entry: loads a file within a memory limit, and tours what it gets. */
#include "counting_allocator.h"
#include "ledgework_load.h"
#include "level_probe.h"
#include "level_tour.h"

#include <zlib.h>

#define MEMORY_LIMIT (16 << 20)
#define WORK_LIMIT 5000000
#define MOST_PROBED 64 /* items, of a level of which every one is looked at */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t seed = (uint32_t)adler32(1, data, (uInt)size);
    TestHeap heap = {.refuse = seed % 16 == 0 ? seed / 16 % 256 : 0};
    LdgAllocator allocator = test_heap_allocator(&heap);
    LdgLoadOptions options = ldg_default_load_options();
    options.allocator = &allocator;
    options.memory_limit = MEMORY_LIMIT;
    options.work_limit = WORK_LIMIT;
    LdgError error = {0};
    LdgLevel *level = ldg_level_load_with(data, size, &options, &error);
    unsigned requests = heap.requests;
    if (level) {
        if (ldg_level_contents(level)->item_count <= MOST_PROBED)
            test_probe_level(level);
        test_tour_level(level, seed);
    } else {
        char text[LDG_SENTENCE_SIZE];
        g_assert_cmpint(error.kind, !=, LDG_ERROR_NONE);
        g_assert_true(g_str_has_suffix(ldg_error_sentence(&error, NULL, text, sizeof text), "."));
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
    ldg_level_free(level);
    g_assert_cmpuint(heap.requests, ==, requests);
    g_assert_cmpuint(heap.peak, <=, MEMORY_LIMIT);
    g_assert_cmpint(heap.live_blocks, ==, 0);
    return 0;
}
