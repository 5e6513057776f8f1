/* The page of the form for kinds that holds a kind's wishes for its patrols, and its sight. */
#ifndef LDG_KIND_PATROL_H
#define LDG_KIND_PATROL_H

#include "editing.h"

#include <gtk/gtk.h>

#define LDG_TYPE_KIND_PATROL (ldg_kind_patrol_get_type())
G_DECLARE_FINAL_TYPE(LdgKindPatrol, ldg_kind_patrol, LDG, KIND_PATROL, GtkBox)

/* Borrows `session`. With a kind of LDG_NO_INDEX, it edits nothing. */
void ldg_kind_patrol_show(LdgKindPatrol *self, LdgSession *session, uint32_t kind);

#endif
