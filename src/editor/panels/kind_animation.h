/* The page of the form for kinds that has a kind's animation. */
#ifndef LDG_KIND_ANIMATION_H
#define LDG_KIND_ANIMATION_H

#include "editing.h"

#include <gtk/gtk.h>

#define LDG_TYPE_KIND_ANIMATION (ldg_kind_animation_get_type())
G_DECLARE_FINAL_TYPE(LdgKindAnimation, ldg_kind_animation, LDG, KIND_ANIMATION, GtkBox)

/* `kind` may be LDG_NO_INDEX. The session is lent until it is. */
void ldg_kind_animation_show(LdgKindAnimation *self, LdgSession *session, uint32_t kind);

#endif
