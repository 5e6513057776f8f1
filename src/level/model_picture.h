/* Changing which picture a model shows, and which part of it. */
#ifndef LDG_MODEL_PICTURE_H
#define LDG_MODEL_PICTURE_H

#include "edit.h"
#include "sheet.h"

/* `path` is as the document keeps it, or NULL for a plain box. The model keeps its size and its
 * outline, and its frame if that lies within the new picture. Fails if the file cannot be read. */
bool ldg_edit_set_model_picture(LdgEdit *edit, uint32_t index, const char *path, GError **error);

/* See LdgPicture. */
void ldg_edit_set_model_color_key(LdgEdit *edit, uint32_t index, LdgColor key);

/* The part of `sheet`, its picture, that a model shows: all of it if it has no frame. */
LdgPatch ldg_model_get_shown_part(const LdgModel *model, const LdgSheet *sheet);

/* The model grows and shrinks with its frame. Fails unless that lies within the picture. */
bool ldg_edit_set_model_frame(LdgEdit *edit, uint32_t index, const LdgSheet *sheet, LdgPatch frame,
                              GError **error);

#endif
