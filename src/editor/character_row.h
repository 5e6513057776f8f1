/* One character in the sidebar: its route's colour, its kind, and its lap or why it has none. */
#ifndef LDG_CHARACTER_ROW_H
#define LDG_CHARACTER_ROW_H

#include "session.h"

#include <adwaita.h>

#define LDG_TYPE_CHARACTER_ROW (ldg_character_row_get_type())
G_DECLARE_FINAL_TYPE(LdgCharacterRow, ldg_character_row, LDG, CHARACTER_ROW, AdwBin)

GtkWidget *ldg_character_row_new(LdgSession *session);

/* Shows the level's nth character, through all revisions. */
void ldg_character_row_show(LdgCharacterRow *self, uint32_t character);

#endif
