#include "animation_spec.h"

#include <string.h>

LdgAnimationSpec ldg_animation_spec_copy(const LdgAnimationSpec *spec)
{
    LdgAnimationSpec copy = *spec;
    copy.file = g_strdup(spec->file);
    copy.rig = g_strdup(spec->rig);
    copy.network = g_strdup(spec->network);
    copy.clip = g_strdup(spec->clip);
    copy.choices = g_new(LdgClipChoice, spec->choice_count);
    for (uint32_t i = 0; i < spec->choice_count; i++)
        copy.choices[i] =
            (LdgClipChoice){g_strdup(spec->choices[i].movement), g_strdup(spec->choices[i].clip)};
    copy.frames = g_memdup2(spec->frames, spec->frame_count * sizeof(LdgSpecFrame));
    for (uint32_t i = 0; i < spec->frame_count; i++)
        copy.frames[i].picture = g_strdup(spec->frames[i].picture);
    copy.grid_clips = g_memdup2(spec->grid_clips, spec->grid_clip_count * sizeof(LdgGridClip));
    for (uint32_t i = 0; i < spec->grid_clip_count; i++)
        copy.grid_clips[i].name = g_strdup(spec->grid_clips[i].name);
    copy.marked = g_memdup2(spec->marked, spec->marked_count * sizeof(LdgMarkedClip));
    for (uint32_t i = 0; i < spec->marked_count; i++)
        copy.marked[i].clip = g_strdup(spec->marked[i].clip);
    return copy;
}

void ldg_animation_spec_clear(LdgAnimationSpec *spec)
{
    g_free(spec->file);
    g_free(spec->rig);
    g_free(spec->network);
    g_free(spec->clip);
    for (uint32_t i = 0; i < spec->choice_count; i++) {
        g_free(spec->choices[i].movement);
        g_free(spec->choices[i].clip);
    }
    g_free(spec->choices);
    for (uint32_t i = 0; i < spec->frame_count; i++)
        g_free(spec->frames[i].picture);
    g_free(spec->frames);
    for (uint32_t i = 0; i < spec->grid_clip_count; i++)
        g_free(spec->grid_clips[i].name);
    g_free(spec->grid_clips);
    for (uint32_t i = 0; i < spec->marked_count; i++)
        g_free(spec->marked[i].clip);
    g_free(spec->marked);
    *spec = (LdgAnimationSpec){0};
}

/* Their count if there is none. */
static uint32_t find_marked(const LdgAnimationSpec *spec, const char *clip)
{
    uint32_t at = 0;
    while (at < spec->marked_count && !g_str_equal(spec->marked[at].clip, clip))
        at++;
    return at;
}

const LdgFootstepMarks *ldg_spec_get_footsteps(const LdgAnimationSpec *spec, const char *clip)
{
    uint32_t at = find_marked(spec, clip);
    return at < spec->marked_count ? &spec->marked[at].marks : NULL;
}

void ldg_spec_set_footsteps(LdgAnimationSpec *spec, const char *clip, const LdgFootstepMarks *marks)
{
    uint32_t at = find_marked(spec, clip);
    if (at == spec->marked_count && marks) {
        LdgMarkedClip added = {g_strdup(clip), *marks};
        spec->marked = g_renew(LdgMarkedClip, spec->marked, ++spec->marked_count);
        spec->marked[at] = added;
    } else if (marks) {
        spec->marked[at].marks = *marks;
    } else if (at < spec->marked_count) {
        g_free(spec->marked[at].clip);
        memmove(&spec->marked[at], &spec->marked[at + 1],
                (--spec->marked_count - at) * sizeof(LdgMarkedClip));
    }
}

/* With its length, so that no text can pass for two. */
static void append_text(GString *key, const char *text)
{
    g_string_append_printf(key, " %zu:%s", text ? strlen(text) : 0, text ? text : "");
}

static void append_marked(GString *key, const LdgMarkedClip *marked)
{
    g_string_append(key, " marked");
    append_text(key, marked->clip);
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
        for (uint32_t i = 0; i < marked->marks.counts[side]; i++)
            g_string_append_printf(key, " %d@%d", (int)side, marked->marks.parts[side][i]);
}

char *ldg_animation_spec_dup_key(const LdgAnimationSpec *spec)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %d %d %d %d %d %d %d %u", spec->scale, spec->offset.x, spec->offset.y,
                    spec->flipped, spec->cell_width, spec->cell_height, spec->margin, spec->spacing,
                    spec->choice_count);
    append_text(key, spec->file);
    append_text(key, spec->rig);
    append_text(key, spec->network);
    append_text(key, spec->clip);
    for (uint32_t i = 0; i < spec->choice_count; i++) {
        append_text(key, spec->choices[i].movement);
        append_text(key, spec->choices[i].clip);
    }
    for (uint32_t i = 0; i < spec->grid_clip_count; i++) {
        const LdgGridClip *clip = &spec->grid_clips[i];
        append_text(key, clip->name);
        g_string_append_printf(key, " %d %d %d %d", clip->from, clip->to, clip->rate, clip->loops);
    }
    for (uint32_t i = 0; i < spec->frame_count; i++) {
        const LdgSpecFrame *frame = &spec->frames[i];
        g_string_append_printf(key, " frame %d %d %d %d %d", frame->origin.x, frame->origin.y,
                               frame->size.x, frame->size.y, frame->time);
        append_text(key, frame->picture);
    }
    for (uint32_t i = 0; i < spec->marked_count; i++)
        append_marked(key, &spec->marked[i]);
    return g_string_free(key, FALSE);
}

bool ldg_animation_specs_equal(const LdgAnimationSpec *a, const LdgAnimationSpec *b)
{
    g_autofree char *first = ldg_animation_spec_dup_key(a), *second = ldg_animation_spec_dup_key(b);
    return g_str_equal(first, second);
}
