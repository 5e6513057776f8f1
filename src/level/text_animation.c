#include "text_animation.h"

#include "footstep_marks.h"
#include "json_writer.h"
#include "messages.h"
#include "text_out.h"

#include <string.h>

/* ---- Reading ---- */

static bool read_grid_clip(const LdgJson *json, const cJSON *value, LdgGridClip *clip)
{
    clip->name = g_strdup(value->string);
    ldg_fields_init(ldg_grid_clip_fields, clip);
    if (!ldg_read_record(json, value, ldg_grid_clip_fields, clip) ||
        !ldg_json_require(json, value, "from", cJSON_Number))
        return false;
    if (!ldg_json_member(value, "to"))
        clip->to = clip->from;
    return true;
}

static bool read_grid_clips(const LdgJson *json, const cJSON *object, LdgAnimationSpec *spec)
{
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    spec->grid_clips = g_new0(LdgGridClip, (size_t)cJSON_GetArraySize(object));
    for (const cJSON *value = object->child; value; value = value->next)
        if (!read_grid_clip(json, value, &spec->grid_clips[spec->grid_clip_count++]))
            return false;
    return true;
}

static bool read_choices(const LdgJson *json, const cJSON *object, LdgAnimationSpec *spec)
{
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    spec->choices = g_new0(LdgClipChoice, (size_t)cJSON_GetArraySize(object));
    for (const cJSON *value = object->child; value; value = value->next) {
        if (!cJSON_IsNull(value) && !ldg_json_expect(json, value, cJSON_String))
            return false;
        spec->choices[spec->choice_count++] = (LdgClipChoice){
            g_strdup(value->string), g_strdup(cJSON_IsNull(value) ? "" : value->valuestring)};
    }
    return true;
}

static bool expect_at_most(const LdgJson *json, const cJSON *value, int type, int most)
{
    return ldg_json_expect(json, value, type) &&
           (cJSON_GetArraySize(value) <= most ||
            ldg_json_fail(json, value, _("there are more than the limit of %d"), most));
}

static bool read_frames(const LdgJson *json, const cJSON *list, LdgAnimationSpec *spec)
{
    if (!expect_at_most(json, list, cJSON_Array, LDG_MAX_SPEC_FRAMES))
        return false;
    spec->frames = g_new0(LdgSpecFrame, (size_t)cJSON_GetArraySize(list));
    for (const cJSON *value = list->child; value; value = value->next) {
        LdgSpecFrame *frame = &spec->frames[spec->frame_count++];
        ldg_fields_init(ldg_spec_frame_fields, frame);
        if (!ldg_read_record(json, value, ldg_spec_frame_fields, frame) ||
            !ldg_json_require(json, value, "size", cJSON_Array))
            return false;
    }
    return true;
}

static bool read_marks(const LdgJson *json, const cJSON *list, LdgSide side,
                       LdgFootstepMarks *marks)
{
    if (!expect_at_most(json, list, cJSON_Array, LDG_MAX_MARKS))
        return false;
    for (const cJSON *value = list->child; value; value = value->next) {
        LdgScale part = 0;
        if (!ldg_read_number(json, value, &ldg_marks_fields[side], &part))
            return false;
        ldg_marks_add(marks, side, part);
    }
    return true;
}

static bool read_footsteps(const LdgJson *json, const cJSON *object, LdgAnimationSpec *spec)
{
    if (!expect_at_most(json, object, cJSON_Object, LDG_MAX_MARKED_CLIPS))
        return false;
    for (const cJSON *clip = object->child; clip; clip = clip->next) {
        LdgFootstepMarks marks = {0};
        if (!ldg_read_record(json, clip, ldg_marks_fields, &marks))
            return false;
        for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++) {
            const cJSON *list = ldg_json_member(clip, ldg_marks_fields[side].name);
            if (list && !read_marks(json, list, side, &marks))
                return false;
        }
        ldg_spec_set_footsteps(spec, clip->string, &marks);
    }
    return true;
}

bool ldg_read_animation(const LdgJson *json, const cJSON *value, const char *folder,
                        LdgAnimationSpec *spec)
{
    if (cJSON_IsString(value))
        return ldg_read_path(json, value, folder, &spec->file);
    if (!cJSON_IsObject(value))
        return ldg_json_fail(json, value,
                             _("expected the path of a file, or an object as {\"file\": PATH}"));
    const cJSON *frames = ldg_json_member(value, "frames");
    const cJSON *clips = ldg_json_member(value, "clips");
    const cJSON *movements = ldg_json_member(value, "movements");
    const cJSON *footsteps = ldg_json_member(value, "footsteps");
    return ldg_read_records(json, value, &(LdgTarget){ldg_animation_fields, spec}, 1, folder) &&
           (!frames || read_frames(json, frames, spec)) &&
           (!clips || read_grid_clips(json, clips, spec)) &&
           (!movements || read_choices(json, movements, spec)) &&
           (!footsteps || read_footsteps(json, footsteps, spec));
}

bool ldg_animation_spec_parse(const char *text, const char *place, const char *folder,
                              LdgAnimationSpec *spec, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, place, error);
    return json && ldg_read_animation(json, ldg_json_root(json), folder, spec);
}

/* ---- Writing ---- */

static void write_marked(GString *out, const LdgMarkedClip *marked)
{
    ldg_out_open_object(out, marked->clip, 0);
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++) {
        if (marked->marks.counts[side] == 0)
            continue;
        ldg_out_open_list(out, ldg_marks_fields[side].name);
        for (uint32_t i = 0; i < marked->marks.counts[side]; i++) {
            ldg_out_next_entry(out);
            ldg_json_append_scaled(out, marked->marks.parts[side][i], LDG_SCALE_ONE);
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
}

static void write_frames(GString *out, const LdgAnimationSpec *spec)
{
    ldg_out_open_list(out, "frames");
    for (uint32_t i = 0; i < spec->frame_count; i++) {
        ldg_out_next_entry(out);
        g_string_append_c(out, '{');
        ldg_out_fields(out, ldg_spec_frame_fields, &spec->frames[i]);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void write_lists(GString *out, const LdgAnimationSpec *spec)
{
    if (spec->frame_count > 0)
        write_frames(out, spec);
    size_t start = ldg_out_open_object(out, "clips", 0);
    for (uint32_t i = 0; i < spec->grid_clip_count; i++)
        ldg_out_record(out, spec->grid_clips[i].name, 0, ldg_grid_clip_fields,
                       &spec->grid_clips[i]);
    ldg_out_close_unless_empty(out, start);
    start = ldg_out_open_object(out, "movements", 0);
    for (uint32_t i = 0; i < spec->choice_count; i++)
        ldg_out_string(out, spec->choices[i].movement,
                       spec->choices[i].clip ? spec->choices[i].clip : "");
    ldg_out_close_unless_empty(out, start);
    start = ldg_out_open_object(out, "footsteps", 0);
    for (uint32_t i = 0; i < spec->marked_count; i++)
        write_marked(out, &spec->marked[i]);
    ldg_out_close_unless_empty(out, start);
}

static bool has_only_a_file(const LdgAnimationSpec *spec)
{
    for (const LdgField *field = ldg_animation_fields + 1; field->name; field++)
        if (!ldg_out_has_default(field, spec))
            return false;
    return spec->frame_count == 0 && spec->grid_clip_count == 0 && spec->choice_count == 0 &&
           spec->marked_count == 0;
}

char *ldg_animation_spec_print(const LdgAnimationSpec *spec)
{
    bool is_short = has_only_a_file(spec);
    if (is_short && ldg_out_has_default(ldg_animation_fields, spec))
        return NULL;
    GString *out = g_string_new(NULL);
    if (is_short) {
        ldg_json_append_string(out, spec->file);
    } else {
        g_string_append_c(out, '{');
        ldg_out_fields(out, ldg_animation_fields, spec);
        write_lists(out, spec);
        g_string_append_c(out, '}');
    }
    return g_string_free(out, FALSE);
}

void ldg_out_animation(GString *out, const LdgAnimationSpec *spec)
{
    g_autofree char *text = ldg_animation_spec_print(spec);
    if (text) {
        ldg_out_key(out, "animation");
        g_string_append(out, text);
    }
}
