/* A .ldg file taken apart, so that a test can change anything and still get past the checksum. It
 * shares no code with the codec. */
#ifndef LDG_TEST_CHUNK_FILE_H
#define LDG_TEST_CHUNK_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *tag;
    bool to_play;
    uint32_t rows;
    GByteArray *columns;   /* inflated */
    const uint8_t *packed; /* of one that was unpacked: where it lies in its file */
    uint32_t packed_size;
} TestChunk;

/* Gives a TestChunk for each chunk of a file, or NULL if it cannot take it apart. */
GPtrArray *test_chunks_unpack(GBytes *file);
GBytes *test_chunks_pack(const GPtrArray *chunks);

TestChunk *test_chunks_add(GPtrArray *chunks, const char *tag, bool to_play, uint32_t rows);
/* NULL if there is none. */
TestChunk *test_chunks_find(const GPtrArray *chunks, const char *tag);

void test_chunk_add_column(TestChunk *chunk, const char *tag, bool to_play, const void *body,
                           uint32_t size);
/* Adds a column in which row n has `first + n * step`. */
void test_chunk_add_numbers(TestChunk *chunk, const char *tag, bool to_play, int64_t first,
                            int64_t step);

/* Makes a file's last four bytes the checksum of the others. */
void test_mend_checksum(uint8_t *file, size_t size);

#endif
