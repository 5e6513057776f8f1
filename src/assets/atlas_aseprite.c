/* Reads what Aseprite adds to a sheet: tags, slices, and the user data of cels. */
#include "atlas.h"
#include "messages.h"
#include "rig_check.h"

#include <string.h>

#define MOST_REPEATS 65535
#define MOST_CUES 65536

typedef struct {
    const LdgJson *json;
    LdgAtlas *atlas;
    LdgRigNotes *notes;
    size_t step_count;      /* so far */
    int first_frame;        /* the sprite's number of the sheet's first frame */
    bool slices_are_frames; /* it is one picture of parts */
} Reader;

typedef struct {
    const char *name;
    int from, to;
    bool is_reversed, bounces;
    int repeat; /* 0 for ever */
} Tag;

static int count_frames(const Reader *reader)
{
    return (int)reader->atlas->art->frames->len;
}

static bool read_objects(Reader *reader, const cJSON *parent, const char *key, int most,
                         bool (*read)(Reader *, const cJSON *))
{
    const cJSON *list = ldg_json_member(parent, key);
    if (list && !ldg_json_expect(reader->json, list, cJSON_Array))
        return false;
    if (!ldg_json_check_size(reader->json, list, most))
        return false;
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (!ldg_json_expect(reader->json, item, cJSON_Object) || !read(reader, item))
            return false;
    return true;
}

static void warn_of_properties(const Reader *reader, const cJSON *object)
{
    const cJSON *properties = ldg_json_member(object, "properties");
    if (properties && properties->child)
        ldg_rig_notes_warn(reader->notes,
                           ldg_json_dup_message(reader->json, properties,
                                                _("properties are not read; use the user data")));
}

/* ---- Tags ---- */

static bool read_repeat(const LdgJson *json, const cJSON *value, int *repeat)
{
    guint64 count = 0;
    if (!cJSON_IsString(value))
        return !value || ldg_json_read_whole(json, value, 0, MOST_REPEATS, repeat);
    if (!g_ascii_string_to_unsigned(value->valuestring, 10, 0, MOST_REPEATS, &count, NULL))
        return ldg_json_fail(json, value, _("expected a number from %.10g to %.10g"), 0.0,
                             (double)MOST_REPEATS);
    *repeat = (int)count;
    return true;
}

static bool read_tag_fields(const LdgJson *json, const cJSON *object, Tag *tag)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    const cJSON *given = ldg_json_member(object, "direction");
    int direction = 0;
    if (!ldg_json_require(json, object, "name", cJSON_String) ||
        !ldg_json_require(json, object, "from", cJSON_Number) ||
        !ldg_json_require(json, object, "to", cJSON_Number) ||
        !ldg_json_get_string(json, object, "name", &tag->name) ||
        !ldg_json_get_whole(json, object, "from", G_MININT32, G_MAXINT32, &tag->from) ||
        !ldg_json_get_whole(json, object, "to", G_MININT32, G_MAXINT32, &tag->to) ||
        (given && !ldg_json_read_word(json, given, directions, &direction)))
        return false;
    tag->is_reversed = direction % 2 == 1;
    tag->bounces = direction >= 2;
    return read_repeat(json, ldg_json_member(object, "repeat"), &tag->repeat);
}

/* Tags keep the sprite's numbers when an export leaves frames out. With one tag, and just as many
 * frames, it is clear what was left out. Otherwise the tags that fit may be wrong too. */
static bool fit_tag(Reader *reader, const cJSON *object, Tag *tag)
{
    int count = count_frames(reader);
    bool is_alone = !object->next && (!object->prev || object->prev == object);
    if (is_alone && (int64_t)tag->to - tag->from + 1 == count && tag->from >= 0) {
        reader->first_frame = tag->from;
        tag->from = 0;
        tag->to = count - 1;
    }
    if (tag->from >= 0 && tag->from <= tag->to && tag->to < count)
        return true;
    g_autofree char *name = ldg_excerpt(tag->name);
    if (tag->from > tag->to)
        return ldg_json_fail(reader->json, object, _("the tag \"%s\" ends before it begins"), name);
    return ldg_json_fail(reader->json, object,
                         _("the tag \"%s\" has frames %d to %d, but the sheet has only 0 to %d; "
                           "export all frames, the empty ones too"),
                         name, tag->from, tag->to, count - 1);
}

/* A bounce shows its end frames once, and each way counts as a play. */
static size_t count_steps(Tag tag)
{
    size_t span = (size_t)(tag.to - tag.from), plays = (size_t)tag.repeat;
    if (!tag.bounces || span == 0)
        return (span + 1) * MAX(plays, 1);
    return plays ? span * plays + 1 : 2 * span;
}

static uint32_t find_frame(Tag tag, size_t step)
{
    size_t span = (size_t)(tag.to - tag.from);
    size_t along = step % (tag.bounces && span ? 2 * span : span + 1);
    int offset = (int)(along > span ? 2 * span - along : along);
    return (uint32_t)(tag.is_reversed ? tag.to - offset : tag.from + offset);
}

/* A tag's user data may hold "stride 24" among other words. */
static double find_stride(const char *data)
{
    g_autoptr(GRegex) regex =
        g_regex_new("\\bstride[ :=]*([0-9]{1,5}(\\.[0-9]+)?)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, data, 0, &match))
        return 0;
    g_autofree char *number = g_match_info_fetch(match, 1);
    return g_ascii_strtod(number, NULL);
}

static bool read_tag(Reader *reader, const cJSON *object)
{
    Tag tag = {0};
    const char *data = NULL;
    if (!read_tag_fields(reader->json, object, &tag) || !fit_tag(reader, object, &tag) ||
        !ldg_json_get_string(reader->json, object, "data", &data))
        return false;
    reader->step_count += count_steps(tag);
    if (reader->step_count > LDG_MAX_ATLAS_STEPS)
        return ldg_json_fail(reader->json, object, _("the tags show more than %d frames in all"),
                             LDG_MAX_ATLAS_STEPS);
    const char *name = *tag.name ? tag.name : reader->atlas->name;
    LdgAtlasClip *clip = ldg_atlas_add_clip(reader->atlas, name);
    clip->loops = tag.repeat == 0;
    clip->stride = data ? find_stride(data) : 0;
    for (size_t step = 0; step < count_steps(tag); step++)
        ldg_atlas_add_step(reader->atlas, clip, find_frame(tag, step));
    if (!g_str_equal(clip->name, name)) {
        g_autofree char *shown = ldg_excerpt(clip->name);
        ldg_rig_notes_warn(
            reader->notes,
            ldg_json_dup_message(reader->json, object,
                                 _("an earlier tag has the same name, so this one is \"%s\""),
                                 shown));
    }
    warn_of_properties(reader, object);
    return true;
}

/* ---- Slices ---- */

typedef struct {
    int frame;
    double x, y, width, height; /* in the canvas. A width of 0 hides it */
    bool has_pivot;
    double pivot_x, pivot_y; /* from its corner; its middle if it has none */
} SliceKey;

static bool get_length(const LdgJson *json, const cJSON *object, const char *key, double *length)
{
    return ldg_json_require(json, object, key, cJSON_Number) &&
           ldg_json_get_number(json, object, key, -G_MAXUINT16, G_MAXUINT16, length);
}

static bool read_slice_key(const Reader *reader, const cJSON *object, SliceKey *key)
{
    const LdgJson *json = reader->json;
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    const cJSON *bounds = ldg_json_require(json, object, "bounds", cJSON_Object);
    const cJSON *pivot = ldg_json_member(object, "pivot");
    if (!bounds || !ldg_json_get_whole(json, object, "frame", 0, G_MAXINT32, &key->frame) ||
        !get_length(json, bounds, "x", &key->x) || !get_length(json, bounds, "y", &key->y) ||
        !get_length(json, bounds, "w", &key->width) || !get_length(json, bounds, "h", &key->height))
        return false;
    key->has_pivot = pivot != NULL;
    key->pivot_x = key->width / 2;
    key->pivot_y = key->height / 2;
    return !pivot || (ldg_json_expect(json, pivot, cJSON_Object) &&
                      get_length(json, pivot, "x", &key->pivot_x) &&
                      get_length(json, pivot, "y", &key->pivot_y));
}

/* What of the sheet's one frame lies in the slice. */
static void add_slice_frame(LdgAtlas *atlas, const char *name, SliceKey key)
{
    LdgRigFrame whole = g_array_index(atlas->art->frames, LdgRigFrame, 0);
    double left = CLAMP(key.x - whole.left, 0, whole.width);
    double top = CLAMP(key.y - whole.top, 0, whole.height);
    LdgRigFrame *frame =
        ldg_atlas_add_frame(atlas, name, g_array_index(atlas->durations, double, 0));
    *frame = (LdgRigFrame){.name = frame->name,
                           .picture = whole.picture,
                           .x = whole.x + left,
                           .y = whole.y + top,
                           .width = CLAMP(key.x + key.width - whole.left, left, whole.width) - left,
                           .height = CLAMP(key.y + key.height - whole.top, top, whole.height) - top,
                           .left = whole.left + left - key.x,
                           .top = whole.top + top - key.y,
                           .full_width = key.width,
                           .full_height = key.height,
                           .pivot_x = key.pivot_x,
                           .pivot_y = key.pivot_y};
    if (key.has_pivot)
        atlas->pivots = LDG_PIVOTS_GIVEN;
}

static int compare_mark_keys(const void *one, const void *other)
{
    const LdgAtlasMarkKey *a = one, *b = other;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

/* Whether a slice is where the frames stand, by its name. Aseprite calls a new one "Slice 1". */
static LdgPivots judge_slice(const char *name, bool has_pivot)
{
    if (g_regex_match_simple("^(feet|ground)$", name, G_REGEX_CASELESS, 0))
        return LDG_PIVOTS_FEET;
    const char *names = has_pivot ? "^(pivot|origin|anchor|root|body|slice ?[0-9]*)$"
                                  : "^(pivot|origin|anchor|root)$";
    return g_regex_match_simple(names, name, G_REGEX_CASELESS, 0) ? LDG_PIVOTS_GIVEN
                                                                  : LDG_PIVOTS_NONE;
}

static void stand_on(LdgAtlas *atlas, const LdgAtlasMark *mark)
{
    for (guint i = 0; i < atlas->art->frames->len; i++) {
        LdgRigFrame *frame = &g_array_index(atlas->art->frames, LdgRigFrame, i);
        LdgAtlasMarkKey key = ldg_atlas_mark_find(mark, i);
        frame->pivot_x = key.x;
        frame->pivot_y = key.y;
    }
}

static void add_mark(LdgAtlas *atlas, const char *name, const GArray *keys)
{
    LdgPivots role = judge_slice(name, g_array_index(keys, SliceKey, 0).has_pivot);
    LdgAtlasMark mark = {g_strdup(name), g_array_new(FALSE, FALSE, sizeof(LdgAtlasMarkKey))};
    for (guint i = 0; i < keys->len; i++) {
        SliceKey key = g_array_index(keys, SliceKey, i);
        double down = role == LDG_PIVOTS_FEET && !key.has_pivot ? key.height : key.pivot_y;
        LdgAtlasMarkKey place = {(uint32_t)key.frame, key.x + key.pivot_x, key.y + down};
        g_array_append_val(mark.keys, place);
    }
    g_array_sort(mark.keys, compare_mark_keys);
    g_array_append_val(atlas->marks, mark);
    if (role > atlas->pivots) {
        atlas->pivots = role;
        stand_on(atlas, &mark);
    }
}

static bool read_slice(Reader *reader, const cJSON *object)
{
    const LdgJson *json = reader->json;
    const cJSON *name = ldg_json_require(json, object, "name", cJSON_String), *center = NULL;
    const cJSON *list = name ? ldg_json_require(json, object, "keys", cJSON_Array) : NULL;
    if (!list)
        return false;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(SliceKey));
    for (const cJSON *item = list->child; item; item = item->next) {
        SliceKey key = {0};
        if (!read_slice_key(reader, item, &key))
            return false;
        key.frame = MAX(key.frame - reader->first_frame, 0);
        if (key.width > 0 && key.height > 0)
            g_array_append_val(keys, key);
        center = center ? center : ldg_json_member(item, "center");
    }
    if (center)
        ldg_rig_notes_warn(
            reader->notes,
            ldg_json_dup_message(
                json, center,
                _("nine-slice borders are not supported; the frame scales as a whole")));
    if (keys->len > 0 && reader->slices_are_frames)
        add_slice_frame(reader->atlas, name->valuestring, g_array_index(keys, SliceKey, 0));
    else if (keys->len > 0)
        add_mark(reader->atlas, name->valuestring, keys);
    warn_of_properties(reader, object);
    return true;
}

/* ---- Layers ---- */

/* Each line, or each part between semicolons, is a name and then a payload: "footstep left". */
static void add_cues(LdgAtlas *atlas, uint32_t frame, const char *data)
{
    g_auto(GStrv) lines = g_strsplit_set(data, ";\n", -1);
    for (char **line = lines; *line; line++) {
        char *name = g_strstrip(*line);
        size_t length = strcspn(name, " :=");
        const char *payload = name + length + strspn(name + length, " :=");
        if (length == 0)
            continue;
        LdgAtlasCue cue = {frame, g_strndup(name, length), *payload ? g_strdup(payload) : NULL};
        g_array_append_val(atlas->cues, cue);
    }
}

static bool read_cel(Reader *reader, const cJSON *object)
{
    const char *data = "";
    int frame = 0;
    if (!ldg_json_require(reader->json, object, "frame", cJSON_Number) ||
        !ldg_json_get_whole(reader->json, object, "frame", 0, G_MAXINT32, &frame) ||
        !ldg_json_get_string(reader->json, object, "data", &data))
        return false;
    if (frame >= reader->first_frame)
        add_cues(reader->atlas, (uint32_t)(frame - reader->first_frame), data);
    warn_of_properties(reader, object);
    return reader->atlas->cues->len <= MOST_CUES ||
           ldg_json_fail(reader->json, object, _("there are more than %d events"), MOST_CUES);
}

/* Split layers are named "guard (Body) 0.aseprite", and the tags count only the first one's. */
static void warn_if_split(const Reader *reader, const cJSON *layer, const char *name)
{
    const GArray *frames = reader->atlas->art->frames;
    g_autofree char *sign = g_strdup_printf("(%s)", name);
    if (strstr(g_array_index(frames, LdgRigFrame, frames->len - 1).name, sign) &&
        !strstr(g_array_index(frames, LdgRigFrame, 0).name, sign))
        ldg_rig_notes_warn(reader->notes,
                           ldg_json_dup_message(reader->json, layer,
                                                _("split layers are not supported, so only the "
                                                  "first one plays; export them merged")));
}

static bool read_layer(Reader *reader, const cJSON *object)
{
    const char *name = "";
    if (!ldg_json_get_string(reader->json, object, "name", &name))
        return false;
    warn_if_split(reader, object, name);
    return read_objects(reader, object, "cels", LDG_MAX_BAKED_FRAMES, read_cel);
}

static int compare_cues(const void *one, const void *other)
{
    const LdgAtlasCue *a = one, *b = other;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

bool ldg_atlas_read_aseprite(LdgAtlas *atlas, const LdgJson *json, const cJSON *meta,
                             LdgRigNotes *notes)
{
    Reader reader = {.json = json, .atlas = atlas, .notes = notes};
    if (!read_objects(&reader, meta, "frameTags", LDG_MAX_BAKED_CLIPS, read_tag) ||
        !read_objects(&reader, meta, "layers", G_MAXUINT16, read_layer))
        return false;
    if (atlas->clips->len > 0 && ldg_atlas_looks_reordered(atlas))
        ldg_rig_notes_warn(
            notes, ldg_json_dup_message(
                       json, ldg_json_member(meta, "frameTags"),
                       _("tags count frames in the file's order, but these are not in the order of "
                         "their numbers; export it again if a tool has sorted it")));
    g_array_sort(atlas->cues, compare_cues);
    reader.slices_are_frames = count_frames(&reader) == 1 && atlas->clips->len == 0 &&
                               !g_array_index(atlas->art->frames, LdgRigFrame, 0).rotated &&
                               cJSON_GetArraySize(ldg_json_member(meta, "slices")) > 1;
    if (!read_objects(&reader, meta, "slices", LDG_MAX_ATLAS_SLICES, read_slice))
        return false;
    if (reader.slices_are_frames)
        ldg_atlas_add_clips_by_name(atlas, 1);
    return true;
}
