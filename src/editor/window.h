/* A window: a welcome page, until it holds the page of a level. */
#ifndef LDG_WINDOW_H
#define LDG_WINDOW_H

#include <adwaita.h>
#include <stdbool.h>

#define LDG_TYPE_WINDOW (ldg_window_get_type())
G_DECLARE_FINAL_TYPE(LdgWindow, ldg_window, LDG, WINDOW, AdwApplicationWindow)

LdgWindow *ldg_window_new(GtkApplication *application);

/* It has no level, and is not opening one. */
bool ldg_window_is_empty(LdgWindow *self);

/* Opens a level in the place of the one it has, after asking about unsaved changes. */
void ldg_window_open(LdgWindow *self, const char *path);

#endif
