#include "byte_stream.h"

#include <string.h>

const uint8_t *ldg_read_bytes(LdgByteReader *reader, size_t size)
{
    reader->failed = reader->failed || size > reader->left;
    if (reader->failed)
        return NULL;
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

uint64_t ldg_read_uint(LdgByteReader *reader, size_t size)
{
    const uint8_t *bytes = ldg_read_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

void ldg_read_tag(LdgByteReader *reader, char tag[LDG_MAX_TAG_LENGTH + 1])
{
    size_t length = (size_t)ldg_read_uint(reader, 1);
    const uint8_t *bytes = ldg_read_bytes(reader, length);
    memset(tag, 0, LDG_MAX_TAG_LENGTH + 1);
    if (bytes && length <= LDG_MAX_TAG_LENGTH)
        memcpy(tag, bytes, length);
    if (length == 0 || strspn(tag, "abcdefghijklmnopqrstuvwxyz0123456789_") != length) {
        reader->failed = true;
        tag[0] = '\0';
    }
}

uint8_t *ldg_write_space(LdgByteWriter *writer, size_t size)
{
    if (writer->failed)
        return NULL;
    uint8_t *space = ldg_array_extend(&writer->bytes, writer->allocator, size, 1);
    writer->failed = !space;
    return space;
}

void ldg_write_bytes(LdgByteWriter *writer, const void *bytes, size_t size)
{
    uint8_t *space = ldg_write_space(writer, size);
    if (space)
        memcpy(space, bytes, size);
}

static void store(uint8_t *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void ldg_write_uint(LdgByteWriter *writer, uint64_t value, size_t size)
{
    uint8_t *space = ldg_write_space(writer, size);
    if (space)
        store(space, value, size);
}

void ldg_write_tag(LdgByteWriter *writer, const char *tag)
{
    ldg_write_uint(writer, strlen(tag), 1);
    ldg_write_bytes(writer, tag, strlen(tag));
}

void ldg_rewrite_uint32(LdgByteWriter *writer, size_t offset, uint32_t value)
{
    if (!writer->failed)
        store((uint8_t *)writer->bytes.data + offset, value, 4);
}
