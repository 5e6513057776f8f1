#include "chunk_file.h"

#include <string.h>
#include <zlib.h>

#define SIZE_OFFSET 12
#define HEADER_SIZE 20
#define CHUNK_HEAD_SIZE 13 /* after its tag */
#define MOST_CHUNK_SIZE (16 << 20)

static void put_uint32(uint8_t *at, size_t value)
{
    memcpy(at, &(uint32_t){GUINT32_TO_LE((uint32_t)value)}, 4);
}

static uint32_t get_uint32(const uint8_t *at)
{
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static void append_uint(GByteArray *bytes, uint64_t value, guint size)
{
    uint64_t little = GUINT64_TO_LE(value);
    g_byte_array_append(bytes, (const uint8_t *)&little, size);
}

static void append_label(GByteArray *bytes, const char *tag, bool to_play)
{
    append_uint(bytes, strlen(tag), 1);
    g_byte_array_append(bytes, (const uint8_t *)tag, strlen(tag));
    append_uint(bytes, to_play, 1);
}

static void free_chunk(void *data)
{
    TestChunk *chunk = data;
    g_free(chunk->tag);
    g_byte_array_unref(chunk->columns);
    g_free(chunk);
}

TestChunk *test_chunks_add(GPtrArray *chunks, const char *tag, bool to_play, uint32_t rows)
{
    TestChunk *chunk = g_new(TestChunk, 1);
    *chunk = (TestChunk){g_strdup(tag), to_play, rows, g_byte_array_sized_new(1), NULL, 0};
    g_ptr_array_add(chunks, chunk);
    return chunk;
}

TestChunk *test_chunks_find(const GPtrArray *chunks, const char *tag)
{
    for (guint i = 0; i < chunks->len; i++)
        if (g_str_equal(((TestChunk *)chunks->pdata[i])->tag, tag))
            return chunks->pdata[i];
    return NULL;
}

/* Returns where the next chunk starts, or NULL. */
static const uint8_t *unpack_chunk(GPtrArray *chunks, const uint8_t *at, const uint8_t *end)
{
    if (at == end || end - at < 1 + at[0] + CHUNK_HEAD_SIZE)
        return NULL;
    g_autofree char *tag = g_strndup((const char *)at + 1, at[0]);
    at += 1 + at[0];
    TestChunk *chunk = test_chunks_add(chunks, tag, at[0], get_uint32(at + 1));
    uLongf size = get_uint32(at + 5);
    chunk->packed_size = get_uint32(at + 9);
    chunk->packed = at + CHUNK_HEAD_SIZE;
    if (chunk->packed_size > (size_t)(end - chunk->packed) || size > MOST_CHUNK_SIZE)
        return NULL;
    g_byte_array_set_size(chunk->columns, size);
    bool is_whole =
        uncompress(chunk->columns->data, &size, chunk->packed, chunk->packed_size) == Z_OK &&
        size == chunk->columns->len;
    return is_whole ? chunk->packed + chunk->packed_size : NULL;
}

GPtrArray *test_chunks_unpack(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size < HEADER_SIZE)
        return NULL;
    g_autoptr(GPtrArray) chunks = g_ptr_array_new_with_free_func(free_chunk);
    const uint8_t *at = bytes + HEADER_SIZE;
    for (uint32_t left = get_uint32(at - 4); at && left > 0; left--)
        at = unpack_chunk(chunks, at, bytes + size);
    return at ? g_steal_pointer(&chunks) : NULL;
}

/* As a zlib stream of stored blocks, since setting up deflate would be most of a sweep's time. */
static void append_chunk(GByteArray *file, const TestChunk *chunk)
{
    static const uint8_t stream_head[] = {0x78, 0x01};
    const GByteArray *columns = chunk->columns;
    guint blocks = columns->len / UINT16_MAX + 1;
    append_label(file, chunk->tag, chunk->to_play);
    append_uint(file, chunk->rows, 4);
    append_uint(file, columns->len, 4);
    append_uint(file, sizeof stream_head + (size_t)5 * blocks + columns->len + 4, 4);
    g_byte_array_append(file, stream_head, sizeof stream_head);
    for (guint start = 0; blocks-- > 0; start += UINT16_MAX) {
        guint size = MIN(columns->len - start, UINT16_MAX);
        append_uint(file, blocks == 0, 1);
        append_uint(file, size, 2);
        append_uint(file, ~size, 2);
        g_byte_array_append(file, columns->data + start, size);
    }
    append_uint(file, GUINT32_SWAP_LE_BE((uint32_t)adler32(1, columns->data, columns->len)), 4);
}

GBytes *test_chunks_pack(const GPtrArray *chunks)
{
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const uint8_t *)"\x89LDG\r\n\x1a\n", 8);
    append_uint(file, 1, 4);
    append_uint(file, 0, 4);
    append_uint(file, chunks->len, 4);
    for (guint i = 0; i < chunks->len; i++)
        append_chunk(file, chunks->pdata[i]);
    append_uint(file, 0, 4);
    put_uint32(file->data + SIZE_OFFSET, file->len);
    test_mend_checksum(file->data, file->len);
    return g_byte_array_free_to_bytes(file);
}

void test_chunk_add_column(TestChunk *chunk, const char *tag, bool to_play, const void *body,
                           uint32_t size)
{
    append_label(chunk->columns, tag, to_play);
    append_uint(chunk->columns, size, 4);
    g_byte_array_append(chunk->columns, body, size);
}

void test_chunk_add_numbers(TestChunk *chunk, const char *tag, bool to_play, int64_t first,
                            int64_t step)
{
    const uint8_t deltas = 1, plus_one = 2;
    g_autoptr(GByteArray) body = g_byte_array_new();
    append_uint(body, deltas, 1);
    append_uint(body, first - step, 8);
    append_uint(body, step, 8);
    append_uint(body, step != 0, 1);
    for (uint32_t i = 0; step != 0 && i < chunk->rows; i++)
        append_uint(body, plus_one, 1);
    test_chunk_add_column(chunk, tag, to_play, body->data, body->len);
}

void test_mend_checksum(uint8_t *file, size_t size)
{
    put_uint32(file + size - 4, crc32(0, file, size - 4));
}
