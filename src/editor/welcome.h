/* What a window shows while it has no level: New, Open, the recent levels and the examples. */
#ifndef LDG_WELCOME_H
#define LDG_WELCOME_H

#include <adwaita.h>

#define LDG_TYPE_WELCOME (ldg_welcome_get_type())
G_DECLARE_FINAL_TYPE(LdgWelcome, ldg_welcome, LDG, WELCOME, AdwBin)

/* Adds it to the desktop's recent files. */
void ldg_note_recent_level(const char *path);

#endif
