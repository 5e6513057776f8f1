/* libFuzzer's entry to the loader. README.md here says how to run it.
 *
 * Blind changes never get past a checksum and zlib, so the mutator takes a file apart, changes a
 * chunk, and puts it together again. */
#include "chunk_file.h"
#include "level_probe.h"

#include <string.h>

#define GROWTH 64

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    LdgLevel *level = ldg_level_load(data, size, NULL, NULL);
    if (level)
        test_probe_level(level);
    ldg_level_free(level);
    return 0;
}

static void mutate_chunk(TestChunk *chunk, GRand *random)
{
    if (g_rand_int_range(random, 0, 16) == 0) {
        LLVMFuzzerMutate((uint8_t *)&chunk->rows, sizeof chunk->rows, sizeof chunk->rows);
        return;
    }
    /* Most changes keep the length, since any other upsets the columns that follow. */
    size_t size = chunk->columns->len;
    bool grows = size == 0 || g_rand_int_range(random, 0, 8) == 0;
    size_t room = grows ? size + GROWTH : size;
    g_byte_array_set_size(chunk->columns, room);
    size_t mutated = LLVMFuzzerMutate(chunk->columns->data, size, room);
    g_byte_array_set_size(chunk->columns, grows ? mutated : size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (size == 0)
        return 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GBytes) before = g_bytes_new_static(data, size);
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(before);
    mutate_chunk(chunks->pdata[g_rand_int_range(random, 0, (int)chunks->len)], random);
    g_autoptr(GBytes) after = test_chunks_pack(chunks);
    if (g_bytes_get_size(after) > most)
        return size;
    memcpy(data, g_bytes_get_data(after, NULL), g_bytes_get_size(after));
    return g_bytes_get_size(after);
}
