/* A window: a tab for each level, or a welcome page while it has none. */
#ifndef LDG_WINDOW_H
#define LDG_WINDOW_H

#include <adwaita.h>

#define LDG_TYPE_WINDOW (ldg_window_get_type())
G_DECLARE_FINAL_TYPE(LdgWindow, ldg_window, LDG, WINDOW, AdwApplicationWindow)

LdgWindow *ldg_window_new(GtkApplication *application);

/* Opens a level in a new tab, or goes to the one that has it. */
void ldg_window_open(LdgWindow *self, const char *path);

/* Offers back any work that a crash has left unsaved. */
bool ldg_window_offer_recovery(LdgWindow *self); /* false if there is none */

#endif
