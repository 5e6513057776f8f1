#include "atlas_grid.h"

#include "files.h"
#include "grid_guess.h"
#include "messages.h"
#include "paths.h"
#include "rig_check.h"

static LdgPatch find_cell(const LdgSheet *sheet, LdgSheetGrid grid, int cell)
{
    int columns = ldg_grid_count_columns(grid, sheet);
    return (LdgPatch){grid.margin + cell % columns * (grid.width + grid.spacing),
                      grid.margin + cell / columns * (grid.height + grid.spacing), grid.width,
                      grid.height};
}

static bool is_clear(const LdgSheet *sheet, LdgSheetGrid grid, int cell)
{
    return ldg_patch_is_clear(sheet->texture,
                              ldg_sheet_locate(sheet, find_cell(sheet, grid, cell)));
}

static int64_t count_cells(const LdgSheet *sheet, LdgSheetGrid grid)
{
    return (int64_t)ldg_grid_count_columns(grid, sheet) * ldg_grid_count_rows(grid, sheet);
}

/* "run_strip8.png" and "run (32x32).png" both give "run". */
static char *dup_clip_name(const char *path)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "(?<=.)([-_ (]*(strip[0-9]+|[0-9]+ ?x ?[0-9]+|(sprite)?[-_ ]?sheet)\\)?)*\\.[^.]*$",
        G_REGEX_CASELESS, 0, NULL);
    g_autofree char *file = g_filename_display_basename(path);
    char *name = g_regex_replace_literal(regex, file, -1, 0, "", 0, NULL);
    return name ? name : g_steal_pointer(&file);
}

static void clear_clip(void *clip)
{
    g_free(((LdgGridClip *)clip)->name);
}

GArray *ldg_grid_default_clips(const LdgSheet *sheet, LdgSheetGrid grid, const char *path)
{
    GArray *clips = g_array_new(FALSE, FALSE, sizeof(LdgGridClip));
    g_array_set_clear_func(clips, clear_clip);
    int count = (int)MIN(count_cells(sheet, grid), LDG_MAX_GRID_FRAMES);
    int columns = ldg_grid_count_columns(grid, sheet), run = columns == 1 ? count : columns;
    for (int first = 0; first < count; first += run) {
        LdgGridClip clip = {.from = first,
                            .to = MIN(first + run, count) - 1,
                            .rate = LDG_FLIPBOOK_RATE * LDG_PIXEL,
                            .loops = true};
        while (clip.from <= clip.to && is_clear(sheet, grid, clip.from))
            clip.from++;
        while (clip.from < clip.to && is_clear(sheet, grid, clip.to))
            clip.to--;
        if (clip.from > clip.to)
            continue;
        /* A level refers to these names, so they are the same in every language. */
        clip.name = run == count ? dup_clip_name(path) : g_strdup_printf("row %d", first / run + 1);
        g_array_append_val(clips, clip);
    }
    return clips;
}

static bool check_grid(const LdgSheet *sheet, LdgSheetGrid grid, GError **error)
{
    if (MIN(grid.margin, grid.spacing) < 0 || grid.spacing > G_MAXUINT16 ||
        grid.width > sheet->width || grid.height > sheet->height || count_cells(sheet, grid) == 0)
        return ldg_refuse(error, _("no cell of %d by %d pixels fits in its %d by %d"), grid.width,
                          grid.height, sheet->width, sheet->height);
    return count_cells(sheet, grid) <= LDG_MAX_GRID_FRAMES ||
           ldg_refuse(error, _("cells of %d by %d pixels make more than %d frames"), grid.width,
                      grid.height, LDG_MAX_GRID_FRAMES);
}

static void add_frames(LdgAtlas *atlas, const LdgSheet *sheet)
{
    g_autofree char *path = g_canonicalize_filename(atlas->path, NULL);
    uint32_t picture = ldg_rig_add_picture(atlas->art, path, sheet->width, sheet->height);
    for (int i = 0; i < count_cells(sheet, atlas->grid); i++) {
        LdgPatch cell = find_cell(sheet, atlas->grid, i);
        g_autofree char *name = g_strdup_printf("%d", i);
        LdgRigFrame *frame = ldg_atlas_add_frame(atlas, name, 1.0 / LDG_FLIPBOOK_RATE);
        frame->picture = picture;
        frame->x = cell.x;
        frame->y = cell.y;
        frame->width = frame->full_width = cell.width;
        frame->height = frame->full_height = cell.height;
        frame->pivot_x = frame->width / 2;
        frame->pivot_y = frame->height / 2;
    }
}

/* One whose `from` is after its `to` plays backwards. */
static bool add_clip(LdgAtlas *atlas, const LdgGridClip *given, size_t *steps, GError **error)
{
    int count = (int)atlas->art->frames->len, way = given->from <= given->to ? 1 : -1;
    const char *name = given->name && *given->name ? given->name : atlas->name;
    if (MIN(given->from, given->to) < 0 || MAX(given->from, given->to) >= count) {
        g_autofree char *shown = ldg_excerpt(name);
        return ldg_refuse(error,
                          _("the clip \"%s\" has cells %d to %d, but the grid has only 0 to %d"),
                          shown, given->from, given->to, count - 1);
    }
    LdgAtlasClip *clip = ldg_atlas_add_clip(atlas, name);
    clip->loops = given->loops;
    double seconds = given->rate > 0 ? (double)LDG_PIXEL / given->rate : 1.0 / LDG_FLIPBOOK_RATE;
    for (int cell = given->from; cell != given->to + way; cell += way) {
        LdgAtlasStep step = {(uint32_t)cell, seconds};
        g_array_append_val(clip->steps, step);
    }
    *steps += clip->steps->len;
    return *steps <= LDG_MAX_ATLAS_STEPS ||
           ldg_refuse(error, _("the clips show more than %d frames in all"), LDG_MAX_ATLAS_STEPS);
}

static bool cut(LdgAtlas *atlas, const LdgSheet *sheet, const LdgAnimationSpec *spec,
                GError **error)
{
    if (!check_grid(sheet, atlas->grid, error))
        return false;
    add_frames(atlas, sheet);
    g_autoptr(GArray) rows =
        spec->grid_clip_count ? NULL : ldg_grid_default_clips(sheet, atlas->grid, atlas->path);
    const LdgGridClip *clips = rows ? (LdgGridClip *)(void *)rows->data : spec->grid_clips;
    size_t steps = 0;
    for (uint32_t i = 0; i < (rows ? rows->len : spec->grid_clip_count); i++)
        if (!add_clip(atlas, &clips[i], &steps, error))
            return false;
    return steps > 0 || ldg_refuse(error, _("every cell is clear"));
}

static bool has_ink(const LdgSheet *sheet, LdgPatch patch)
{
    return patch.width > 0 && patch.height > 0 &&
           !ldg_patch_is_clear(sheet->texture, ldg_sheet_locate(sheet, patch));
}

/* Cells of the wrong size seldom come out even. */
static bool leaves_ink_over(const LdgSheet *sheet, LdgSheetGrid grid)
{
    LdgPatch last = find_cell(sheet, grid, (int)count_cells(sheet, grid) - 1);
    int gap = MAX(grid.margin, grid.spacing);
    int right = last.x + last.width + gap, bottom = last.y + last.height + gap;
    return has_ink(sheet, (LdgPatch){right, 0, sheet->width - right, sheet->height}) ||
           has_ink(sheet, (LdgPatch){0, bottom, sheet->width, sheet->height - bottom});
}

static void warn_of_losses(const LdgAtlas *atlas, const LdgSheet *sheet, LdgRigNotes *notes)
{
    g_autofree char *name = g_filename_display_name(atlas->path);
    if (ldg_path_has_ending(atlas->path, ".gif"))
        ldg_rig_notes_warn(notes, g_strdup_printf(_("%s: only the first picture of a GIF is read; "
                                                    "export an animation as a sprite sheet"),
                                                  name));
    if (leaves_ink_over(sheet, atlas->grid))
        ldg_rig_notes_warn(notes, g_strdup_printf(_("%s: cells of %d by %d pixels leave out a part "
                                                    "of the drawing, which has %d by %d"),
                                                  name, atlas->grid.width, atlas->grid.height,
                                                  sheet->width, sheet->height));
}

/* A side that is not given is the other one. */
static LdgSheetGrid choose_grid(const LdgSheet *sheet, const char *path,
                                const LdgAnimationSpec *spec)
{
    g_autofree char *name = g_path_get_basename(path);
    if (spec->cell_width <= 0 && spec->cell_height <= 0)
        return ldg_guess_grid(sheet, name);
    return (LdgSheetGrid){spec->cell_width > 0 ? spec->cell_width : spec->cell_height,
                          spec->cell_height > 0 ? spec->cell_height : spec->cell_width,
                          spec->margin, spec->spacing};
}

LdgAtlas *ldg_atlas_open_grid(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                              GError **error)
{
    ldg_rig_notes_add_file(notes, path);
    g_autoptr(LdgSheet) sheet = ldg_sheet_open(path, 0, error);
    if (!sheet)
        return NULL;
    g_autoptr(LdgAtlas) atlas = ldg_atlas_new(path);
    atlas->grid = choose_grid(sheet, path, spec);
    if (notes->format == LDG_RIG_FORMAT_GRID)
        notes->grid = atlas->grid;
    if (!cut(atlas, sheet, spec, error)) {
        ldg_blame_file(error, path);
        return NULL;
    }
    warn_of_losses(atlas, sheet, notes);
    return g_steal_pointer(&atlas);
}
