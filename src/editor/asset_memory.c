#include "asset_memory.h"

#include "picture_file.h"

#define FOLDERS "Folders"
#define CUTTINGS "Cuttings"
#define ANY_LEVEL "last"
#define CUTTING_NUMBERS 6

static char *dup_memory_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "ledgework", "assets.ini", NULL);
}

static GKeyFile *read_memory(void)
{
    g_autofree char *path = dup_memory_path();
    GKeyFile *memory = g_key_file_new();
    g_key_file_load_from_file(memory, path, G_KEY_FILE_NONE, NULL);
    return memory;
}

static void write_memory(GKeyFile *memory)
{
    g_autofree char *path = dup_memory_path(), *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(memory, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0) /* without waiting for the disk */
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

/* A path may be any bytes, which neither a key nor a value may. */
static char *escape(const char *path)
{
    return g_uri_escape_string(path, "/", FALSE);
}

/* So that setting `key` next makes it the newest of its group. */
static void make_room(GKeyFile *memory, const char *group, const char *key)
{
    g_key_file_remove_key(memory, group, key, NULL);
    gsize count = 0;
    g_auto(GStrv) keys = g_key_file_get_keys(memory, group, &count, NULL);
    for (gsize i = 0; i + LDG_MAX_REMEMBERED <= count; i++)
        g_key_file_remove_key(memory, group, keys[i], NULL);
}

char *ldg_recall_asset_folder(const char *level)
{
    g_autoptr(GKeyFile) memory = read_memory();
    g_autofree char *key = escape(level ? level : ANY_LEVEL);
    g_autofree char *value = g_key_file_get_value(memory, FOLDERS, key, NULL);
    g_autofree char *folder = value ? g_uri_unescape_string(value, NULL) : NULL;
    bool is_there = folder && g_path_is_absolute(folder) && g_file_test(folder, G_FILE_TEST_IS_DIR);
    return is_there ? g_steal_pointer(&folder) : NULL;
}

static void note_folder(GKeyFile *memory, const char *level, const char *folder)
{
    g_autofree char *key = escape(level), *value = escape(folder);
    make_room(memory, FOLDERS, key);
    g_key_file_set_value(memory, FOLDERS, key, value);
}

void ldg_remember_asset_folder(const char *level, const char *folder)
{
    g_autoptr(GKeyFile) memory = read_memory();
    if (level)
        note_folder(memory, level, folder);
    note_folder(memory, ANY_LEVEL, folder);
    write_memory(memory);
}

bool ldg_recall_cutting(const char *sheet, LdgCutting *cutting)
{
    g_autoptr(GKeyFile) memory = read_memory();
    g_autofree char *key = escape(sheet);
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
    g_autoptr(GKeyFile) memory = read_memory();
    g_autofree char *key = escape(sheet);
    int numbers[CUTTING_NUMBERS] = {cutting.by_grid,     cutting.grid.width,   cutting.grid.height,
                                    cutting.grid.margin, cutting.grid.spacing, cutting.gap};
    make_room(memory, CUTTINGS, key);
    g_key_file_set_integer_list(memory, CUTTINGS, key, numbers, CUTTING_NUMBERS);
    write_memory(memory);
}
