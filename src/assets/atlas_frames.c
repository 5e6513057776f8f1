#include "atlas_frames.h"

#include "picture_file.h"

static uint32_t add_picture(LdgAtlas *atlas, const char *name, LdgRigNotes *notes)
{
    g_autofree char *folder = g_path_get_dirname(atlas->path);
    g_autofree char *path =
        name ? g_canonicalize_filename(name, folder) : g_canonicalize_filename(atlas->path, NULL);
    int width = 0, height = 0;
    ldg_rig_notes_add_file(notes, path);
    ldg_picture_file_measure(path, &width, &height, NULL);
    return ldg_rig_add_picture(atlas->art, path, width, height);
}

LdgAtlas *ldg_atlas_of_frames(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes)
{
    LdgAtlas *atlas = ldg_atlas_new(path);
    atlas->pivots = LDG_PIVOTS_BOXED;
    LdgAtlasClip *clip = ldg_atlas_add_clip(atlas, "idle");
    uint32_t picture = 0;
    for (uint32_t i = 0; i < spec->frame_count; i++) {
        const LdgSpecFrame *given = &spec->frames[i];
        if (i == 0 || g_strcmp0(given->picture, spec->frames[i - 1].picture) != 0)
            picture = add_picture(atlas, given->picture, notes);
        g_autofree char *name = g_strdup_printf("%u", i);
        LdgRigFrame *frame = ldg_atlas_add_frame(atlas, name, given->time / 1000.0);
        frame->picture = picture;
        frame->x = given->origin.x;
        frame->y = given->origin.y;
        frame->width = frame->full_width = given->size.x;
        frame->height = frame->full_height = frame->pivot_y = given->size.y;
        frame->pivot_x = frame->width / 2;
        ldg_atlas_add_step(atlas, clip, i);
    }
    return atlas;
}
