/* Loading a level that anyone may have made, and saying why one did not load. */
#ifndef LEDGEWORK_LOAD_H
#define LEDGEWORK_LOAD_H

#include "ledgework_level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What loading may use, and what it accepts. Start from ldg_default_load_options(). */
typedef struct {
    /* NULL for realloc() and free(). It is copied, but its context has to outlive the level. */
    const LdgAllocator *allocator;
    /* Bytes: the most that loading holds from the allocator at any moment, with the file's bytes if
     * it reads them, zlib's memory, and both copies of a block that grows. SIZE_MAX for no limit.
     */
    size_t memory_limit;
    /* Whether a picture's path or a file property may lead out of the level's folder. */
    bool allows_outside_paths;
    /* The most work for cutting outlines, laying strips and standing characters, in units of a few
     * nanoseconds. More is LDG_ERROR_LIMIT. UINT64_MAX for no limit. */
    uint64_t work_limit;
} LdgLoadOptions;

/* The C library's memory, at most 512 MiB of it, 2,000,000,000 of work, and no path out of the
 * level's folder. */
LDG_API LdgLoadOptions ldg_default_load_options(void);

/* Loads a .ldg from memory, and keeps no pointer into `bytes`. NULL `options` are the defaults.
 * Returns a level for ldg_level_free(), or NULL with `error` filled in. */
LDG_API LdgLevel *ldg_level_load_with(const void *bytes, size_t size, const LdgLoadOptions *options,
                                      LdgError *error);

/* The same from a file, whose path goes to fopen(). */
LDG_API LdgLevel *ldg_level_load_file_with(const char *path, const LdgLoadOptions *options,
                                           LdgError *error);

/* Bytes: room for any error's sentence, with a name of up to 256 bytes. */
#define LDG_SENTENCE_SIZE 512

/* Writes an error as one English sentence into the `size` bytes of `text`, and returns `text`:
 * "Cannot load keep.ldg: pictures[2].path: the path leads out of the level's folder."
 * `name` is what to call the level, or NULL. What does not fit is cut off at a whole character. */
LDG_API const char *ldg_error_sentence(const LdgError *error, const char *name, char *text,
                                       size_t size);

#ifdef __cplusplus
}
#endif

#endif
