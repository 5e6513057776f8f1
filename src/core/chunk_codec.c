#include "chunk_codec.h"

#include "column_codec.h"
#include "failure.h"
#include "level_limits.h"
#include "paint_work.h"

#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>

/* The high bit, the line endings and the end-of-file mark show a copy that was made as text. */
static const uint8_t magic[] = {0x89, 'L', 'D', 'G', '\r', '\n', 0x1a, '\n'};

#define SIZE_OFFSET (sizeof magic + 4)
#define CHUNK_COUNT_OFFSET (SIZE_OFFSET + 4)
#define CHECKSUM_SIZE 4
#define DEFLATE_LEVEL 4 /* higher ones cost time, and save a fraction of a percent */
#define DEFLATE_MOST_RATIO 1032

/* Millions of rows that are all alike take a few bytes, and gigabytes once loaded. So a file pays
 * for its weight, its rows and the points they stand for, with its size, and is padded if it is
 * light. */
#define FREE_WEIGHT 250000
#define WEIGHT_PER_BYTE 32

static uint64_t least_file_size(uint64_t weight)
{
    return weight > FREE_WEIGHT ? (weight - FREE_WEIGHT - 1) / WEIGHT_PER_BYTE + 1 : 0;
}

static uint64_t count_rows(const LdgSource *source)
{
    uint64_t rows = 0;
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++)
        rows += ldg_source_count(source, table);
    return rows;
}

/* As if each decal gave a triangle for each point in the level, since nothing is projected yet. */
static uint64_t weigh_decals(const LdgSource *source)
{
    const uint64_t most = LDG_MAX_DECAL_WORK / LDG_DECAL_TRIANGLE_WORK;
    uint64_t points = source->extra_points + ldg_source_count(source, LDG_TABLE_POLYGON_POINTS) +
                      ldg_source_count(source, LDG_TABLE_MODEL_POINTS) +
                      ldg_source_count(source, LDG_TABLE_STROKE_POINTS);
    uint64_t weight = points * ldg_source_count(source, LDG_TABLE_DECALS);
    return weight < most ? weight : most;
}

static uint64_t weigh(const LdgSource *source)
{
    return count_rows(source) + source->extra_points + weigh_decals(source) +
           ldg_weigh_coats(source);
}

static void *allocate_for_zlib(void *source, uInt count, uInt size)
{
    return ldg_allocate(((const LdgSource *)source)->allocator, count, size);
}

static void release_for_zlib(void *source, void *block)
{
    ldg_release(((const LdgSource *)source)->allocator, block);
}

static z_stream make_stream(const LdgSource *source)
{
    return (z_stream){
        .zalloc = allocate_for_zlib, .zfree = release_for_zlib, .opaque = (void *)source};
}

static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32(0, bytes, (uInt)size);
}

static bool fail_as_too_large(LdgError *error)
{
    return ldg_fail(error, LDG_ERROR_LIMIT, "",
                    LDG_TEXT("the level is larger than the limit of 512 MiB, or 1 GiB unpacked"));
}

/* ---- Writing ---- */

/* Writes the packed size, then the packed bytes. */
static void write_deflated(LdgByteWriter *file, z_stream *stream, const LdgArray *plain)
{
    ldg_write_uint(file, 0, 4);
    uint32_t start = file->bytes.count;
    deflateReset(stream);
    stream->next_in = plain->data;
    stream->avail_in = plain->count;
    stream->avail_out = (uInt)deflateBound(stream, plain->count);
    stream->next_out = ldg_write_space(file, stream->avail_out);
    if (stream->next_out) {
        file->failed = deflate(stream, Z_FINISH) != Z_STREAM_END;
        file->bytes.count -= stream->avail_out;
        ldg_rewrite_uint32(file, start - 4, file->bytes.count - start);
    }
}

/* Returns its unpacked size. */
static uint32_t write_chunk(LdgByteWriter *file, z_stream *stream, const LdgSource *source,
                            LdgTable table)
{
    LdgByteWriter columns = {.allocator = source->allocator};
    ldg_write_columns(&columns, source, table);
    uint32_t size = columns.bytes.count;
    file->failed = file->failed || columns.failed;
    ldg_write_tag(file, ldg_schemas[table].tag);
    ldg_write_uint(file, ldg_use_in_file(ldg_schemas[table].use), 1);
    ldg_write_uint(file, ldg_source_count(source, table), 4);
    ldg_write_uint(file, size, 4);
    write_deflated(file, stream, &columns.bytes);
    ldg_array_release(&columns.bytes, source->allocator);
    return size;
}

static bool write_file(LdgByteWriter *file, z_stream *stream, const LdgSource *source,
                       LdgError *error)
{
    ldg_write_bytes(file, magic, sizeof magic);
    ldg_write_uint(file, LDG_FORMAT_VERSION, 4);
    ldg_write_uint(file, 0, 4);
    ldg_write_uint(file, 0, 4);
    uint32_t chunk_count = 0;
    uint64_t unpacked = 0;
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++) {
        if (ldg_source_count(source, table) > 0) {
            unpacked += write_chunk(file, stream, source, table);
            chunk_count++;
        }
    }
    uint64_t least = least_file_size(weigh(source));
    while (!file->failed && file->bytes.count + CHECKSUM_SIZE < least)
        ldg_write_uint(file, 0, 1);

    ldg_rewrite_uint32(file, SIZE_OFFSET, file->bytes.count + CHECKSUM_SIZE);
    ldg_rewrite_uint32(file, CHUNK_COUNT_OFFSET, chunk_count);
    ldg_write_uint(file, checksum(file->bytes.data, file->bytes.count), CHECKSUM_SIZE);
    if (file->failed)
        return ldg_fail_for_memory(error);
    return (file->bytes.count <= LDG_MAX_FILE_SIZE && unpacked <= LDG_MAX_UNPACKED_SIZE) ||
           fail_as_too_large(error);
}

bool ldg_source_encode(const LdgSource *source, LdgArray *file, LdgError *error)
{
    LdgByteWriter writer = {.allocator = source->allocator};
    z_stream stream = make_stream(source);
    bool written = deflateInit(&stream, DEFLATE_LEVEL) == Z_OK
                       ? write_file(&writer, &stream, source, error)
                       : ldg_fail_for_memory(error);
    deflateEnd(&stream);
    if (!written)
        ldg_array_release(&writer.bytes, source->allocator);
    *file = writer.bytes;
    return written;
}

/* ---- Reading ---- */

typedef struct {
    char tag[LDG_MAX_TAG_LENGTH + 1];
    uint64_t use;
    uint32_t row_count, size, packed_size;
    const uint8_t *packed; /* NULL for a chunk that the file does not have */
} Chunk;

static bool fail_as_damaged(LdgError *error, const char *place, const char *cause)
{
    return ldg_fail(error, LDG_ERROR_DAMAGED, place, cause);
}

static bool fail_as_malformed(LdgError *error, const char *place)
{
    return fail_as_damaged(error, place, LDG_TEXT("the data is malformed"));
}

static bool fail_for_version(LdgError *error, uint64_t version)
{
    char place[32];
    snprintf(place, sizeof place, "version %lu", (unsigned long)version);
    if (version == 0)
        return fail_as_malformed(error, place);
    return ldg_fail(error, LDG_ERROR_UNSUPPORTED, place,
                    LDG_TEXT("the file is from a newer version of Ledgework"));
}

size_t ldg_peek_file_size(const void *bytes, size_t size)
{
    LdgByteReader reader = {bytes, size, false};
    const uint8_t *start = ldg_read_bytes(&reader, SIZE_OFFSET);
    size_t stated_size = (size_t)ldg_read_uint(&reader, 4);
    bool plausible = start && !memcmp(start, magic, sizeof magic);
    return plausible && stated_size <= LDG_MAX_FILE_SIZE ? stated_size : 0;
}

/* Checks the file as a whole, and narrows `reader` to what lies between its size and checksum. */
static bool open_envelope(LdgByteReader *reader, LdgError *error)
{
    const uint8_t *bytes = reader->at;
    size_t size = reader->left;
    if (size == 0)
        return ldg_fail(error, LDG_ERROR_NOT_A_LEVEL, "", LDG_TEXT("the file is empty"));
    if (memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return ldg_fail(error, LDG_ERROR_NOT_A_LEVEL, "",
                        LDG_TEXT("this is not a Ledgework level in binary form"));

    ldg_read_bytes(reader, sizeof magic);
    uint64_t version = ldg_read_uint(reader, 4);
    if (!reader->failed && version != LDG_FORMAT_VERSION)
        return fail_for_version(error, version);
    uint64_t stated_size = ldg_read_uint(reader, 4);
    if (stated_size > LDG_MAX_FILE_SIZE)
        return fail_as_too_large(error);
    if (reader->failed || reader->left < CHECKSUM_SIZE || size < stated_size)
        return fail_as_damaged(error, "", LDG_TEXT("the file is damaged: it is cut short"));
    if (size > stated_size)
        return fail_as_damaged(error, "", LDG_TEXT("the file is damaged: it goes on past its end"));

    reader->left -= CHECKSUM_SIZE;
    LdgByteReader end = {reader->at + reader->left, CHECKSUM_SIZE, false};
    return ldg_read_uint(&end, CHECKSUM_SIZE) == checksum(bytes, size - CHECKSUM_SIZE) ||
           fail_as_damaged(error, "", LDG_TEXT("the file is damaged: its checksum does not match"));
}

/* Notes the next chunk in `chunks`, by its table, unless it is one to skip. */
static bool list_chunk(LdgByteReader *reader, Chunk *chunks, LdgUse purpose, LdgError *error)
{
    Chunk chunk;
    ldg_read_tag(reader, chunk.tag);
    chunk.use = ldg_read_uint(reader, 1);
    chunk.row_count = (uint32_t)ldg_read_uint(reader, 4);
    chunk.size = (uint32_t)ldg_read_uint(reader, 4);
    chunk.packed_size = (uint32_t)ldg_read_uint(reader, 4);
    chunk.packed = ldg_read_bytes(reader, chunk.packed_size);
    if (reader->failed || chunk.use > LDG_USE_PLAY ||
        chunk.size > (uint64_t)chunk.packed_size * DEFLATE_MOST_RATIO)
        return fail_as_malformed(error, chunk.tag);

    LdgTable table = 0;
    while (table < LDG_TABLE_COUNT && strcmp(ldg_schemas[table].tag, chunk.tag) != 0)
        table++;
    bool is_known = table < LDG_TABLE_COUNT;
    if (ldg_purpose_skips(purpose, chunk.use, is_known ? ldg_schemas[table].use : LDG_USE_EDIT))
        return true;
    if (!is_known)
        return ldg_fail(error, LDG_ERROR_UNSUPPORTED, chunk.tag,
                        LDG_TEXT("this data needs a newer version of Ledgework"));
    if (chunks[table].packed)
        return fail_as_malformed(error, chunk.tag);
    chunks[table] = chunk;
    return ldg_check_row_count(table, chunk.row_count, error);
}

static bool list_chunks(LdgByteReader *reader, Chunk *chunks, LdgUse purpose, LdgError *error)
{
    for (uint64_t left = ldg_read_uint(reader, 4); left > 0; left--)
        if (!list_chunk(reader, chunks, purpose, error))
            return false;
    for (size_t i = 0; i < reader->left; i++)
        if (reader->at[i] != 0)
            return fail_as_malformed(error, "padding");
    return true;
}

static bool check_weight(uint64_t weight, size_t file_size, LdgError *error)
{
    return file_size >= least_file_size(weight) ||
           ldg_fail(error, LDG_ERROR_LIMIT, "",
                    LDG_TEXT("the file claims to hold more than one of its size may"));
}

static bool check_totals(const Chunk *chunks, size_t file_size, LdgError *error)
{
    uint64_t rows = 0, unpacked = 0;
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++) {
        rows += chunks[table].row_count;
        unpacked += chunks[table].size;
    }
    return unpacked <= LDG_MAX_UNPACKED_SIZE ? check_weight(rows, file_size, error)
                                             : fail_as_too_large(error);
}

static bool inflate_chunk(const LdgSource *source, const Chunk *chunk, uint8_t *plain,
                          LdgError *error)
{
    z_stream stream = make_stream(source);
    stream.next_in = chunk->packed;
    stream.avail_in = chunk->packed_size;
    stream.next_out = plain;
    stream.avail_out = chunk->size;
    if (inflateInit(&stream) != Z_OK)
        return ldg_fail_for_memory(error);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return ldg_fail_for_memory(error);
    return (status == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0) ||
           fail_as_malformed(error, chunk->tag);
}

static bool read_chunk(LdgSource *source, LdgTable table, const Chunk *chunk, LdgUse purpose,
                       uint64_t *seen, LdgError *error)
{
    uint8_t *plain = ldg_resize(source->allocator, NULL, chunk->size + 1, 1);
    source->chunks[table] = plain;
    if (!plain)
        return ldg_fail_for_memory(error);
    if (!inflate_chunk(source, chunk, plain, error))
        return false;
    if (!ldg_array_reserve(&source->tables[table], source->allocator, chunk->row_count,
                           ldg_schemas[table].row_size) ||
        !ldg_source_add(source, table, NULL, chunk->row_count))
        return ldg_fail_for_memory(error);
    LdgByteReader columns = {plain, chunk->size, false};
    return ldg_read_columns(&columns, source, table, purpose, seen, error);
}

bool ldg_source_decode(LdgSource *source, const void *bytes, size_t size, LdgUse purpose,
                       LdgError *error)
{
    LdgByteReader reader = {bytes, size, false};
    Chunk chunks[LDG_TABLE_COUNT] = {0};
    uint64_t seen[LDG_TABLE_COUNT] = {0};
    if (!open_envelope(&reader, error) || !list_chunks(&reader, chunks, purpose, error) ||
        !check_totals(chunks, size, error))
        return false;
    for (LdgTable table = 0; table < LDG_TABLE_COUNT; table++)
        if (chunks[table].packed &&
            !read_chunk(source, table, &chunks[table], purpose, &seen[table], error))
            return false;
    return ldg_source_verify_decoded(source, seen, error) &&
           check_weight(weigh(source), size, error);
}
