#include "column_codec.h"

#include "failure.h"

#define BLOCK 128 /* numbers that are read at a time */

/* The first byte of a column. */
enum {
    CODING_OFFSETS, /* a value is base + step * n */
    CODING_DELTAS,  /* a value is the one before + step * n, where n is signed by zigzag */
    CODING_TEXT,
};

typedef struct {
    LdgTable table;
    const LdgColumn *column;
    char *rows;
    size_t row_size;
    uint32_t count;
} Cells;

static Cells cells_of(const LdgSource *source, LdgTable table, const LdgColumn *column)
{
    return (Cells){table, column, source->tables[table].data, ldg_schemas[table].row_size,
                   ldg_source_count(source, table)};
}

static void *row_at(const Cells *cells, uint32_t index)
{
    return cells->rows + index * cells->row_size;
}

/* Arithmetic on values wraps around at 64 bits, as ids need. */
static uint64_t zigzag(uint64_t delta)
{
    return delta << 1 ^ (0 - (delta >> 63));
}

static uint64_t unzigzag(uint64_t number)
{
    return number >> 1 ^ (0 - (number & 1));
}

/* ---- Writing ---- */

static const char *text_at(const Cells *cells, uint32_t index)
{
    const char *text = *ldg_column_text(cells->column, row_at(cells, index));
    return text ? text : "";
}

static bool is_block_default(const Cells *cells, uint32_t first)
{
    const LdgColumn column = *cells->column;
    int64_t initial =
        ldg_column_type(&column) == LDG_COLUMN_TEXT ? 0 : ldg_column_range(&column).initial;
    for (uint32_t i = first; i < cells->count && i < first + BLOCK; i++)
        if (ldg_column_type(&column) == LDG_COLUMN_TEXT
                ? *text_at(cells, i) != '\0'
                : ldg_column_get(&column, row_at(cells, i)) != initial)
            return false;
    return true;
}

/* Bit n says that column n has more than defaults. A few rows at a time stay in the cache. */
static uint64_t find_used_columns(const LdgSource *source, LdgTable table)
{
    const LdgSchema *schema = &ldg_schemas[table];
    Cells cells = cells_of(source, table, NULL);
    uint64_t used = 0;
    for (uint32_t first = 0; first < cells.count; first += BLOCK) {
        for (size_t i = 0; i < schema->column_count; i++) {
            cells.column = &schema->columns[i];
            if (!(used >> i & 1) && !is_block_default(&cells, first))
                used |= UINT64_C(1) << i;
        }
    }
    return used;
}

static void write_texts(LdgByteWriter *writer, const Cells *cells)
{
    ldg_write_uint(writer, CODING_TEXT, 1);
    for (uint32_t i = 0; i < cells->count; i++) {
        const char *text = text_at(cells, i);
        ldg_write_bytes(writer, text, strlen(text) + 1);
    }
}

/* Returns the least value, and gives each as its distance from that. */
static uint64_t gather(const Cells *cells, uint64_t *numbers)
{
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < cells->count; i++) {
        int64_t value = ldg_column_get(cells->column, row_at(cells, i));
        least = value < least ? value : least;
        numbers[i] = (uint64_t)value;
    }
    for (uint32_t i = 0; i < cells->count; i++)
        numbers[i] -= (uint64_t)least;
    return (uint64_t)least;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Divides the numbers by their greatest common divisor, and returns it. Deflate cannot see that
 * all places are whole pixels, which is ten bits of each. */
static uint64_t factor_out(uint64_t *numbers, uint32_t count)
{
    uint64_t step = 0;
    for (uint32_t i = 0; i < count && step != 1; i++)
        step = common_divisor(numbers[i], step);
    for (uint32_t i = 0; step > 1 && i < count; i++)
        numbers[i] /= step;
    return step;
}

static unsigned count_bytes(uint64_t number)
{
    unsigned count = 0;
    for (; number; number >>= 8)
        count++;
    return count;
}

/* Judges by how many bytes change from row to row, since deflate thrives on runs. Deltas of values
 * in no order cost a bit each, so they must win clearly. */
static bool prefers_deltas(const uint64_t *numbers, uint32_t count)
{
    uint64_t offset_changes = 0, delta_changes = 0, last_delta = 0;
    for (uint32_t i = 1; i < count; i++) {
        uint64_t delta = zigzag(numbers[i] - numbers[i - 1]);
        offset_changes += count_bytes(numbers[i] ^ numbers[i - 1]);
        delta_changes += count_bytes(delta ^ last_delta);
        last_delta = delta;
    }
    return delta_changes < offset_changes - offset_changes / 8;
}

/* The numbers' lowest bytes, then their second bytes, and so on while any is not 0. */
static void write_planes(LdgByteWriter *writer, const uint64_t *numbers, uint32_t count)
{
    uint64_t all_bits = 0;
    for (uint32_t i = 0; i < count; i++)
        all_bits |= numbers[i];
    unsigned width = count_bytes(all_bits);
    ldg_write_uint(writer, width, 1);
    for (unsigned byte = 0; byte < width; byte++) {
        uint8_t *plane = ldg_write_space(writer, count);
        for (uint32_t i = 0; plane && i < count; i++)
            plane[i] = (uint8_t)(numbers[i] >> 8 * byte);
    }
}

/* `numbers` is scratch, with room for the column. */
static void write_numbers(LdgByteWriter *writer, const Cells *cells, uint64_t *numbers)
{
    uint64_t base = gather(cells, numbers), step = factor_out(numbers, cells->count);
    bool deltas = prefers_deltas(numbers, cells->count);
    if (deltas) {
        base += step * numbers[0];
        for (uint32_t i = cells->count - 1; i > 0; i--)
            numbers[i] = zigzag(numbers[i] - numbers[i - 1]);
        numbers[0] = 0;
    }
    ldg_write_uint(writer, deltas ? CODING_DELTAS : CODING_OFFSETS, 1);
    ldg_write_uint(writer, base, 8);
    ldg_write_uint(writer, step, 8);
    write_planes(writer, numbers, cells->count);
}

static void write_column(LdgByteWriter *writer, const Cells *cells, uint64_t *scratch)
{
    ldg_write_tag(writer, ldg_column_tag(cells->column));
    ldg_write_uint(writer, ldg_use_in_file(cells->column->use), 1);
    ldg_write_uint(writer, 0, 4);
    uint32_t start = writer->bytes.count;
    if (ldg_column_type(cells->column) == LDG_COLUMN_TEXT)
        write_texts(writer, cells);
    else
        write_numbers(writer, cells, scratch);
    ldg_rewrite_uint32(writer, start - 4, writer->bytes.count - start);
}

void ldg_write_columns(LdgByteWriter *writer, const LdgSource *source, LdgTable table)
{
    const LdgSchema *schema = &ldg_schemas[table];
    uint64_t *scratch =
        ldg_allocate(writer->allocator, ldg_source_count(source, table), sizeof *scratch);
    uint64_t used = find_used_columns(source, table);
    writer->failed = writer->failed || !scratch;
    for (size_t i = 0; scratch && i < schema->column_count; i++) {
        Cells cells = cells_of(source, table, &schema->columns[i]);
        if (used >> i & 1)
            write_column(writer, &cells, scratch);
    }
    ldg_release(writer->allocator, scratch);
}

/* ---- Reading ---- */

static bool fail_as_malformed(LdgError *error, LdgTable table, const char *tag)
{
    return ldg_fail_in_table(error, LDG_ERROR_DAMAGED, table, LDG_NO_INDEX, tag,
                             LDG_TEXT("the data is malformed"));
}

static bool fail_as_unknown(LdgError *error, LdgTable table, const char *tag)
{
    return ldg_fail_in_table(error, LDG_ERROR_UNSUPPORTED, table, LDG_NO_INDEX, tag,
                             LDG_TEXT("this data needs a newer version of Ledgework"));
}

static bool read_texts(LdgByteReader *reader, const Cells *cells, LdgError *error)
{
    for (uint32_t i = 0; i < cells->count; i++) {
        const uint8_t *end = memchr(reader->at, 0, reader->left);
        if (!end)
            return fail_as_malformed(error, cells->table, ldg_column_tag(cells->column));
        const char *text = (const char *)ldg_read_bytes(reader, (size_t)(end - reader->at) + 1);
        *ldg_column_text(cells->column, row_at(cells, i)) = *text ? text : NULL;
    }
    return reader->left == 0 ||
           fail_as_malformed(error, cells->table, ldg_column_tag(cells->column));
}

static int64_t to_signed(uint64_t value)
{
    return value <= INT64_MAX ? (int64_t)value : -(int64_t)~value - 1;
}

/* A column of numbers, as far as it has been read. */
typedef struct {
    const uint8_t *planes; /* NULL for a column that the file lacks, and for text */
    uint64_t base, step;
    uint64_t sum; /* of the deltas so far */
    uint8_t width;
    bool are_deltas;
} Numbers;

/* Always a whole block, so that the compiler may take many bytes at a time. */
static void join_planes(const Numbers *numbers, size_t stride, uint32_t first, uint32_t count,
                        uint64_t values[BLOCK])
{
    uint8_t bytes[4][BLOCK];
    memset(values, 0, BLOCK * sizeof *values);
    for (size_t low = numbers->width > 4 ? 4 : 0; low < numbers->width; low -= 4) {
        memset(bytes, 0, sizeof bytes);
        for (size_t plane = low; plane < low + 4 && plane < numbers->width; plane++)
            memcpy(bytes[plane - low], numbers->planes + plane * stride + first, count);
        for (uint32_t i = 0; i < BLOCK; i++)
            values[i] = values[i] << 32 | (uint32_t)(bytes[0][i] | bytes[1][i] << 8) |
                        (uint32_t)(bytes[2][i] | bytes[3][i] << 8) << 16;
    }
}

static bool read_block(Numbers *numbers, const Cells *cells, uint32_t first, uint32_t count,
                       LdgError *error)
{
    const LdgColumn column = *cells->column;
    const LdgColumnRange range = ldg_column_range(&column);
    const uint64_t least = (uint64_t)range.least, span = (uint64_t)range.most - least;
    uint64_t values[BLOCK], base = numbers->base, step = numbers->step, sum = numbers->sum;
    join_planes(numbers, cells->count, first, count, values);
    for (uint32_t i = 0; numbers->are_deltas && i < count; i++)
        values[i] = sum += unzigzag(values[i]);
    numbers->sum = sum;
    char *row = row_at(cells, first);
    for (uint32_t i = 0, row_size = (uint32_t)cells->row_size; i < count; i++, row += row_size) {
        uint64_t value = base + step * values[i];
        if (value - least > span)
            return ldg_fail_for_range(error, cells->table, first + i, cells->column);
        ldg_column_set(&column, row, to_signed(value));
    }
    return true;
}

static bool open_numbers(LdgByteReader *reader, const Cells *cells, Numbers *numbers,
                         LdgError *error)
{
    numbers->base = ldg_read_uint(reader, 8);
    numbers->step = ldg_read_uint(reader, 8);
    numbers->width = (uint8_t)ldg_read_uint(reader, 1);
    numbers->planes = reader->at;
    return (!reader->failed && numbers->width <= 8 &&
            reader->left == (size_t)numbers->width * cells->count) ||
           fail_as_malformed(error, cells->table, ldg_column_tag(cells->column));
}

/* Reads text at once, and leaves numbers for later. */
static bool open_cells(LdgByteReader *reader, const Cells *cells, Numbers *numbers, LdgError *error)
{
    uint64_t coding = ldg_read_uint(reader, 1);
    if (coding > CODING_TEXT)
        return fail_as_unknown(error, cells->table, ldg_column_tag(cells->column));
    if ((coding == CODING_TEXT) != (ldg_column_type(cells->column) == LDG_COLUMN_TEXT))
        return fail_as_malformed(error, cells->table, ldg_column_tag(cells->column));
    numbers->are_deltas = coding == CODING_DELTAS;
    return coding == CODING_TEXT ? read_texts(reader, cells, error)
                                 : open_numbers(reader, cells, numbers, error);
}

/* Bit n of `seen` says that the table's column n has been read. */
static bool open_column(LdgByteReader *reader, LdgSource *source, LdgTable table, LdgUse purpose,
                        Numbers *numbers, uint64_t *seen, LdgError *error)
{
    char tag[LDG_MAX_TAG_LENGTH + 1];
    ldg_read_tag(reader, tag);
    uint64_t use = ldg_read_uint(reader, 1);
    size_t size = (size_t)ldg_read_uint(reader, 4);
    LdgByteReader body = {ldg_read_bytes(reader, size), size, false};
    if (reader->failed || use > LDG_USE_PLAY)
        return fail_as_malformed(error, table, tag);

    const LdgSchema *schema = &ldg_schemas[table];
    size_t index = 0;
    while (index < schema->column_count &&
           strcmp(ldg_column_tag(&schema->columns[index]), tag) != 0)
        index++;
    bool is_known = index < schema->column_count;
    if (ldg_purpose_skips(purpose, use,
                          is_known ? (LdgUse)schema->columns[index].use : LDG_USE_EDIT))
        return true;
    if (!is_known)
        return fail_as_unknown(error, table, tag);
    if (*seen >> index & 1)
        return fail_as_malformed(error, table, tag);
    *seen |= UINT64_C(1) << index;
    Cells cells = cells_of(source, table, &schema->columns[index]);
    return open_cells(&body, &cells, &numbers[index], error);
}

bool ldg_read_columns(LdgByteReader *reader, LdgSource *source, LdgTable table, LdgUse purpose,
                      uint64_t *seen, LdgError *error)
{
    const LdgSchema *schema = &ldg_schemas[table];
    Numbers numbers[LDG_MAX_COLUMNS] = {{0}};
    while (reader->left > 0)
        if (!open_column(reader, source, table, purpose, numbers, seen, error))
            return false;
    for (size_t i = 0; i < schema->column_count; i++)
        if (!(*seen >> i & 1))
            numbers[i].base = (uint64_t)ldg_column_range(&schema->columns[i]).initial;

    /* All columns of a few rows at a time, while those are in the processor's cache. */
    Cells cells = cells_of(source, table, NULL);
    for (uint32_t first = 0; first < cells.count; first += BLOCK) {
        uint32_t count = cells.count - first < BLOCK ? cells.count - first : BLOCK;
        for (size_t i = 0; i < schema->column_count; i++) {
            cells.column = &schema->columns[i];
            if ((numbers[i].planes || numbers[i].base) &&
                !read_block(&numbers[i], &cells, first, count, error))
                return false;
        }
    }
    return true;
}
