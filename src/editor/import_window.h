/* The dialog in which a map's rules are settled. It emits "accepted" (LdgImportDraft *), and then
 * closes. */
#ifndef LDG_IMPORT_WINDOW_H
#define LDG_IMPORT_WINDOW_H

#include "import_draft.h"

#include <adwaita.h>

#define LDG_TYPE_IMPORT_WINDOW (ldg_import_window_get_type())
G_DECLARE_FINAL_TYPE(LdgImportWindow, ldg_import_window, LDG, IMPORT_WINDOW, AdwWindow)

/* `verb` is the label of the button that accepts. */
LdgImportWindow *ldg_show_import_window(GtkWindow *parent, LdgImportDraft *draft, const char *verb);

#endif
