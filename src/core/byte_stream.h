/* Little-endian bytes, read and written. Both ends remember a failure, so that a run of calls needs
 * one check. */
#ifndef LDG_BYTE_STREAM_H
#define LDG_BYTE_STREAM_H

#include "array.h"

#define LDG_MAX_TAG_LENGTH 31

typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed; /* it met the end or a malformed tag; all that it gives since is zeros */
} LdgByteReader;

/* NULL if fewer are left. */
const uint8_t *ldg_read_bytes(LdgByteReader *reader, size_t size);
uint64_t ldg_read_uint(LdgByteReader *reader, size_t size);
/* A length, then lower-case letters, digits and underscores. */
void ldg_read_tag(LdgByteReader *reader, char tag[LDG_MAX_TAG_LENGTH + 1]);

/* Start from all zeros but for the allocator. */
typedef struct {
    const LdgAllocator *allocator;
    LdgArray bytes;
    bool failed; /* for memory */
} LdgByteWriter;

/* Adds unset bytes, which last until the next write. NULL for memory. */
uint8_t *ldg_write_space(LdgByteWriter *writer, size_t size);
void ldg_write_bytes(LdgByteWriter *writer, const void *bytes, size_t size);
void ldg_write_uint(LdgByteWriter *writer, uint64_t value, size_t size);
void ldg_write_tag(LdgByteWriter *writer, const char *tag);
/* Replaces four bytes that were written earlier. */
void ldg_rewrite_uint32(LdgByteWriter *writer, size_t offset, uint32_t value);

#endif
