#include "rig_file.h"

#include "aseprite_picture.h"
#include "atlas_frames.h"
#include "atlas_grid.h"
#include "dragonbones.h"
#include "files.h"
#include "flipbook.h"
#include "flipbook_gait.h"
#include "messages.h"
#include "paths.h"
#include "picture_file.h"
#include "rig_check.h"
#include "rig_companions.h"
#include "rig_text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const LdgAnimationSpec *spec;
    LdgRigNotes *notes;
    GError **error;
} Opening;

static LdgRig *refuse(const Opening *opening, const char *path, const char *cause)
{
    ldg_refuse(opening->error, "%s", cause);
    ldg_blame_file(opening->error, path);
    return NULL;
}

static void note_source(LdgRigNotes *notes, const char *path, LdgRigFormat format)
{
    g_free(notes->path);
    notes->path = g_canonicalize_filename(path, NULL);
    notes->format = format;
}

/* A picture that is missing, and whose size no file gives, is as large as its frames need. */
static void size_unknown_pictures(LdgRig *rig)
{
    g_autofree bool *is_unknown = g_new(bool, rig->pictures->len);
    LdgRigPicture *pictures = (LdgRigPicture *)(void *)rig->pictures->data;
    for (guint i = 0; i < rig->pictures->len; i++)
        is_unknown[i] = pictures[i].width <= 0 || pictures[i].height <= 0;
    for (guint i = 0; i < rig->frames->len; i++) {
        const LdgRigFrame *frame = &g_array_index(rig->frames, LdgRigFrame, i);
        if (frame->picture == LDG_NO_INDEX || !is_unknown[frame->picture])
            continue;
        LdgRigPicture *picture = &pictures[frame->picture];
        picture->width = fmax(picture->width,
                              fmax(frame->x + (frame->rotated ? frame->height : frame->width), 1));
        picture->height = fmax(picture->height,
                               fmax(frame->y + (frame->rotated ? frame->width : frame->height), 1));
    }
}

/* Takes the rig, which may be NULL. */
static LdgRig *finish(const Opening *opening, const char *path, LdgRig *rig)
{
    if (!rig)
        return NULL;
    if (ldg_rig_check(rig, opening->error)) {
        size_unknown_pictures(rig);
        return rig;
    }
    ldg_blame_file(opening->error, path);
    ldg_rig_free(rig);
    return NULL;
}

/* Takes the atlas, which may be NULL. */
static LdgRig *make_flipbook(const Opening *opening, LdgAtlas *given)
{
    g_autoptr(LdgAtlas) atlas = given;
    g_autoptr(LdgRig) rig = ldg_rig_new();
    if (!atlas || !ldg_flipbook_add(rig, atlas, opening->error))
        return NULL;
    ldg_flipbook_guess_gaits(rig);
    rig->name = g_strdup(atlas->name);
    return finish(opening, atlas->path, g_steal_pointer(&rig));
}

static LdgRig *read_skeleton(const Opening *opening, const LdgJson *json, const char *path)
{
    LdgRigNotes *notes = opening->notes;
    const char *chosen = opening->spec->rig && *opening->spec->rig ? opening->spec->rig : NULL;
    g_auto(GStrv) names = ldg_dragonbones_dup_armatures(json);
    for (char **name = names; name && *name && names[1]; name++)
        g_ptr_array_add(notes->rigs, g_strdup(*name));
    return finish(opening, path,
                  ldg_dragonbones_read(json, path, chosen, notes->warnings, notes->files));
}

static LdgRigFormat judge_json(const cJSON *root, const char *path)
{
    if (ldg_dragonbones_is_skeleton(root))
        return LDG_RIG_FORMAT_DRAGONBONES;
    if (ldg_rig_text_is_rig(root) || ldg_path_has_ending(path, ".rig.json"))
        return LDG_RIG_FORMAT_TEXT;
    return ldg_atlas_is_json(root) ? LDG_RIG_FORMAT_SHEET : LDG_RIG_FORMAT_UNKNOWN;
}

static const char *describe_other_json(const cJSON *root)
{
    if (ldg_json_member(root, "skeleton") && ldg_json_member(root, "bones"))
        return _("Spine skeletons are not supported");
    if (ldg_is_dragonbones_atlas(root))
        return _("it is a DragonBones atlas, and no skeleton lies beside it");
    return _("it is not a rig, an Aseprite or TexturePacker sheet, or a DragonBones skeleton");
}

static LdgRig *open_json(const Opening *opening, const char *path)
{
    LdgRigNotes *notes = opening->notes;
    note_source(notes, path,
                ldg_path_has_ending(path, ".rig.json") ? LDG_RIG_FORMAT_TEXT
                                                       : LDG_RIG_FORMAT_UNKNOWN);
    g_autoptr(LdgJson) json = ldg_rig_notes_read_json(notes, path, opening->error);
    if (!json)
        return NULL;
    const cJSON *root = ldg_json_root(json);
    notes->format = judge_json(root, path);
    switch (notes->format) {
    case LDG_RIG_FORMAT_TEXT:
        return finish(opening, path, ldg_rig_text_read(json, path, notes));
    case LDG_RIG_FORMAT_SHEET:
        return make_flipbook(opening, ldg_atlas_read_json(json, path, notes));
    case LDG_RIG_FORMAT_DRAGONBONES:
        return read_skeleton(opening, json, path);
    default:
        break;
    }
    g_autofree char *skeleton =
        ldg_is_dragonbones_atlas(root) ? ldg_find_skeleton_beside(path, notes) : NULL;
    return skeleton ? open_json(opening, skeleton)
                    : refuse(opening, path, describe_other_json(root));
}

static LdgRig *open_picture(const Opening *opening, const char *path)
{
    const LdgAnimationSpec *spec = opening->spec;
    if (spec->frame_count > 0) {
        opening->notes->format = LDG_RIG_FORMAT_SHEET;
        return make_flipbook(opening, ldg_atlas_of_frames(path, spec, opening->notes));
    }
    bool has_grid = spec->cell_width > 0 || spec->cell_height > 0 || spec->grid_clip_count > 0;
    g_autofree char *description = has_grid ? NULL : ldg_find_json_beside(path, opening->notes);
    if (description)
        return open_json(opening, description);
    opening->notes->format = LDG_RIG_FORMAT_GRID;
    return make_flipbook(opening, ldg_atlas_open_grid(path, spec, opening->notes, opening->error));
}

/* NULL for one that may be JSON, or is meant to be. */
static const char *describe_other_file(const char *path, GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (ldg_is_aseprite(data, size))
        return _("Aseprite's own files are not supported; export a sprite sheet with JSON data");
    if (size >= 4 && memcmp(data, "DBDT", 4) == 0)
        return _("DragonBones' binary form is not supported; export it as JSON");
    if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0)
        return _("it is a damaged picture");
    if (ldg_path_has_ending(path, ".json") || (size > 0 && memchr(data, '{', MIN(size, 64))))
        return NULL;
    return _("it is neither JSON nor a picture in a known format");
}

LdgRig *ldg_rig_file_open(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                          GError **error)
{
    static const LdgAnimationSpec plain = {0};
    Opening opening = {spec ? spec : &plain, notes, error};
    int width = 0, height = 0;
    note_source(notes, path, LDG_RIG_FORMAT_UNKNOWN);
    ldg_rig_notes_add_file(notes, path);
    /* A picture that is too large has a size all the same, and its own error. */
    bool is_picture = ldg_picture_file_measure(path, &width, &height, NULL) || width > 0;
    /* As a picture, Aseprite's file has only its first frame. */
    if (is_picture &&
        (opening.spec->frame_count > 0 || !ldg_aseprite_measure(path, &width, &height)))
        return open_picture(&opening, path);
    g_autoptr(GBytes) bytes = ldg_read_file(path, LDG_MAX_RIG_FILE_SIZE, error);
    if (!bytes)
        return NULL;
    const char *other = describe_other_file(path, bytes);
    return other ? refuse(&opening, path, other) : open_json(&opening, path);
}

LdgRig *ldg_rig_file_read(GBytes *bytes, const char *name, LdgRigNotes *notes, GError **error)
{
    Opening opening = {NULL, notes, error};
    note_source(notes, name, LDG_RIG_FORMAT_TEXT);
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, name, error);
    return json ? finish(&opening, name, ldg_rig_text_read(json, name, notes)) : NULL;
}
