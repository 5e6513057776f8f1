/* The sidebar: a level's characters, and the buttons that give them patrols. */
#ifndef LDG_CHARACTER_PANEL_H
#define LDG_CHARACTER_PANEL_H

#include "bench.h"

#include <adwaita.h>

#define LDG_TYPE_CHARACTER_PANEL (ldg_character_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgCharacterPanel, ldg_character_panel, LDG, CHARACTER_PANEL, AdwBin)

/* Once, before it is shown. Choosing a character brings its route into view on `canvas`. */
void ldg_character_panel_bind(LdgCharacterPanel *self, LdgBench *bench);

#endif
