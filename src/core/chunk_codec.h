/* A source as the bytes of a .ldg file, and back. docs/binary-format.md describes them. */
#ifndef LDG_CHUNK_CODEC_H
#define LDG_CHUNK_CODEC_H

#include "schema.h"

#define LDG_FORMAT_VERSION 1

/* For a verified source. The caller releases `file` with the source's allocator. */
bool ldg_source_encode(const LdgSource *source, LdgArray *file, LdgError *error);

/* Fills an empty source and verifies it; the caller releases it either way. To play, it skips all
 * that is for editing. To edit, it skips nothing. What it neither skips nor knows, it refuses. */
bool ldg_source_decode(LdgSource *source, const void *bytes, size_t size, LdgUse purpose,
                       LdgError *error);

/* The size that a file which begins with these bytes says that it has. It is 0 if they already show
 * that the file will be refused. */
size_t ldg_peek_file_size(const void *bytes, size_t size);

#endif
