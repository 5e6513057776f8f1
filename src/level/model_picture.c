#include "model_picture.h"

#include "face.h"
#include "fields.h"
#include "messages.h"
#include "model_edits.h"
#include "wording.h"

static bool lies_within(LdgPatch frame, const LdgSheet *sheet)
{
    return frame.x >= 0 && frame.y >= 0 && frame.width > 0 && frame.height > 0 &&
           frame.width <= sheet->width - frame.x && frame.height <= sheet->height - frame.y;
}

/* A model has no frame unless it is a part of the picture. `sheet` may be NULL. */
static void keep_frame(LdgModel *model, LdgPatch frame, const LdgSheet *sheet)
{
    model->frame = (LdgImageFrame){0};
    model->image_size = (LdgPoint){0};
    if (!sheet || !lies_within(frame, sheet) ||
        (frame.width == sheet->width && frame.height == sheet->height))
        return;
    model->frame = (LdgImageFrame){{frame.x * LDG_PIXEL, frame.y * LDG_PIXEL},
                                   {frame.width * LDG_PIXEL, frame.height * LDG_PIXEL}};
    model->image_size = (LdgPoint){sheet->width * LDG_PIXEL, sheet->height * LDG_PIXEL};
}

bool ldg_edit_set_model_picture(LdgEdit *edit, uint32_t index, const char *path, GError **error)
{
    g_autofree char *file =
        path ? g_canonicalize_filename(path, ldg_edit_peek(edit)->folder) : NULL;
    g_autoptr(LdgSheet) sheet = file ? ldg_sheet_open(file, 0, error) : NULL;
    if (file && !sheet)
        return false;
    LdgModel *model = ldg_edit_model(edit, index);
    if (!model->animation.file && model->color == (model->image ? LDG_WHITE : LDG_BARE_COLOR))
        model->color = path ? LDG_WHITE : LDG_BARE_COLOR;
    if (!path)
        model->color_key = 0;
    char *copy = g_strdup(path);
    g_free(model->image);
    model->image = copy;
    keep_frame(model, ldg_model_get_frame(model), sheet);
    ldg_edit_retrace_model(edit, index);
    return true;
}

void ldg_edit_set_model_color_key(LdgEdit *edit, uint32_t index, LdgColor key)
{
    ldg_edit_model(edit, index)->color_key = key;
    ldg_edit_retrace_model(edit, index);
}

LdgPatch ldg_model_get_shown_part(const LdgModel *model, const LdgSheet *sheet)
{
    LdgPatch frame = ldg_model_get_frame(model);
    return frame.width && frame.height ? frame : (LdgPatch){0, 0, sheet->width, sheet->height};
}

static LdgFixed rescale(LdgFixed length, int from, int to)
{
    int64_t scaled = ((int64_t)length * to + from / 2) / from;
    return (LdgFixed)CLAMP(scaled, 1, LDG_WORLD_EXTENT);
}

bool ldg_edit_set_model_frame(LdgEdit *edit, uint32_t index, const LdgSheet *sheet, LdgPatch frame,
                              GError **error)
{
    if (!lies_within(frame, sheet))
        return ldg_refuse(error, _("The frame has to lie within the picture’s %d × %d px."),
                          sheet->width, sheet->height);
    LdgModel *model = ldg_edit_model(edit, index);
    LdgPatch old = ldg_model_get_shown_part(model, sheet);
    keep_frame(model, frame, sheet);
    ldg_edit_resize_model(edit, index,
                          (LdgPoint){rescale(model->size.x, old.width, frame.width),
                                     rescale(model->size.y, old.height, frame.height)});
    ldg_edit_retrace_model(edit, index);
    return true;
}
