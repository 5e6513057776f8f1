/* Loading a level, from memory or from a file. */
#include "chunk_codec.h"
#include "failure.h"
#include "footprints.h"
#include "level_build.h"

#include <stdio.h>

#define READ_SIZE 65536

LdgLevel *ldg_level_load(const void *bytes, size_t size, const LdgAllocator *allocator,
                         LdgError *error)
{
    LdgSource source = {.allocator = allocator};
    LdgLevel *level = NULL;
    if (ldg_source_decode(&source, bytes, size, LDG_USE_PLAY, error)) {
        LdgWorld *world = ldg_world_build(&source);
        level = world ? ldg_level_build(&source, world) : NULL;
        if (level && !ldg_level_add_footprints(level)) {
            ldg_level_free(level);
            level = NULL;
        }
        if (!level)
            ldg_fail_for_memory(error);
    }
    ldg_source_release(&source);
    return level;
}

/* Reads no further than the file's head says that it goes, but for enough to see that it does not
 * end there. So a huge file of another kind is refused at once, and a pipe needs no seeking. */
static bool read_file(FILE *file, LdgArray *bytes, const LdgAllocator *allocator, LdgError *error)
{
    do {
        uint8_t *space = ldg_array_extend(bytes, allocator, READ_SIZE, 1);
        if (!space)
            return ldg_fail_for_memory(error);
        bytes->count -= READ_SIZE - (uint32_t)fread(space, 1, READ_SIZE, file);
        if (ferror(file))
            return ldg_fail(error, LDG_ERROR_READ, "", LDG_TEXT("the file cannot be read"));
    } while (!feof(file) && bytes->count <= ldg_peek_file_size(bytes->data, bytes->count));
    return true;
}

LdgLevel *ldg_level_load_file(const char *path, const LdgAllocator *allocator, LdgError *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        ldg_fail(error, LDG_ERROR_READ, "", LDG_TEXT("the file cannot be opened"));
        return NULL;
    }
    LdgArray bytes = {0};
    bool complete = read_file(file, &bytes, allocator, error);
    fclose(file);
    LdgLevel *level = complete ? ldg_level_load(bytes.data, bytes.count, allocator, error) : NULL;
    ldg_array_release(&bytes, allocator);
    return level;
}
