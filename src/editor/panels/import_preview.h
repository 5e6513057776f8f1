/* A level that is not open yet, with what collides in it, its characters and its markers. It can be
 * panned and zoomed, and is drawn on a thread. */
#ifndef LDG_IMPORT_PREVIEW_H
#define LDG_IMPORT_PREVIEW_H

#include "sketch.h"

#include <gtk/gtk.h>

#define LDG_TYPE_IMPORT_PREVIEW (ldg_import_preview_get_type())
G_DECLARE_FINAL_TYPE(LdgImportPreview, ldg_import_preview, LDG, IMPORT_PREVIEW, GtkDrawingArea)

/* `sketch` may be NULL. */
void ldg_import_preview_show(LdgImportPreview *self, const LdgSketch *sketch);

/* It shows all of each sketch again, until the user moves it. */
void ldg_import_preview_fit(LdgImportPreview *self);

#endif
