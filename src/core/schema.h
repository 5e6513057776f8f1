/* The columns of a source's tables, described once for the encoder, the decoder and the checks. */
#ifndef LDG_SCHEMA_H
#define LDG_SCHEMA_H

#include "source.h"

#include <string.h>

/* What a chunk or a column is needed for. The first two are the numbers in files. */
typedef enum {
    LDG_USE_EDIT,
    LDG_USE_PLAY,
    LDG_USE_SHOW, /* a game takes it, but can do without. So a file marks it as for editing, and a
                     game from before its time skips it */
} LdgUse;

static inline LdgUse ldg_use_in_file(LdgUse use)
{
    return use == LDG_USE_SHOW ? LDG_USE_EDIT : use;
}

typedef enum {
    LDG_COLUMN_NUMBER,
    LDG_COLUMN_ID,     /* any 64 bits */
    LDG_COLUMN_CHOICE, /* a number from a list that later versions may lengthen */
    LDG_COLUMN_INDEX,  /* a row of another table */
    LDG_COLUMN_COUNT,  /* how many rows of another table are this row's */
    LDG_COLUMN_TEXT,   /* a string of at most `most` bytes, or NULL */
} LdgColumnType;

/* Every game carries hundreds of these, so they are packed, and hold no pointer to relocate. */
typedef struct {
    char tag[18];    /* with its NUL; see ldg_column_tag() */
    uint16_t offset; /* of its field in a row, which is signed if its range is */
    uint8_t width;   /* that field has 2 to the power of this many bytes */
    uint8_t use;     /* an LdgUse */
    uint8_t range;   /* in ldg_column_ranges */
    uint8_t other;   /* the LdgTable of an index or a count */
} LdgColumn;

typedef struct {
    int32_t least;
    uint32_t most;
    uint32_t lift; /* of the default above the least */
    uint8_t type;  /* an LdgColumnType */
} LdgRangeRow;

extern const LdgRangeRow ldg_column_ranges[];

static inline LdgColumnType ldg_column_type(const LdgColumn *column)
{
    return (LdgColumnType)ldg_column_ranges[column->range].type;
}

typedef struct {
    int64_t least, most, initial;
} LdgColumnRange;

static inline LdgColumnRange ldg_column_range(const LdgColumn *column)
{
    const LdgRangeRow *row = &ldg_column_ranges[column->range];
    if (row->type == LDG_COLUMN_ID)
        return (LdgColumnRange){INT64_MIN, INT64_MAX, 0};
    return (LdgColumnRange){row->least, row->most, (int64_t)row->least + row->lift};
}

/* Of an index or a count. */
static inline LdgTable ldg_column_other(const LdgColumn *column)
{
    return (LdgTable)column->other;
}

#define LDG_MAX_COLUMNS 64

typedef struct {
    char tag[22];         /* with its NUL */
    uint8_t use;          /* an LdgUse */
    uint8_t column_count; /* at most LDG_MAX_COLUMNS */
    uint32_t most_rows;
    uint32_t row_size;
    const LdgColumn *columns;
} LdgSchema;

extern const LdgSchema ldg_schemas[LDG_TABLE_COUNT];

/* A count that has none of its own goes by that of its table, which may be longer. */
const char *ldg_column_tag(const LdgColumn *column);

/* These go through memcpy(), since a field may be an enum of any size. An id wraps around. */
static inline int64_t ldg_column_get(const LdgColumn *column, const void *row)
{
    const char *field = (const char *)row + column->offset;
    bool is_signed = ldg_column_ranges[column->range].least < 0;
    union {
        uint8_t u8;
        int8_t i8;
        uint16_t u16;
        int16_t i16;
        uint32_t u32;
        int32_t i32;
        int64_t i64;
    } value;
    switch (1 << column->width) {
    case 1:
        memcpy(&value, field, 1);
        return is_signed ? (int64_t)value.i8 : value.u8;
    case 2:
        memcpy(&value, field, 2);
        return is_signed ? (int64_t)value.i16 : value.u16;
    case 4:
        memcpy(&value, field, 4);
        return is_signed ? (int64_t)value.i32 : value.u32;
    default:
        memcpy(&value, field, 8);
        return value.i64;
    }
}

static inline void ldg_column_set(const LdgColumn *column, void *row, int64_t value)
{
    char *field = (char *)row + column->offset;
    switch (1 << column->width) {
    case 1:
        memcpy(field, &(uint8_t){(uint8_t)value}, 1);
        break;
    case 2:
        memcpy(field, &(uint16_t){(uint16_t)value}, 2);
        break;
    case 4:
        memcpy(field, &(uint32_t){(uint32_t)value}, 4);
        break;
    default:
        memcpy(field, &value, 8);
    }
}

static inline const char **ldg_column_text(const LdgColumn *column, void *row)
{
    return (const char **)(void *)((char *)row + column->offset);
}

/* Fails at "table[row].field". The row may be LDG_NO_INDEX, and the field "". */
bool ldg_fail_in_table(LdgError *error, LdgErrorKind kind, LdgTable table, uint32_t row,
                       const char *field, const char *cause);

/* Fails for a number that lies outside its column's range. */
bool ldg_fail_for_range(LdgError *error, LdgTable table, uint32_t row, const LdgColumn *column);

/* Fails if a table may not have so many rows. */
bool ldg_check_row_count(LdgTable table, uint32_t count, LdgError *error);

#endif
