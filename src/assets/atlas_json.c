/* Reads the frames and pages that Aseprite and TexturePacker describe alike. */
#include "atlas.h"
#include "messages.h"
#include "paths.h"
#include "picture_file.h"
#include "rig_check.h"

#include <string.h>

#define MOST_PAGES 256
#define LARGEST (4 * LDG_MAX_PICTURE_SIDE) /* of a canvas */

typedef struct {
    const LdgJson *json;
    const char *path;
    LdgAtlas *atlas;
    LdgRigNotes *notes;
    uint32_t picture;  /* of the page that is being read */
    int picture_count; /* in this file so far */
    bool has_warned_of_polygons, has_warned_of_borders;
} SheetReader;

typedef struct {
    double x, y, width, height;
} Area;

/* ---- Frames ---- */

static bool require_number(const LdgJson *json, const cJSON *object, const char *key, double least,
                           double *number)
{
    return ldg_json_require(json, object, key, cJSON_Number) &&
           ldg_json_get_number(json, object, key, least, LARGEST, number);
}

/* What the member leaves out stays as it is. */
static bool get_area(const LdgJson *json, const cJSON *parent, const char *key, Area *area)
{
    const cJSON *object = ldg_json_member(parent, key);
    return !object || (ldg_json_expect(json, object, cJSON_Object) &&
                       ldg_json_get_number(json, object, "x", -LARGEST, LARGEST, &area->x) &&
                       ldg_json_get_number(json, object, "y", -LARGEST, LARGEST, &area->y) &&
                       ldg_json_get_number(json, object, "w", 0, LARGEST, &area->width) &&
                       ldg_json_get_number(json, object, "h", 0, LARGEST, &area->height));
}

static bool read_place(const LdgJson *json, const cJSON *object, LdgRigFrame *frame)
{
    const cJSON *place = ldg_json_require(json, object, "frame", cJSON_Object);
    return place && require_number(json, place, "x", 0, &frame->x) &&
           require_number(json, place, "y", 0, &frame->y) &&
           require_number(json, place, "w", 0, &frame->width) &&
           require_number(json, place, "h", 0, &frame->height) &&
           ldg_json_get_bool(json, object, "rotated", &frame->rotated);
}

/* Inner padding makes the place larger than the trimmed picture, by as much on every side. */
static void leave_out_padding(LdgRigFrame *frame, Area trimmed)
{
    double padding = (frame->width - trimmed.width) / 2;
    if (padding <= 0 || padding != (frame->height - trimmed.height) / 2)
        return;
    frame->x += padding;
    frame->y += padding;
    frame->width = trimmed.width;
    frame->height = trimmed.height;
}

static bool read_trim(const LdgJson *json, const cJSON *object, LdgRigFrame *frame)
{
    Area trimmed = {0, 0, frame->width, frame->height};
    if (!get_area(json, object, "spriteSourceSize", &trimmed))
        return false;
    leave_out_padding(frame, trimmed);
    Area full = {0, 0, trimmed.x + frame->width, trimmed.y + frame->height};
    if (!get_area(json, object, "sourceSize", &full))
        return false;
    frame->left = trimmed.x;
    frame->top = trimmed.y;
    frame->full_width = full.width;
    frame->full_height = full.height;
    return true;
}

/* TexturePacker writes the middle for a sprite that was given none. */
static bool read_pivot(SheetReader *reader, const cJSON *object, LdgRigFrame *frame)
{
    Area pivot = {0.5, 0.5, 0, 0};
    if (!get_area(reader->json, object, "anchor", &pivot) ||
        !get_area(reader->json, object, "pivot", &pivot))
        return false;
    if (pivot.x != 0.5 || pivot.y != 0.5)
        reader->atlas->pivots = LDG_PIVOTS_GIVEN;
    frame->pivot_x = pivot.x * frame->full_width;
    frame->pivot_y = pivot.y * frame->full_height;
    return true;
}

static void warn_once(SheetReader *reader, const cJSON *at, bool *has_warned, const char *message)
{
    if (!at || *has_warned)
        return;
    ldg_rig_notes_warn(reader->notes, ldg_json_dup_message(reader->json, at, "%s", message));
    *has_warned = true;
}

static bool read_frame(SheetReader *reader, const cJSON *object)
{
    const LdgJson *json = reader->json;
    const char *name = object->string ? object->string : "";
    double milliseconds = 1000.0 / LDG_FLIPBOOK_RATE;
    if (!ldg_json_expect(json, object, cJSON_Object) ||
        !ldg_json_get_string(json, object, "filename", &name) ||
        !ldg_json_get_number(json, object, "duration", 0, 1000 * LDG_MAX_RIG_SECONDS,
                             &milliseconds))
        return false;
    warn_once(reader, ldg_json_member(object, "triangles"), &reader->has_warned_of_polygons,
              _("polygon packing is not supported, so parts of other frames may show; pack the "
                "sheet as rectangles"));
    const cJSON *borders = ldg_json_member(object, "scale9Borders");
    warn_once(reader, borders ? borders : ldg_json_member(object, "borders"),
              &reader->has_warned_of_borders,
              _("nine-slice borders are not supported; the frame scales as a whole"));
    LdgRigFrame *frame = ldg_atlas_add_frame(reader->atlas, name, milliseconds / 1000);
    frame->picture = reader->picture;
    const LdgRigPicture *picture =
        &g_array_index(reader->atlas->art->pictures, LdgRigPicture, reader->picture);
    return read_place(json, object, frame) && read_trim(json, object, frame) &&
           read_pivot(reader, object, frame) &&
           (picture->width == 0 || ldg_check_frame_fits(json, object, frame, picture));
}

/* ---- Pages ---- */

/* Takes `name`. A file that is not there is noted all the same, since it may come. */
static char *look_for(SheetReader *reader, const char *folder, char *name)
{
    g_autofree char *owned = name;
    g_autofree char *path = g_canonicalize_filename(name, folder);
    ldg_rig_notes_add_file(reader->notes, path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    g_autofree char *spelt = ldg_path_find_in_any_case(folder, owned);
    g_autofree char *other = spelt ? g_canonicalize_filename(spelt, folder) : NULL;
    return other && g_file_test(other, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&other) : NULL;
}

/* The name may be missing, or be a path on the artist's machine, or be from before the files were
 * renamed. Only the first page can be the picture that is named as the JSON is. */
static char *find_picture(SheetReader *reader, const char *written, bool is_first)
{
    g_autofree char *folder = ldg_path_dup_folder(reader->path);
    g_autofree char *named = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *stem = g_path_get_basename(reader->path);
    char *found = *named ? look_for(reader, folder, g_strdup(named)) : NULL;
    if (*named && !found)
        found = look_for(reader, folder, g_path_get_basename(named));
    for (char *dot = NULL; is_first && !found && (dot = strrchr(stem, '.'));) {
        *dot = '\0';
        found = look_for(reader, folder, g_strconcat(stem, ".png", NULL));
    }
    if (found)
        return found;
    g_autofree char *wanted = *named ? g_path_get_basename(named) : g_strconcat(stem, ".png", NULL);
    return g_canonicalize_filename(wanted, folder);
}

static bool read_picture(SheetReader *reader, const cJSON *about)
{
    const LdgJson *json = reader->json;
    const char *written = "";
    Area said = {0};
    if (!ldg_json_get_string(json, about, "image", &written) ||
        !get_area(json, about, "size", &said))
        return false;
    const cJSON *image = ldg_json_member(about, "image");
    g_autofree char *path = find_picture(reader, written, reader->picture_count == 0);
    double width = said.width, height = said.height;
    ldg_rig_notes_measure_picture(reader->notes, json, image ? image : ldg_json_root(json), path,
                                  &width, &height);
    /* Padding it to a power of two does no harm, but scaling it does. */
    if (width != said.width && said.width > 0 && width * said.height == height * said.width)
        ldg_rig_notes_warn(reader->notes,
                           ldg_json_dup_message(json, ldg_json_member(about, "size"),
                                                _("the picture has %g by %g pixels instead; export "
                                                  "the two together"),
                                                width, height));
    reader->picture = ldg_rig_add_picture(reader->atlas->art, path, width, height);
    reader->picture_count++;
    return true;
}

/* `about` names the picture, and may be NULL. */
static bool read_page(SheetReader *reader, const cJSON *page, const cJSON *about)
{
    const LdgJson *json = reader->json;
    const cJSON *frames = ldg_json_member(page, "frames");
    if (!cJSON_IsObject(frames) && !ldg_json_require(json, page, "frames", cJSON_Array))
        return false;
    if (reader->atlas->art->frames->len + (guint)cJSON_GetArraySize(frames) > LDG_MAX_BAKED_FRAMES)
        return ldg_json_fail(json, frames, _("there are more than %d frames"),
                             LDG_MAX_BAKED_FRAMES);
    if ((about && !ldg_json_expect(json, about, cJSON_Object)) || !read_picture(reader, about))
        return false;
    for (const cJSON *frame = frames->child; frame; frame = frame->next)
        if (!read_frame(reader, frame))
            return false;
    return true;
}

static bool check_pages(const LdgJson *json, const cJSON *list)
{
    return ldg_json_expect(json, list, cJSON_Array) && ldg_json_check_size(json, list, MOST_PAGES);
}

static bool read_pages(SheetReader *reader)
{
    const cJSON *root = ldg_json_root(reader->json), *pages = ldg_json_member(root, "textures");
    if (!pages)
        return read_page(reader, root, ldg_json_member(root, "meta"));
    if (!check_pages(reader->json, pages))
        return false;
    for (const cJSON *page = pages->child; page; page = page->next)
        if (!ldg_json_expect(reader->json, page, cJSON_Object) || !read_page(reader, page, page))
            return false;
    return true;
}

/* One form of multipack has a file for each page, which lists the others. */
static bool read_related(SheetReader *reader, const cJSON *names)
{
    if (names && !check_pages(reader->json, names))
        return false;
    g_autofree char *folder = ldg_path_dup_folder(reader->path);
    for (const cJSON *name = names ? names->child : NULL; name; name = name->next) {
        if (!ldg_json_expect(reader->json, name, cJSON_String))
            return false;
        g_autoptr(GError) error = NULL;
        g_autofree char *path = g_canonicalize_filename(name->valuestring, folder);
        g_autoptr(LdgJson) json = ldg_rig_notes_read_json(reader->notes, path, &error);
        SheetReader other = {
            .json = json, .path = path, .atlas = reader->atlas, .notes = reader->notes};
        if (!json || !read_pages(&other))
            return ldg_json_fail(reader->json, name, "%s", error->message);
        reader->picture_count += other.picture_count;
        if (reader->picture_count > MOST_PAGES)
            return ldg_json_fail(reader->json, name, _("there are more than %d pictures"),
                                 MOST_PAGES);
    }
    return true;
}

/* ---- Clips ---- */

/* TexturePacker can list them, as the names of their frames. */
static bool read_animations(SheetReader *reader, const cJSON *lists)
{
    LdgAtlas *atlas = reader->atlas;
    for (const cJSON *list = lists->child; list; list = list->next) {
        if (!cJSON_IsArray(list) || !list->child)
            return ldg_json_fail(reader->json, list, _("expected a list of frames"));
        LdgAtlasClip *clip = ldg_atlas_add_clip(atlas, list->string);
        for (const cJSON *name = list->child; name; name = name->next) {
            uint32_t frame = 0;
            if (!ldg_json_expect(reader->json, name, cJSON_String) ||
                !ldg_json_find_name(reader->json, atlas->frame_names, name, name->valuestring,
                                    _("unknown frame"), &frame))
                return false;
            ldg_atlas_add_step(atlas, clip, frame);
        }
    }
    return true;
}

static bool read_sheet(SheetReader *reader)
{
    const cJSON *root = ldg_json_root(reader->json), *meta = ldg_json_member(root, "meta");
    const cJSON *animations = ldg_json_member(root, "animations");
    LdgAtlas *atlas = reader->atlas;
    if (!read_pages(reader) || !read_related(reader, ldg_json_member(meta, "related_multi_packs")))
        return false;
    if (atlas->art->frames->len == 0)
        return ldg_json_fail(reader->json, root, _("it has no frames"));
    if (!ldg_atlas_read_aseprite(atlas, reader->json, meta, reader->notes) ||
        (cJSON_IsObject(animations) && !read_animations(reader, animations)))
        return false;
    if (atlas->clips->len == 0)
        ldg_atlas_add_clips_by_name(atlas, 0);
    return true;
}

bool ldg_atlas_is_json(const cJSON *root)
{
    const cJSON *frames = ldg_json_member(root, "frames");
    const cJSON *pages = ldg_json_member(root, "textures");
    return cJSON_IsArray(frames) || cJSON_IsObject(frames) ||
           (cJSON_IsArray(pages) && ldg_json_member(pages->child, "frames"));
}

LdgAtlas *ldg_atlas_read_json(const LdgJson *json, const char *path, LdgRigNotes *notes)
{
    g_autoptr(LdgAtlas) atlas = ldg_atlas_new(path);
    SheetReader reader = {.json = json, .path = path, .atlas = atlas, .notes = notes};
    return read_sheet(&reader) ? g_steal_pointer(&atlas) : NULL;
}
