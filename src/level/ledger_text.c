/* Entries are stored as columns of 32-bit numbers, lowest bytes first. Ids and places are taken
 * from those before them, so that a row of tiles is all repeats. */
#include "ledger_entries.h"

#include "level_limits.h"

#include <zlib.h>

enum {
    LOW_ID,
    HIGH_ID,
    Y,
    FIRST_DIGEST,
    COLUMN_COUNT = FIRST_DIGEST + LDG_ASPECT_COUNT
};

#define DELTA_COLUMNS (FIRST_DIGEST + LDG_ASPECT_PLACE + 1)
#define ENTRY_SIZE ((size_t)4 * COLUMN_COUNT)
#define COUNT_SIZE 4
#define MOST_ENTRIES (2 * (LDG_MAX_ITEMS + LDG_MAX_MODELS + LDG_MAX_LAYERS))
#define DEFLATE_LEVEL 4
#define DEFLATE_MOST_RATIO 1032

static uint32_t get_cell(const LdgEntry *entry, int column)
{
    if (column >= FIRST_DIGEST)
        return entry->digests[column - FIRST_DIGEST];
    return column == Y ? entry->y : (uint32_t)(entry->id >> 32 * column);
}

/* In an entry that starts from zeros. */
static void set_cell(LdgEntry *entry, int column, uint32_t value)
{
    if (column >= FIRST_DIGEST)
        entry->digests[column - FIRST_DIGEST] = value;
    else if (column == Y)
        entry->y = value;
    else
        entry->id |= (LdgId)value << 32 * column;
}

static void put_number(uint8_t *bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint32_t get_number(const uint8_t *bytes)
{
    return (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (uint32_t)bytes[3] << 24;
}

char *ldg_entries_print(const GArray *entries)
{
    size_t size = entries->len * ENTRY_SIZE;
    g_autofree uint8_t *plain = g_malloc(size + 1);
    uint8_t *at = plain;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        for (uint32_t i = 0, last = 0; i < entries->len; i++, at += 4) {
            uint32_t value = get_cell(&g_array_index(entries, LdgEntry, i), column);
            put_number(at, value - last);
            last = column < DELTA_COLUMNS ? value : 0;
        }
    }
    uLongf packed_size = compressBound(size);
    g_autofree uint8_t *packed = g_malloc(COUNT_SIZE + packed_size);
    put_number(packed, entries->len);
    if (compress2(packed + COUNT_SIZE, &packed_size, plain, size, DEFLATE_LEVEL) != Z_OK)
        g_error("no memory to deflate a ledger");
    return g_base64_encode(packed, COUNT_SIZE + packed_size);
}

static GArray *read_columns(const uint8_t *at, uint32_t count)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, TRUE, sizeof(LdgEntry));
    g_array_set_size(entries, count);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        for (uint32_t i = 0, value = 0; i < count; i++, at += 4) {
            value = get_number(at) + (column < DELTA_COLUMNS ? value : 0);
            set_cell(&g_array_index(entries, LdgEntry, i), column, value);
        }
    }
    for (uint32_t i = 1; i < count; i++)
        if (g_array_index(entries, LdgEntry, i - 1).id >= g_array_index(entries, LdgEntry, i).id)
            return NULL;
    return g_steal_pointer(&entries);
}

GArray *ldg_entries_parse(const char *text)
{
    size_t size = 0;
    g_autofree uint8_t *packed = g_base64_decode(text, &size);
    uint32_t count = size >= COUNT_SIZE ? get_number(packed) : UINT32_MAX;
    if (count > MOST_ENTRIES || count * ENTRY_SIZE > size * DEFLATE_MOST_RATIO)
        return NULL;
    uLongf plain_size = count * ENTRY_SIZE;
    g_autofree uint8_t *plain = g_malloc(plain_size + 1);
    bool is_whole = uncompress(plain, &plain_size, packed + COUNT_SIZE, size - COUNT_SIZE) == Z_OK;
    return is_whole && plain_size == count * ENTRY_SIZE ? read_columns(plain, count) : NULL;
}
