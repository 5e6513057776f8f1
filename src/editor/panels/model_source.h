/* The rows of the model editor that tell where its picture comes from: the file, the frame, and a
 * colour that is taken as clear. They make their own steps to undo. */
#ifndef LDG_MODEL_SOURCE_H
#define LDG_MODEL_SOURCE_H

#include "editing.h"
#include "sheet.h"

#include <gtk/gtk.h>

#define LDG_TYPE_MODEL_SOURCE (ldg_model_source_get_type())
G_DECLARE_FINAL_TYPE(LdgModelSource, ldg_model_source, LDG, MODEL_SOURCE, GtkBox)

/* `model` is its place. `sheet` is its picture, or NULL if it has none that can be read. */
void ldg_model_source_show(LdgModelSource *self, LdgSession *session, uint32_t model,
                           const LdgSheet *sheet);

#endif
