/* Loading a level, from memory or from a file. */
#include "ledgework_load.h"

#include "chunk_codec.h"
#include "confined_path.h"
#include "failure.h"
#include "footprints.h"
#include "level_build.h"
#include "meter.h"

#include <stdio.h>

#define READ_SIZE 65536
#define DEFAULT_MEMORY_LIMIT ((size_t)512 << 20)
#define DEFAULT_WORK_LIMIT 2000000000

/* Bytes in memory, or else an open file. */
typedef struct {
    const void *bytes;
    size_t size;
    FILE *file;
} Input;

LdgLoadOptions ldg_default_load_options(void)
{
    return (LdgLoadOptions){.memory_limit = DEFAULT_MEMORY_LIMIT, .work_limit = DEFAULT_WORK_LIMIT};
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

static bool decode(LdgSource *source, Input input, LdgError *error)
{
    if (!input.file)
        return ldg_source_decode(source, input.bytes, input.bytes ? input.size : 0, LDG_USE_PLAY,
                                 error);
    LdgArray bytes = {0};
    bool decoded = read_file(input.file, &bytes, source->allocator, error) &&
                   ldg_source_decode(source, bytes.data, bytes.count, LDG_USE_PLAY, error);
    ldg_array_release(&bytes, source->allocator);
    return decoded;
}

static bool check_paths(const LdgSource *source, LdgError *error)
{
    const LdgPictureRow *pictures = source->tables[LDG_TABLE_PICTURES].data;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_PICTURES); i++)
        if (pictures[i].path && !ldg_path_is_confined(pictures[i].path))
            return ldg_fail_in_table(error, LDG_ERROR_PATH, LDG_TABLE_PICTURES, i, "path",
                                     LDG_TEXT("the path leads out of the level's folder"));
    return true;
}

static bool check_files(const LdgLevel *level, LdgError *error)
{
    return !ldg_store_find_stray_file(&level->catalog.store) ||
           ldg_fail(error, LDG_ERROR_PATH, "properties",
                    LDG_TEXT("a file's path leads out of the level's folder"));
}

static LdgLevel *build(const LdgSource *source, uint64_t work_limit, LdgError *error)
{
    int64_t work =
        (int64_t)(work_limit < INT64_MAX ? work_limit : INT64_MAX) - (int64_t)source->cutting_work;
    LdgLevel *level = work >= 0 ? ldg_level_build_whole(source, &work) : NULL;
    if (level && ldg_level_add_footprints(level))
        return level;
    ldg_level_free(level);
    if (work < 0)
        ldg_fail(error, LDG_ERROR_LIMIT, "",
                 LDG_TEXT("the level takes more work to load than the game allows it"));
    else
        ldg_fail_for_memory(error);
    return NULL;
}

static LdgLevel *load(Input input, const LdgLoadOptions *options, LdgError *error)
{
    LdgSource source = {.allocator = options->allocator};
    bool confines = !options->allows_outside_paths;
    bool sound = decode(&source, input, error) && (!confines || check_paths(&source, error));
    LdgLevel *level = sound ? build(&source, options->work_limit, error) : NULL;
    ldg_source_release(&source);
    if (!level || !confines || check_files(level, error))
        return level;
    ldg_level_free(level);
    return NULL;
}

static LdgLevel *load_within_limit(Input input, const LdgLoadOptions *given, LdgError *error)
{
    LdgLoadOptions options = given ? *given : ldg_default_load_options();
    if (options.memory_limit == SIZE_MAX)
        return load(input, &options, error);
    LdgAllocator metered;
    if (!ldg_meter_begin(&metered, options.allocator, options.memory_limit, error))
        return NULL;
    options.allocator = &metered;
    LdgLevel *level = load(input, &options, error);
    ldg_meter_end(&metered, level ? NULL : error);
    return level;
}

LdgLevel *ldg_level_load_with(const void *bytes, size_t size, const LdgLoadOptions *options,
                              LdgError *error)
{
    return load_within_limit((Input){bytes, size, NULL}, options, error);
}

LdgLevel *ldg_level_load_file_with(const char *path, const LdgLoadOptions *options, LdgError *error)
{
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file) {
        ldg_fail(error, LDG_ERROR_READ, "", LDG_TEXT("the file cannot be opened"));
        return NULL;
    }
    /* Without a buffer of its own, which would not come from the allocator. */
    setvbuf(file, NULL, _IONBF, 0);
    LdgLevel *level = load_within_limit((Input){NULL, 0, file}, options, error);
    fclose(file);
    return level;
}

LdgLevel *ldg_level_load(const void *bytes, size_t size, const LdgAllocator *allocator,
                         LdgError *error)
{
    return ldg_level_load_with(bytes, size,
                               &(LdgLoadOptions){allocator, SIZE_MAX, true, UINT64_MAX}, error);
}

LdgLevel *ldg_level_load_file(const char *path, const LdgAllocator *allocator, LdgError *error)
{
    return ldg_level_load_file_with(path, &(LdgLoadOptions){allocator, SIZE_MAX, true, UINT64_MAX},
                                    error);
}
