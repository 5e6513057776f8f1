#include "grid_edits.h"

#include "animation_edits.h"
#include "atlas_grid.h"
#include "fields.h"
#include "messages.h"
#include "wording.h"

void ldg_spec_set_grid(LdgAnimationSpec *spec, LdgSheetGrid grid)
{
    spec->cell_width = grid.width;
    spec->cell_height = grid.height;
    spec->margin = grid.margin;
    spec->spacing = grid.spacing;
}

static void append_clip(LdgAnimationSpec *spec, LdgGridClip clip, const char *name)
{
    clip.name = g_strdup(name);
    spec->grid_clips = g_renew(LdgGridClip, spec->grid_clips, spec->grid_clip_count + 1);
    spec->grid_clips[spec->grid_clip_count++] = clip;
}

void ldg_spec_list_grid_clips(LdgAnimationSpec *spec, const LdgSheet *sheet, LdgSheetGrid grid)
{
    if (spec->grid_clip_count > 0)
        return;
    g_autoptr(GArray) clips = ldg_grid_default_clips(sheet, grid, spec->file);
    for (guint i = 0; i < clips->len; i++) {
        LdgGridClip clip = g_array_index(clips, LdgGridClip, i);
        append_clip(spec, clip, clip.name);
    }
}

static bool has_clip(const LdgAnimationSpec *spec, const char *name)
{
    for (uint32_t i = 0; i < spec->grid_clip_count; i++)
        if (g_str_equal(spec->grid_clips[i].name, name))
            return true;
    return false;
}

static char *name_new_clip(const LdgAnimationSpec *spec)
{
    for (size_t i = 0; i < LDG_MOVEMENT_CLIP_COUNT; i++) {
        const char *movement = ldg_movement_clips[i].name;
        if (!has_clip(spec, movement) && !ldg_spec_get_choice(spec, movement))
            return g_strdup(movement);
    }
    for (uint32_t number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(_("clip %u"), number);
        if (!has_clip(spec, name))
            return g_steal_pointer(&name);
    }
}

void ldg_spec_add_grid_clip(LdgAnimationSpec *spec, int32_t cell)
{
    LdgGridClip clip = {0};
    ldg_fields_init(ldg_grid_clip_fields, &clip);
    if (spec->grid_clip_count > 0)
        clip.rate = spec->grid_clips[spec->grid_clip_count - 1].rate;
    clip.from = clip.to = cell;
    g_autofree char *name = name_new_clip(spec);
    append_clip(spec, clip, name);
}

/* `to` is NULL to have them go by their defaults. */
static void redirect_uses(LdgAnimationSpec *spec, const char *from, const char *to)
{
    for (uint32_t i = spec->choice_count; i-- > 0;)
        if (g_strcmp0(spec->choices[i].clip, from) == 0)
            ldg_spec_set_choice(spec, spec->choices[i].movement, to);
    const LdgFootstepMarks *marks = ldg_spec_get_footsteps(spec, from);
    if (marks && g_strcmp0(from, to) != 0) {
        if (to)
            ldg_spec_set_footsteps(spec, to, marks);
        ldg_spec_set_footsteps(spec, from, NULL);
    }
    if (g_strcmp0(spec->clip, from) == 0) {
        g_free(spec->clip);
        spec->clip = g_strdup(to);
    }
}

bool ldg_spec_rename_grid_clip(LdgAnimationSpec *spec, uint32_t index, const char *name,
                               GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdup(name ? name : ""));
    LdgGridClip *clip = &spec->grid_clips[index];
    if (!*bare)
        return ldg_refuse(error, _("A clip needs a name"));
    if (!g_str_equal(bare, clip->name) && has_clip(spec, bare))
        return ldg_refuse(error, _("Another clip has that name"));
    redirect_uses(spec, clip->name, bare);
    g_free(clip->name);
    clip->name = g_steal_pointer(&bare);
    return true;
}

void ldg_spec_remove_grid_clip(LdgAnimationSpec *spec, uint32_t index)
{
    LdgGridClip *clip = &spec->grid_clips[index];
    redirect_uses(spec, clip->name, NULL);
    g_free(clip->name);
    memmove(clip, clip + 1, (--spec->grid_clip_count - index) * sizeof *clip);
}
