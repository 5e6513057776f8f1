#include "asset_memory.h"

#include "picture_file.h"

#define MEMORY "assets.ini"
#define FOLDERS "Folders"
#define CUTTINGS "Cuttings"
#define ANY_LEVEL "last"
#define CUTTING_NUMBERS 6

char *ldg_recall_asset_folder(const char *level)
{
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    g_autofree char *key = ldg_memory_escape(level ? level : ANY_LEVEL);
    g_autofree char *value = g_key_file_get_value(memory, FOLDERS, key, NULL);
    g_autofree char *folder = value ? g_uri_unescape_string(value, NULL) : NULL;
    bool is_there = folder && g_path_is_absolute(folder) && g_file_test(folder, G_FILE_TEST_IS_DIR);
    return is_there ? g_steal_pointer(&folder) : NULL;
}

static void note_folder(GKeyFile *memory, const char *level, const char *folder)
{
    g_autofree char *key = ldg_memory_escape(level), *value = ldg_memory_escape(folder);
    ldg_memory_make_room(memory, FOLDERS, key);
    g_key_file_set_value(memory, FOLDERS, key, value);
}

void ldg_remember_asset_folder(const char *level, const char *folder)
{
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    if (level)
        note_folder(memory, level, folder);
    note_folder(memory, ANY_LEVEL, folder);
    ldg_memory_write(memory, MEMORY);
}

bool ldg_recall_cutting(const char *sheet, LdgCutting *cutting)
{
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    g_autofree char *key = ldg_memory_escape(sheet);
    gsize count = 0;
    g_autofree int *numbers = g_key_file_get_integer_list(memory, CUTTINGS, key, &count, NULL);
    if (!numbers || count != CUTTING_NUMBERS)
        return false;
    *cutting = (LdgCutting){.by_grid = numbers[0] != 0,
                            .grid = {.width = CLAMP(numbers[1], 1, LDG_MAX_PICTURE_SIDE),
                                     .height = CLAMP(numbers[2], 1, LDG_MAX_PICTURE_SIDE),
                                     .margin = CLAMP(numbers[3], 0, LDG_MAX_CUTTING_GAP),
                                     .spacing = CLAMP(numbers[4], 0, LDG_MAX_CUTTING_GAP)},
                            .gap = CLAMP(numbers[5], 0, LDG_MAX_CUTTING_GAP)};
    return true;
}

void ldg_remember_cutting(const char *sheet, LdgCutting cutting)
{
    g_autoptr(GKeyFile) memory = ldg_memory_read(MEMORY);
    g_autofree char *key = ldg_memory_escape(sheet);
    int numbers[CUTTING_NUMBERS] = {cutting.by_grid,     cutting.grid.width,   cutting.grid.height,
                                    cutting.grid.margin, cutting.grid.spacing, cutting.gap};
    ldg_memory_make_room(memory, CUTTINGS, key);
    g_key_file_set_integer_list(memory, CUTTINGS, key, numbers, CUTTING_NUMBERS);
    ldg_memory_write(memory, MEMORY);
}
