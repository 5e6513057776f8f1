/* Blind changes never get past a checksum and zlib, so this changes a file at one of three depths,
 * and mends what lies above: its bytes, an inflated chunk, or the cells of a table. */
#include "chunk_codec.h"
#include "chunk_file.h"

#define GROWTH 64

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static uint32_t pick(GRand *random, size_t count)
{
    return (uint32_t)g_rand_int_range(random, 0, (int32_t)count);
}

static void mutate_chunk(TestChunk *chunk, GRand *random)
{
    if (pick(random, 16) == 0) {
        LLVMFuzzerMutate((uint8_t *)&chunk->rows, sizeof chunk->rows, sizeof chunk->rows);
        return;
    }
    /* Most changes keep the length, since any other upsets the columns that follow. */
    size_t size = chunk->columns->len;
    bool grows = size == 0 || pick(random, 8) == 0;
    size_t room = grows ? size + GROWTH : size;
    g_byte_array_set_size(chunk->columns, room);
    size_t mutated = LLVMFuzzerMutate(chunk->columns->data, size, room);
    g_byte_array_set_size(chunk->columns, grows ? mutated : size);
}

static GBytes *mutate_chunks(GBytes *file, GRand *random)
{
    g_autoptr(GPtrArray) chunks = test_chunks_unpack(file);
    if (!chunks || chunks->len == 0)
        return NULL;
    if (pick(random, 32) == 0)
        g_ptr_array_remove_index(chunks, pick(random, chunks->len));
    else
        mutate_chunk(chunks->pdata[pick(random, chunks->len)], random);
    return test_chunks_pack(chunks);
}

/* Within the column's range, and often at an end of it. */
static int64_t choose_value(const LdgColumn *column, int64_t old, int64_t another, GRand *random)
{
    LdgColumnRange range = ldg_column_range(column);
    int64_t any = (int32_t)g_rand_int(random) / (INT64_C(1) << pick(random, 32));
    int64_t near = (int64_t)((uint64_t)old + (uint64_t)any);
    const int64_t values[] = {range.least, range.most, 0, 1, another, any, near, near};
    int64_t value = values[pick(random, G_N_ELEMENTS(values))];
    return CLAMP(value, range.least, range.most);
}

/* Returns the text that the row now borrows, or NULL. */
static char *mutate_text(const LdgColumn *column, void *row)
{
    const char **cell = ldg_column_text(column, row);
    size_t size = *cell ? strlen(*cell) : 0;
    char *text = g_malloc0(size + GROWTH + 1);
    memcpy(text, *cell ? *cell : "", size);
    text[LLVMFuzzerMutate((uint8_t *)text, size, size + GROWTH)] = '\0';
    *cell = text;
    return text;
}

static char *mutate_cell(LdgSource *source, GRand *random)
{
    LdgTable table;
    do
        table = (LdgTable)pick(random, LDG_TABLE_COUNT);
    while (ldg_source_count(source, table) == 0);
    uint32_t count = ldg_source_count(source, table);
    const LdgSchema *schema = &ldg_schemas[table];
    const LdgColumn *column = &schema->columns[pick(random, schema->column_count)];
    void *row = ldg_source_row(source, table, pick(random, count));
    if (ldg_column_type(column) == LDG_COLUMN_TEXT)
        return mutate_text(column, row);
    if (ldg_column_type(column) == LDG_COLUMN_COUNT)
        return NULL;
    int64_t another = ldg_column_get(column, ldg_source_row(source, table, pick(random, count)));
    int64_t value = choose_value(column, ldg_column_get(column, row), another, random);
    ldg_column_set(column, row, value);
    for (uint32_t i = pick(random, 8) ? 0 : count; i-- > 0;)
        ldg_column_set(column, ldg_source_row(source, table, i), value);
    return NULL;
}

static GBytes *mutate_cells(GBytes *file, GRand *random)
{
    LdgSource source = {0};
    LdgArray bytes = {0};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    if (ldg_source_decode(&source, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                          LDG_USE_PLAY, NULL)) {
        for (uint32_t left = 1 + pick(random, 3); left > 0; left--)
            g_ptr_array_add(texts, mutate_cell(&source, random));
        ldg_source_encode(&source, &bytes, NULL);
    }
    ldg_source_release(&source);
    return bytes.data ? g_bytes_new_take(bytes.data, bytes.count) : NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GBytes) before = g_bytes_new_static(data, size);
    uint32_t depth = pick(random, 16);
    g_autoptr(GBytes) after = depth > 5 ? mutate_cells(before, random) : NULL;
    if (!after && depth > 0)
        after = mutate_chunks(before, random);
    if (after && g_bytes_get_size(after) <= most) {
        memcpy(data, g_bytes_get_data(after, NULL), g_bytes_get_size(after));
        return g_bytes_get_size(after);
    }
    size = LLVMFuzzerMutate(data, size, most);
    if (size >= sizeof(uint32_t))
        test_mend_checksum(data, size);
    return size;
}
