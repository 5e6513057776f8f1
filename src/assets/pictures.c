#include "pictures.h"

#include "messages.h"
#include "picture_file.h"
#include "ready_pictures.h"

#define PLACEHOLDER_SIDE 64

typedef struct {
    GMutex loading; /* its own, so that a slow picture holds up only those who need it */
    LdgTexture *texture;
    char *problem; /* once it has been tried, it has either this or a texture */
} Entry;

struct LdgPictures {
    char *folder, *saved_folder; /* the second may be NULL */
    LdgTexture *plain_ground, *crossed_frame;
    GMutex lock;         /* of the table */
    GHashTable *entries; /* from colour key and path to Entry */
};

static void free_entry(void *data)
{
    Entry *entry = data;
    g_mutex_clear(&entry->loading);
    ldg_texture_free(entry->texture);
    g_free(entry->problem);
    g_free(entry);
}

/* Light, to let vertex colours show, but never as white as a sky. */
static LdgPixel plain_ground_pixel(int x, int y)
{
    return (x / 8 + y / 8) % 2 ? 0xffb8b8b8 : 0xffb2b2b2;
}

/* Crossed, in a grey that shows on light and on dark, and clear enough that a heap of them hides
 * nothing. */
static LdgPixel crossed_frame_pixel(int x, int y)
{
    bool on_edge = MIN(x, y) == 0 || MAX(x, y) == PLACEHOLDER_SIDE - 1;
    bool on_cross = x == y || x + y == PLACEHOLDER_SIDE - 1;
    return on_edge ? 0xa0505050 : on_cross ? 0x70383838 : 0x14101010;
}

static LdgTexture *new_placeholder(LdgPixel (*pixel_at)(int x, int y))
{
    LdgTexture *texture = ldg_texture_new(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
    for (int i = 0; texture && i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++)
        texture->pixels[i] = pixel_at(i % PLACEHOLDER_SIDE, i / PLACEHOLDER_SIDE);
    if (!texture || !ldg_texture_add_halves(texture))
        g_error("out of memory"); /* as GLib does for any small block */
    return texture;
}

LdgPictures *ldg_pictures_new(const char *folder)
{
    LdgPictures *pictures = g_atomic_rc_box_new0(LdgPictures);
    pictures->folder = g_canonicalize_filename(folder, NULL);
    pictures->plain_ground = new_placeholder(plain_ground_pixel);
    pictures->crossed_frame = new_placeholder(crossed_frame_pixel);
    g_mutex_init(&pictures->lock);
    pictures->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return pictures;
}

LdgPictures *ldg_pictures_new_saved(const char *folder, const char *saved_folder)
{
    LdgPictures *pictures = ldg_pictures_new(folder);
    pictures->saved_folder = g_strdup(saved_folder);
    return pictures;
}

LdgPictures *ldg_pictures_ref(LdgPictures *pictures)
{
    return g_atomic_rc_box_acquire(pictures);
}

static void clear_pictures(void *data)
{
    LdgPictures *pictures = data;
    g_hash_table_unref(pictures->entries);
    g_mutex_clear(&pictures->lock);
    ldg_texture_free(pictures->crossed_frame);
    ldg_texture_free(pictures->plain_ground);
    g_free(pictures->saved_folder);
    g_free(pictures->folder);
}

void ldg_pictures_unref(LdgPictures *pictures)
{
    g_atomic_rc_box_release_full(pictures, clear_pictures);
}

char *ldg_pictures_dup_file(const LdgPictures *pictures, const char *path)
{
    bool has_moved = pictures->saved_folder && ldg_ready_picture_is_intact(path, pictures->folder);
    return g_canonicalize_filename(path, has_moved ? pictures->saved_folder : pictures->folder);
}

/* `path` is absolute, so that a picture is loaded once however it is named. */
static Entry *find_entry(LdgPictures *pictures, const char *path, LdgColor color_key)
{
    g_autofree char *key = g_strdup_printf("%08x%s", color_key, path);
    g_mutex_lock(&pictures->lock);
    Entry *entry = g_hash_table_lookup(pictures->entries, key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        g_mutex_init(&entry->loading);
        g_hash_table_insert(pictures->entries, g_steal_pointer(&key), entry);
    }
    g_mutex_unlock(&pictures->lock);
    return entry;
}

static void load_entry(Entry *entry, const char *path, LdgColor color_key)
{
    g_autoptr(GError) error = NULL;
    entry->texture = ldg_picture_file_read(path, color_key, &error);
    if (!entry->texture)
        entry->problem = g_strdup(g_strdelimit(g_strchomp(error->message), "\n", ' '));
}

static const Entry *get_loaded_entry(LdgPictures *pictures, const LdgPicture *picture)
{
    g_autofree char *path = g_canonicalize_filename(picture->path, pictures->folder);
    Entry *entry = find_entry(pictures, path, picture->color_key);
    g_mutex_lock(&entry->loading);
    if (!entry->texture && !entry->problem) {
        g_autofree char *file = ldg_pictures_dup_file(pictures, picture->path);
        load_entry(entry, file, picture->color_key);
    }
    g_mutex_unlock(&entry->loading);
    return entry;
}

const char *ldg_pictures_get_problem(LdgPictures *pictures, const LdgPicture *picture)
{
    return get_loaded_entry(pictures, picture)->problem;
}

GStrv ldg_pictures_load_all(LdgPictures *pictures, const LdgContents *contents)
{
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    for (uint32_t i = 0; i < contents->picture_count; i++) {
        const char *problem = ldg_pictures_get_problem(pictures, &contents->pictures[i]);
        if (!problem)
            continue;
        g_autofree char *path = ldg_pictures_dup_file(pictures, contents->pictures[i].path);
        g_autofree char *name = g_filename_display_name(path);
        g_autofree char *line =
            g_strdup_printf(_("%s: cannot show this picture: %s"), name, problem);
        g_strv_builder_add(warnings, line);
    }
    return g_strv_builder_end(warnings);
}

const LdgTexture *ldg_pictures_get(LdgPictures *pictures, const LdgPicture *picture, bool repeats)
{
    const Entry *entry = get_loaded_entry(pictures, picture);
    if (entry->texture)
        return entry->texture;
    return repeats ? pictures->plain_ground : pictures->crossed_frame;
}
