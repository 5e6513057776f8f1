/* The inspector's rows for what markers open, grant and turn their taker into. */
#ifndef LDG_PICKUP_FORM_H
#define LDG_PICKUP_FORM_H

#include "editing.h"

#include <gtk/gtk.h>

#define LDG_TYPE_PICKUP_FORM (ldg_pickup_form_get_type())
G_DECLARE_FINAL_TYPE(LdgPickupForm, ldg_pickup_form, LDG, PICKUP_FORM, GtkBox)

LdgPickupForm *ldg_pickup_form_new(LdgSession *session);

/* Of the markers among the items, which it then edits. Without any it hides. */
void ldg_pickup_form_show(LdgPickupForm *self, const LdgDocument *document, LdgIds items);

#endif
