#include "atlas.h"

#include "messages.h"

#include <string.h>

static void clear_clip(void *data)
{
    LdgAtlasClip *clip = data;
    g_free(clip->name);
    g_array_unref(clip->steps);
}

static void clear_cue(void *data)
{
    LdgAtlasCue *cue = data;
    g_free(cue->name);
    g_free(cue->payload);
}

static void clear_mark(void *data)
{
    LdgAtlasMark *mark = data;
    g_free(mark->name);
    g_array_unref(mark->keys);
}

LdgAtlas *ldg_atlas_new(const char *path)
{
    LdgAtlas *atlas = g_new(LdgAtlas, 1);
    *atlas = (LdgAtlas){.path = g_strdup(path),
                        .name = g_filename_display_basename(path),
                        .art = ldg_rig_new(),
                        .durations = g_array_new(FALSE, FALSE, sizeof(double)),
                        .clips = g_array_new(FALSE, FALSE, sizeof(LdgAtlasClip)),
                        .cues = g_array_new(FALSE, FALSE, sizeof(LdgAtlasCue)),
                        .marks = g_array_new(FALSE, FALSE, sizeof(LdgAtlasMark)),
                        .frame_names = g_hash_table_new(g_str_hash, g_str_equal),
                        .clip_names = g_hash_table_new(g_str_hash, g_str_equal)};
    g_array_set_clear_func(atlas->clips, clear_clip);
    g_array_set_clear_func(atlas->cues, clear_cue);
    g_array_set_clear_func(atlas->marks, clear_mark);
    char *ending = *atlas->name ? strchr(atlas->name + 1, '.') : NULL;
    if (ending)
        *ending = '\0';
    return atlas;
}

void ldg_atlas_free(LdgAtlas *atlas)
{
    g_free(atlas->path);
    g_free(atlas->name);
    ldg_rig_free(atlas->art);
    g_array_unref(atlas->durations);
    g_array_unref(atlas->clips);
    g_array_unref(atlas->cues);
    g_array_unref(atlas->marks);
    g_hash_table_unref(atlas->frame_names);
    g_hash_table_unref(atlas->clip_names);
    g_free(atlas);
}

LdgRigFrame *ldg_atlas_add_frame(LdgAtlas *atlas, const char *name, double seconds)
{
    LdgRigFrame *frame = ldg_rig_add_frame(atlas->art, name);
    if (!g_hash_table_contains(atlas->frame_names, name))
        g_hash_table_insert(atlas->frame_names, frame->name,
                            GUINT_TO_POINTER(atlas->durations->len));
    g_array_append_val(atlas->durations, seconds);
    return frame;
}

LdgAtlasClip *ldg_atlas_add_clip(LdgAtlas *atlas, const char *name)
{
    LdgAtlasClip clip = {.name = g_strdup(name),
                         .steps = g_array_new(FALSE, FALSE, sizeof(LdgAtlasStep)),
                         .loops = true};
    void *first = NULL, *count = NULL;
    while (g_hash_table_contains(atlas->clip_names, clip.name)) {
        g_hash_table_lookup_extended(atlas->clip_names, name, &first, &count);
        guint number = GPOINTER_TO_UINT(count) + 1;
        g_hash_table_insert(atlas->clip_names, first, GUINT_TO_POINTER(number));
        g_free(clip.name);
        clip.name = g_strdup_printf("%s %u", name, number);
    }
    g_hash_table_insert(atlas->clip_names, clip.name, GUINT_TO_POINTER(1));
    g_array_append_val(atlas->clips, clip);
    return &g_array_index(atlas->clips, LdgAtlasClip, atlas->clips->len - 1);
}

void ldg_atlas_add_step(const LdgAtlas *atlas, LdgAtlasClip *clip, uint32_t frame)
{
    LdgAtlasStep step = {frame, g_array_index(atlas->durations, double, frame)};
    g_array_append_val(clip->steps, step);
}

/* ---- Clips from the names of frames ---- */

typedef struct {
    uint32_t clip, frame;
    uint64_t number;
} Member;

static int compare_members(const void *one, const void *other)
{
    const Member *a = one, *b = other;
    return (a->number > b->number) - (a->number < b->number);
}

static GRegex *new_name_regex(void)
{
    return g_regex_new(
        "^(.{0,200}?)(?:[-_ "
        "./:#(]*+([0-9]++)\\)?)?(?:\\.(?:png|gif|jpe?g|webp|bmp|tga|psd|svg|ase(?:prite)?))?$",
        G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
}

/* "walk_03.png" and "walk/3" both give "walk" and 3. */
static char *split_name(const GRegex *regex, const char *name, uint64_t *number)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, name, 0, &match))
        return g_strdup(name);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    *number = digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
    return g_match_info_fetch(match, 1);
}

void ldg_atlas_add_clips_by_name(LdgAtlas *atlas, uint32_t first)
{
    g_autoptr(GRegex) regex = new_name_regex();
    g_autoptr(GHashTable) clips = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (uint32_t i = first; i < atlas->art->frames->len; i++) {
        Member member = {.frame = i};
        char *name = split_name(regex, g_array_index(atlas->art->frames, LdgRigFrame, i).name,
                                &member.number);
        if (!g_hash_table_contains(clips, name)) {
            g_hash_table_insert(clips, g_strdup(name), GUINT_TO_POINTER(atlas->clips->len));
            ldg_atlas_add_clip(atlas, *name ? name : atlas->name);
        }
        member.clip = GPOINTER_TO_UINT(g_hash_table_lookup(clips, name));
        g_array_append_val(members, member);
        g_free(name);
    }
    g_array_sort(members, compare_members); /* which is stable */
    for (guint i = 0; i < members->len; i++) {
        Member member = g_array_index(members, Member, i);
        ldg_atlas_add_step(atlas, &g_array_index(atlas->clips, LdgAtlasClip, member.clip),
                           member.frame);
    }
}

bool ldg_atlas_looks_reordered(const LdgAtlas *atlas)
{
    const GArray *frames = atlas->art->frames;
    if (g_hash_table_size(atlas->frame_names) < frames->len)
        return false;
    g_autoptr(GRegex) regex = new_name_regex();
    g_autofree char *before = NULL;
    uint64_t last = 0;
    for (guint i = 0; i < frames->len; i++) {
        uint64_t number = 0;
        g_autofree char *name =
            split_name(regex, g_array_index(frames, LdgRigFrame, i).name, &number);
        if (g_strcmp0(name, before) == 0 && number < last)
            return true;
        g_free(before);
        before = g_steal_pointer(&name);
        last = number;
    }
    return false;
}

/* ---- Frames ---- */

LdgAtlasMarkKey ldg_atlas_mark_find(const LdgAtlasMark *mark, uint32_t frame)
{
    const LdgAtlasMarkKey *keys = &g_array_index(mark->keys, LdgAtlasMarkKey, 0);
    guint low = 0, high = mark->keys->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(keys[middle].frame <= frame ? &low : &high) = middle;
    }
    return keys[low];
}

void ldg_atlas_copy_frame(const LdgAtlas *atlas, uint32_t index, LdgRig *rig, LdgRigFrame *frame)
{
    char *name = frame->name;
    *frame = g_array_index(atlas->art->frames, LdgRigFrame, index);
    const LdgRigPicture *picture =
        &g_array_index(atlas->art->pictures, LdgRigPicture, frame->picture);
    frame->name = name;
    frame->picture = ldg_rig_add_picture(rig, picture->path, picture->width, picture->height);
}

bool ldg_check_frame_fits(const LdgJson *json, const cJSON *at, const LdgRigFrame *frame,
                          const LdgRigPicture *picture)
{
    double width = frame->rotated ? frame->height : frame->width;
    double height = frame->rotated ? frame->width : frame->height;
    if (frame->x >= 0 && frame->y >= 0 && frame->x + width <= picture->width &&
        frame->y + height <= picture->height)
        return true;
    g_autofree char *name = g_filename_display_basename(picture->path);
    g_autofree char *shown = ldg_excerpt(name);
    return ldg_json_fail(json, at, _("it reaches outside \"%s\", which has %g by %g pixels"), shown,
                         picture->width, picture->height);
}
