#include "atlas.h"

#include "files.h"
#include "messages.h"
#include "paths.h"
#include "picture_file.h"

#include <string.h>

#define MAX_ATLAS_BYTES (16 << 20)
#define MAX_ATLASES 256
#define MAX_LOOSE_IMAGES 4096
#define MISSING_SIDE 32 /* of the patch that stands in for an image of unknown size */

struct LdgDbAtlas {
    char *folder;
    char *stem;         /* the skeleton's file name, less "_ske.json" */
    GHashTable *images; /* names, to LdgDbImage */
    GPtrArray *files;
    size_t loose_count;
};

static char *dup_stem(const char *path, const char *ending)
{
    char *stem = g_path_get_basename(path), *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    if (ldg_path_has_ending(stem, ending))
        stem[strlen(stem) - strlen(ending)] = '\0';
    return stem;
}

/* The absolute path of a file beside the skeleton, or NULL. */
static char *find_file(const LdgDbAtlas *atlas, const char *name)
{
    g_autofree char *forward = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(forward, atlas->folder);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    g_autofree char *spelt = ldg_path_find_in_any_case(atlas->folder, forward);
    return spelt ? g_canonicalize_filename(spelt, atlas->folder) : NULL;
}

static void note_file(const LdgDbAtlas *atlas, const char *name)
{
    g_ptr_array_add(atlas->files, g_canonicalize_filename(name, atlas->folder));
}

/* Warns of one that cannot be read, and gives LDG_NO_INDEX. */
static uint32_t add_picture(LdgDbReader *reader, const LdgDbAtlas *atlas, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, atlas->folder);
    g_autoptr(GError) error = NULL;
    int width = 0, height = 0;
    note_file(atlas, path);
    if (!ldg_picture_file_measure(path, &width, &height, &error)) {
        ldg_blame_file(&error, path);
        g_ptr_array_add(reader->warnings, g_strdup(error->message));
        return LDG_NO_INDEX;
    }
    LdgRigPicture picture = {g_steal_pointer(&path), width, height};
    g_array_append_val(reader->rig->pictures, picture);
    return reader->rig->pictures->len - 1;
}

/* A rotated region has the size that it lies in, but its frame has the upright one. */
static LdgRigFrame read_region(LdgDbReader *reader, const cJSON *region, uint32_t picture)
{
    LdgRigFrame frame = {.picture = picture};
    frame.rotated = ldg_db_switch(reader, region, "rotated", false);
    frame.x = ldg_db_count(reader, region, "x", 0);
    frame.y = ldg_db_count(reader, region, "y", 0);
    frame.width = ldg_db_count(reader, region, frame.rotated ? "height" : "width", 0);
    frame.height = ldg_db_count(reader, region, frame.rotated ? "width" : "height", 0);
    frame.full_width = ldg_db_number(reader, region, "frameWidth", 0);
    frame.full_height = ldg_db_number(reader, region, "frameHeight", 0);
    if (frame.full_width > 0 && frame.full_height > 0) {
        frame.left = -ldg_db_number(reader, region, "frameX", 0);
        frame.top = -ldg_db_number(reader, region, "frameY", 0);
    } else {
        frame.full_width = frame.width;
        frame.full_height = frame.height;
    }
    return frame;
}

static bool lies_in_its_picture(const LdgRig *rig, const LdgRigFrame *frame)
{
    if (frame->picture == LDG_NO_INDEX)
        return true;
    const LdgRigPicture *picture = &g_array_index(rig->pictures, LdgRigPicture, frame->picture);
    return frame->x + (frame->rotated ? frame->height : frame->width) <= picture->width &&
           frame->y + (frame->rotated ? frame->width : frame->height) <= picture->height;
}

/* `usual` is the picture's name if the one in the atlas leads nowhere, as after a renaming. */
static void read_page(LdgDbReader *reader, LdgDbAtlas *atlas, const cJSON *page, const char *usual)
{
    const char *named = ldg_db_text(reader, page, "imagePath", usual);
    g_autofree char *path = find_file(atlas, named);
    if (!path)
        path = find_file(atlas, usual);
    uint32_t picture = add_picture(reader, atlas, path ? path : named);
    double scale = ldg_db_count(reader, page, "scale", 1);

    LDG_DB_EACH (region, reader, page, "SubTexture") {
        const char *name = ldg_db_text(reader, region, "name", "");
        LdgDbImage image = {read_region(reader, region, picture), scale > 0 ? scale : 1};
        if (!lies_in_its_picture(reader->rig, &image.frame))
            ldg_db_fail(reader, region, _("the image \"%s\" reaches beyond the atlas's picture"),
                        name);
        else if (!g_hash_table_contains(atlas->images, name))
            g_hash_table_insert(atlas->images, g_strdup(name), g_memdup2(&image, sizeof image));
    }
}

static bool read_page_file(LdgDbReader *reader, LdgDbAtlas *atlas, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ldg_read_file(path, MAX_ATLAS_BYTES, error);
    g_autoptr(LdgJson) json = bytes ? ldg_json_parse_loosely(bytes, path, error) : NULL;
    if (!json || !ldg_json_expect(json, ldg_json_root(json), cJSON_Object) ||
        !ldg_json_require(json, ldg_json_root(json), "SubTexture", cJSON_Array))
        return false;

    g_autofree char *stem = dup_stem(path, ""), *usual = g_strconcat(stem, ".png", NULL);
    LdgDbReader inner = *reader;
    inner.json = json;
    read_page(&inner, atlas, ldg_json_root(json), usual);
    reader->work = inner.work;
    return !inner.failed;
}

/* Whether there is such a file. */
static bool try_page_file(LdgDbReader *reader, LdgDbAtlas *atlas, const char *name)
{
    g_autofree char *path = reader->failed ? NULL : find_file(atlas, name);
    if (!path)
        return false;
    note_file(atlas, path);
    reader->failed = !read_page_file(reader, atlas, path, ldg_json_error(reader->json));
    return true;
}

/* What does not fit one picture is exported as NAME_tex_0.json, NAME_tex_1.json and so on. */
static bool try_page_files(LdgDbReader *reader, LdgDbAtlas *atlas, const char *stem,
                           const char *ending)
{
    g_autofree char *only = g_strconcat(stem, ending, ".json", NULL);
    bool found = try_page_file(reader, atlas, only);
    for (int i = 0; i < MAX_ATLASES; i++) {
        g_autofree char *name = g_strdup_printf("%s%s_%d.json", stem, ending, i);
        if (try_page_file(reader, atlas, name))
            found = true;
        else if (i > 0)
            break;
    }
    return found;
}

LdgDbAtlas *ldg_db_atlas_open(LdgDbReader *reader, const char *path, GPtrArray *files)
{
    LdgDbAtlas *atlas = g_new(LdgDbAtlas, 1);
    *atlas = (LdgDbAtlas){.folder = ldg_path_dup_folder(path),
                          .stem = dup_stem(path, "_ske"),
                          .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                          .files = files};
    const cJSON *root = ldg_json_root(reader->json);
    g_autofree char *picture = g_strconcat(atlas->stem, "_tex.png", NULL);
    g_autofree char *usual = g_strconcat(atlas->stem, "_tex.json", NULL);
    int count = 0;
    LDG_DB_EACH (page, reader, root, "textureAtlas")
        if (ldg_db_limit(reader, page, ++count, MAX_ATLASES, _("there are more than %s atlases")))
            read_page(reader, atlas, page, picture);

    if (count == 0 && !try_page_files(reader, atlas, atlas->stem, "_tex") &&
        !try_page_files(reader, atlas, ldg_db_text(reader, root, "name", atlas->stem), "_tex") &&
        !try_page_files(reader, atlas, "texture", ""))
        note_file(atlas, usual);
    return atlas;
}

void ldg_db_atlas_free(LdgDbAtlas *atlas)
{
    g_free(atlas->folder);
    g_free(atlas->stem);
    g_hash_table_unref(atlas->images);
    g_free(atlas);
}

/* Notes the usual place if there is none. */
static char *find_loose_file(const LdgDbAtlas *atlas, const char *name)
{
    g_autofree char *own = g_strconcat(atlas->stem, "_texture", NULL);
    g_autofree char *file =
        g_strconcat(name, ldg_path_has_ending(name, ".png") ? "" : ".png", NULL);
    const char *folders[] = {own, "texture", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *relative = g_build_filename(folders[i], file, NULL);
        char *path = find_file(atlas, relative);
        if (path)
            return path;
    }
    g_autofree char *usual = g_build_filename(own, file, NULL);
    note_file(atlas, usual);
    return NULL;
}

static LdgDbImage read_loose_image(LdgDbReader *reader, const cJSON *display, const char *name)
{
    LdgDbAtlas *atlas = reader->atlas;
    bool may_look = ldg_db_limit(reader, display, (double)++atlas->loose_count, MAX_LOOSE_IMAGES,
                                 _("more than %s images are in no atlas"));
    g_autofree char *path = may_look ? find_loose_file(atlas, name) : NULL;
    if (!path)
        ldg_db_warn(reader, display,
                    _("the image \"%s\" is in no atlas or file beside the skeleton"), name);

    LdgRigFrame frame = {.picture = path ? add_picture(reader, atlas, path) : LDG_NO_INDEX};
    LdgRigPicture picture = {NULL, MISSING_SIDE, MISSING_SIDE};
    if (frame.picture != LDG_NO_INDEX)
        picture = g_array_index(reader->rig->pictures, LdgRigPicture, frame.picture);
    frame.width = frame.full_width = picture.width;
    frame.height = frame.full_height = picture.height;
    return (LdgDbImage){frame, 1};
}

LdgDbImage ldg_db_atlas_find(LdgDbReader *reader, const cJSON *display, const char *name)
{
    const LdgDbImage *known = g_hash_table_lookup(reader->atlas->images, name);
    if (known)
        return *known;
    LdgDbImage image = read_loose_image(reader, display, name);
    g_hash_table_insert(reader->atlas->images, g_strdup(name), g_memdup2(&image, sizeof image));
    return image;
}
