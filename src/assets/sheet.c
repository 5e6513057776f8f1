#include "sheet.h"

#include "messages.h"
#include "picture_file.h"

LdgSheet *ldg_sheet_open(const char *path, LdgColor color_key, GError **error)
{
    LdgSheet sheet = {0};
    if (ldg_picture_file_measure(path, &sheet.width, &sheet.height, error))
        sheet.texture = ldg_picture_file_read(path, color_key, error);
    if (sheet.texture)
        return g_atomic_rc_box_dup(sizeof sheet, &sheet);
    g_autofree char *name = g_filename_display_basename(path);
    g_prefix_error(error, _("%s: cannot show this picture: "), name);
    return NULL;
}

LdgSheet *ldg_sheet_ref(const LdgSheet *sheet)
{
    return g_atomic_rc_box_acquire((LdgSheet *)sheet);
}

static void clear_sheet(void *sheet)
{
    ldg_texture_free(((LdgSheet *)sheet)->texture);
}

void ldg_sheet_unref(LdgSheet *sheet)
{
    g_atomic_rc_box_release_full(sheet, clear_sheet);
}

static int get_detail(const LdgSheet *sheet)
{
    return MAX(sheet->texture->width / sheet->width, 1);
}

LdgPatch ldg_sheet_locate(const LdgSheet *sheet, LdgPatch frame)
{
    int detail = get_detail(sheet), width = sheet->texture->width, height = sheet->texture->height;
    if (frame.width == 0)
        return (LdgPatch){0, 0, width, height};
    /* The picture may have shrunk since the frame was cut. */
    int x = CLAMP(frame.x * detail, 0, width - 1), y = CLAMP(frame.y * detail, 0, height - 1);
    return (LdgPatch){x, y, CLAMP(frame.width * detail, 1, width - x),
                      CLAMP(frame.height * detail, 1, height - y)};
}

GArray *ldg_sheet_cut_grid(const LdgSheet *sheet, LdgSheetGrid grid)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(LdgPatch));
    for (int y = grid.margin; y + grid.height <= sheet->height; y += grid.height + grid.spacing) {
        for (int x = grid.margin; x + grid.width <= sheet->width; x += grid.width + grid.spacing) {
            LdgPatch frame = {x, y, grid.width, grid.height};
            if (frames->len == LDG_MAX_GRID_FRAMES)
                return frames;
            if (!ldg_patch_is_clear(sheet->texture, ldg_sheet_locate(sheet, frame)))
                g_array_append_val(frames, frame);
        }
    }
    return frames;
}

GArray *ldg_sheet_cut_islands(const LdgSheet *sheet, int gap)
{
    int detail = get_detail(sheet);
    GArray *frames = ldg_find_islands(sheet->texture, gap * detail);
    for (guint i = 0; i < frames->len; i++) {
        LdgPatch *frame = &g_array_index(frames, LdgPatch, i);
        int right = (frame->x + frame->width + detail - 1) / detail;
        int bottom = (frame->y + frame->height + detail - 1) / detail;
        *frame = (LdgPatch){frame->x / detail, frame->y / detail, right - frame->x / detail,
                            bottom - frame->y / detail};
    }
    return frames;
}
