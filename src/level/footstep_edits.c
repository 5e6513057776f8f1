#include "footstep_edits.h"

#include "animation.h"
#include "clip_names.h"
#include "flipbook_gait.h"
#include "footstep_marks.h"

#include <stdlib.h>

#define EVEN_FRAMES 16

/* ---- Frames ---- */

/* The track that turns a flipbook's pages, or NULL if anything moves between them. */
static const LdgTrackRow *find_pages(const LdgRigRows *rig, const LdgClipRow *clip)
{
    const LdgTrackRow *pages = NULL;
    for (uint32_t i = 0; i < clip->stepped_count && clip->sampled_count == 0; i++) {
        const LdgTrackRow *track = &rig->tracks[clip->first_track + clip->keyed_count + i];
        if (track->slot % LDG_CHANNEL_COUNT == LDG_CHANNEL_FRAME &&
            (!pages || track->key_count > pages->key_count))
            pages = track;
    }
    for (uint32_t i = 0; pages && i < clip->keyed_count; i++)
        if (rig->tracks[clip->first_track + i].key_count > 1)
            return NULL;
    return pages && pages->key_count > 1 && pages->key_count <= LDG_MAX_CLIP_FRAMES ? pages : NULL;
}

static LdgClipFrames list_frames(const LdgRigRows *rig, const LdgClipRow *clip)
{
    LdgClipFrames frames = {0};
    const LdgTrackRow *pages = find_pages(rig, clip);
    for (uint32_t i = 0; i < (pages ? pages->key_count : EVEN_FRAMES); i++) {
        LdgTime time = pages ? rig->keys[pages->first_key + i].time
                             : (LdgTime)((int64_t)clip->duration * i / EVEN_FRAMES);
        if (time < clip->duration)
            frames.times[frames.count++] = time;
    }
    return frames;
}

/* The end of a loop is next to its start. */
static uint32_t find_nearest(const LdgClipFrames *frames, const LdgClipRow *clip, LdgScale part)
{
    uint32_t nearest = 0;
    LdgScale least = clip->loops ? LDG_SCALE_ONE - part : LDG_SCALE_ONE;
    for (uint32_t i = 0; i < frames->count; i++) {
        LdgScale distance = abs(ldg_part_of_clip(frames->times[i], clip->duration) - part);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

LdgClipFrames ldg_read_clip_frames(const LdgArt *art, uint32_t clip)
{
    const LdgClipRow *row = &art->animation->rig.clips[clip];
    LdgClipFrames frames = list_frames(&art->animation->rig, row);
    LdgFootstepMarks marks = ldg_clip_read_footsteps(art->animation, clip);
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
        for (uint32_t i = 0; i < marks.counts[side]; i++)
            frames.has_footstep[find_nearest(&frames, row, marks.parts[side][i])][side] = true;
    return frames;
}

/* ---- Marking ---- */

static const char *name_of(const LdgArt *art, uint32_t clip)
{
    return ldg_animation_clip(art->animation, clip).name;
}

/* The spec's own marks go first, since baking rounds them. */
void ldg_spec_toggle_footstep(LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip,
                              uint32_t frame, LdgSide side)
{
    const LdgClipRow *row = &art->animation->rig.clips[clip];
    LdgClipFrames frames = ldg_read_clip_frames(art, clip);
    g_return_if_fail(frame < frames.count);
    const LdgFootstepMarks *own = ldg_spec_get_footsteps(spec, name_of(art, clip));
    LdgFootstepMarks old = own ? *own : ldg_clip_read_footsteps(art->animation, clip), marks = old;
    marks.counts[side] = 0;
    for (uint32_t i = 0; i < old.counts[side]; i++)
        if (find_nearest(&frames, row, old.parts[side][i]) != frame)
            ldg_marks_add(&marks, side, old.parts[side][i]);
    if (marks.counts[side] == old.counts[side])
        ldg_marks_add(&marks, side, ldg_part_of_clip(frames.times[frame], row->duration));
    ldg_spec_set_footsteps(spec, name_of(art, clip), &marks);
}

/* ---- Proposing ---- */

static bool has_any(const LdgFootstepMarks *marks)
{
    return marks->counts[LDG_SIDE_LEFT] > 0 || marks->counts[LDG_SIDE_RIGHT] > 0;
}

static bool lacks_footsteps(const LdgAnimationSpec *spec, const LdgArt *art,
                            const LdgClipTable *table, uint32_t clip)
{
    const LdgClipRow *row = &art->animation->rig.clips[clip];
    LdgFootstepMarks marks = ldg_clip_read_footsteps(art->animation, clip);
    bool is_gait = spec->network
                       ? row->stride > 0 && !row->climbs
                       : clip == table->used[LDG_MOVE_WALK] || clip == table->used[LDG_MOVE_RUN];
    return is_gait && !has_any(&marks);
}

bool ldg_clip_lacks_footsteps(const LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip)
{
    LdgClipTable table = ldg_read_clip_table(spec, art);
    return lacks_footsteps(spec, art, &table, clip);
}

char *ldg_kind_dup_printless_clip(const LdgDocument *document, uint32_t kind)
{
    const LdgKind *definition = document->kinds->pdata[kind];
    if (document->receivers->len == 0 || definition->prints == 0)
        return NULL;
    const LdgAnimationSpec *spec = &definition->animation;
    g_autoptr(LdgArt) art = ldg_definition_dup_art(document, LDG_DEFINITION_KIND, kind);
    LdgClipTable table = ldg_read_clip_table(spec, art);
    for (uint32_t clip = 0; clip < ldg_animation_rig(art->animation).clip_count; clip++)
        if (lacks_footsteps(spec, art, &table, clip) &&
            !ldg_spec_get_footsteps(spec, name_of(art, clip)))
            return g_strdup(name_of(art, clip));
    return NULL;
}

/* Its pixels are not baked, so the file is read again. */
static LdgFootstepMarks watch_flipbook(const LdgAnimationSpec *spec, const LdgArt *art,
                                       uint32_t clip)
{
    g_autoptr(LdgRigNotes) notes = ldg_rig_notes_new();
    bool may_be_one = art->origin == LDG_ART_READ && art->format != LDG_RIG_FORMAT_DRAGONBONES;
    g_autoptr(LdgRig) rig = may_be_one ? ldg_rig_file_open(art->files[0], spec, notes, NULL) : NULL;
    if (!rig || clip >= rig->clips->len)
        return (LdgFootstepMarks){0};
    return ldg_flipbook_find_footfalls(rig, &g_array_index(rig->clips, LdgRigClip, clip));
}

static bool propose(LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip)
{
    LdgFootstepMarks marks = ldg_clip_find_footfalls(art->animation, clip);
    if (!has_any(&marks))
        marks = watch_flipbook(spec, art, clip);
    if (has_any(&marks))
        ldg_spec_set_footsteps(spec, name_of(art, clip), &marks);
    return has_any(&marks);
}

/* One that the designer has cleared stays so. */
bool ldg_spec_propose_footsteps(LdgAnimationSpec *spec, const LdgArt *art, uint32_t clip)
{
    LdgClipTable table = ldg_read_clip_table(spec, art);
    for (uint32_t other = 0; other < ldg_animation_rig(art->animation).clip_count; other++)
        if (other != clip && lacks_footsteps(spec, art, &table, other) &&
            !ldg_spec_get_footsteps(spec, name_of(art, other)))
            propose(spec, art, other);
    return propose(spec, art, clip);
}
