/* Reads the frames of our text form: parts of pictures, frames of sheets, and lists of shapes. */
#include "atlas_grid.h"
#include "messages.h"
#include "paths.h"
#include "picture_file.h"
#include "rig_reader.h"

#include <math.h>

#define UNKNOWN_SIDE 32 /* of a picture that cannot be read */

#define SHAPE_KEYS                                                                                 \
    "outline", "round", "ellipse", "capsule", "vertices", "triangles", "color", "colors", "weights"

static bool read_grid(const LdgJson *json, const cJSON *object, LdgAnimationSpec *spec)
{
    static const char *const keys[] = {"picture", "cell", "margin", "spacing", "note", NULL};
    const cJSON *cell = ldg_json_member(object, "cell");
    double size[2] = {0};
    return ldg_json_check_keys(json, object, keys) &&
           ldg_json_require(json, object, "picture", cJSON_String) &&
           ldg_json_require(json, object, "cell", cJSON_Array) &&
           ldg_json_read_numbers(json, cell, 2, LDG_MAX_PICTURE_SIDE, size) &&
           ldg_json_read_whole(json, cell->child, 1, LDG_MAX_PICTURE_SIDE, &spec->cell_width) &&
           ldg_json_read_whole(json, cell->child->next, 1, LDG_MAX_PICTURE_SIDE,
                               &spec->cell_height) &&
           ldg_json_get_whole(json, object, "margin", 0, LDG_MAX_PICTURE_SIDE, &spec->margin) &&
           ldg_json_get_whole(json, object, "spacing", 0, LDG_MAX_PICTURE_SIDE, &spec->spacing);
}

static LdgAtlas *open_atlas(const char *path, const LdgAnimationSpec *grid, LdgRigNotes *notes,
                            GError **error)
{
    if (!ldg_path_has_ending(path, ".json"))
        return ldg_atlas_open_grid(path, grid, notes, error);
    g_autoptr(LdgJson) json = ldg_rig_notes_read_json(notes, path, error);
    return json ? ldg_atlas_read_json(json, path, notes) : NULL;
}

const LdgAtlas *ldg_rig_reader_open_sheet(LdgRigReader *reader, const cJSON *value)
{
    LdgAnimationSpec spec = {0};
    bool is_grid = cJSON_IsObject(value);
    if (is_grid && !read_grid(reader->json, value, &spec))
        return NULL;
    g_autofree char *path =
        ldg_rig_reader_dup_path(reader, is_grid ? ldg_json_member(value, "picture") : value);
    if (!path)
        return NULL;
    g_autofree char *key = g_strdup_printf("%d %d %d %d %s", spec.cell_width, spec.cell_height,
                                           spec.margin, spec.spacing, path);
    LdgAtlas *atlas = g_hash_table_lookup(reader->sheets, key);
    if (atlas)
        return atlas;
    g_autoptr(GError) error = NULL;
    atlas = open_atlas(path, &spec, reader->notes, &error);
    if (atlas)
        g_hash_table_insert(reader->sheets, g_steal_pointer(&key), atlas);
    else
        ldg_json_fail(reader->json, value, "%s", error->message);
    return atlas;
}

static bool find_in_sheet(const LdgJson *json, const LdgAtlas *atlas, const cJSON *value,
                          uint32_t *index)
{
    if (cJSON_IsString(value))
        return ldg_json_find_name(json, atlas->frame_names, value, value->valuestring,
                                  _("unknown frame"), index);
    int number = 0;
    bool is_read = ldg_json_read_whole(json, value, 0, (int)atlas->art->frames->len - 1, &number);
    *index = (uint32_t)number;
    return is_read;
}

static bool read_sheet_frame(LdgRigReader *reader, const cJSON *object, LdgRigFrame *frame)
{
    const LdgAtlas *atlas = ldg_rig_reader_open_sheet(reader, ldg_json_member(object, "sheet"));
    const cJSON *which = ldg_json_member(object, "frame");
    uint32_t index = 0;
    if (atlas && !which)
        return ldg_json_fail(reader->json, object, _("\"%s\" is missing"), "frame");
    if (!atlas || !find_in_sheet(reader->json, atlas, which, &index))
        return false;
    ldg_atlas_copy_frame(atlas, index, reader->rig, frame);
    return true;
}

static bool read_picture_frame(LdgRigReader *reader, const cJSON *object, LdgRigFrame *frame)
{
    const LdgJson *json = reader->json;
    const cJSON *name = ldg_json_member(object, "picture"),
                *given = ldg_json_member(object, "rect");
    g_autofree char *path = ldg_rig_reader_dup_path(reader, name);
    double rect[4] = {0, 0, UNKNOWN_SIDE, UNKNOWN_SIDE};
    if (!path || (given && !ldg_json_read_numbers(json, given, 4, LDG_MAX_PICTURE_SIDE, rect)))
        return false;
    guint count = reader->rig->pictures->len;
    frame->picture = ldg_rig_add_picture(reader->rig, path, 0, 0);
    LdgRigPicture *picture = &g_array_index(reader->rig->pictures, LdgRigPicture, frame->picture);
    if (frame->picture == count)
        ldg_rig_notes_measure_picture(reader->notes, json, name, path, &picture->width,
                                      &picture->height);
    bool is_known = picture->width > 0;
    frame->x = rect[0];
    frame->y = rect[1];
    frame->width = frame->full_width = given || !is_known ? rect[2] : picture->width;
    frame->height = frame->full_height = given || !is_known ? rect[3] : picture->height;
    frame->pivot_x = frame->width / 2;
    frame->pivot_y = frame->height / 2;
    if (frame->width <= 0 || frame->height <= 0)
        return ldg_json_fail(json, given, _("its width and height have to be above 0"));
    return !is_known || ldg_check_frame_fits(json, given, frame, picture);
}

static bool read_shapes(LdgRigReader *reader, const cJSON *object, LdgRigFrame *frame)
{
    static const char *const own[] = {SHAPE_KEYS, NULL};
    static const char *const keys[] = {SHAPE_KEYS, "note", NULL};
    const cJSON *list = ldg_json_member(object, "shapes"), *shape_key = object->child;
    while (shape_key && !g_strv_contains(own, shape_key->string))
        shape_key = shape_key->next;
    if (!list)
        return !shape_key || ldg_rig_reader_read_shape(reader, object, frame);
    if (shape_key)
        return ldg_json_fail(reader->json, shape_key, _("it belongs in one of the \"shapes\""));
    if (!ldg_json_expect(reader->json, list, cJSON_Array))
        return false;
    for (const cJSON *shape = list->child; shape; shape = shape->next)
        if (!ldg_json_check_keys(reader->json, shape, keys) ||
            !ldg_rig_reader_read_shape(reader, shape, frame))
            return false;
    return true;
}

static void map_picture(LdgRigFrame *frame)
{
    for (guint i = 0; i < frame->vertices->len; i++) {
        LdgRigVertex *vertex = &g_array_index(frame->vertices, LdgRigVertex, i);
        vertex->u = (vertex->x + frame->pivot_x - frame->left) / fmax(frame->width, 1e-3);
        vertex->v = (vertex->y + frame->pivot_y - frame->top) / fmax(frame->height, 1e-3);
    }
}

static bool check_sources(const LdgJson *json, const cJSON *object)
{
    const cJSON *picture = ldg_json_member(object, "picture");
    const cJSON *sheet = ldg_json_member(object, "sheet");
    if (picture && sheet)
        return ldg_json_fail(json, object,
                             _("a frame cannot have both a \"picture\" and a \"sheet\""));
    if (!picture &&
        (ldg_json_member(object, "rect") || (!sheet && ldg_json_member(object, "pivot"))))
        return ldg_json_fail(json, object, _("\"%s\" is missing"), "picture");
    if (!sheet && ldg_json_member(object, "frame"))
        return ldg_json_fail(json, object, _("\"%s\" is missing"), "sheet");
    return true;
}

bool ldg_rig_reader_read_frame(LdgRigReader *reader, const cJSON *object, uint32_t index)
{
    static const char *const keys[] = {"picture", "rect",     "pivot", "sheet", "frame",
                                       "shapes",  SHAPE_KEYS, "note",  NULL};
    const LdgJson *json = reader->json;
    const cJSON *given = ldg_json_member(object, "pivot");
    LdgRigFrame *frame = &g_array_index(reader->rig->frames, LdgRigFrame, index);
    if (!ldg_json_check_keys(json, object, keys) || !check_sources(json, object) ||
        (ldg_json_member(object, "picture") && !read_picture_frame(reader, object, frame)) ||
        (ldg_json_member(object, "sheet") && !read_sheet_frame(reader, object, frame)) ||
        !read_shapes(reader, object, frame))
        return false;
    if (reader->rig->pictures->len > LDG_MAX_RIG_PICTURES)
        return ldg_json_fail(json, object, _("there are more than %d pictures"),
                             LDG_MAX_RIG_PICTURES);
    double pivot[2] = {frame->pivot_x, frame->pivot_y};
    if (given && !ldg_json_read_numbers(json, given, 2, LDG_MAX_RIG_LENGTH, pivot))
        return false;
    frame->pivot_x = pivot[0];
    frame->pivot_y = pivot[1];
    if (frame->vertices && frame->picture != LDG_NO_INDEX)
        map_picture(frame);
    return frame->vertices || frame->picture != LDG_NO_INDEX ||
           ldg_json_fail(json, object, _("a frame needs a picture, a sheet or a shape"));
}
