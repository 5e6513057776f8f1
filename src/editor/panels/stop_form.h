/* The wait, facing, clip and event of the chosen stop. */
#ifndef LDG_STOP_FORM_H
#define LDG_STOP_FORM_H

#include "editing.h"

#include <gtk/gtk.h>

#define LDG_TYPE_STOP_FORM (ldg_stop_form_get_type())
G_DECLARE_FINAL_TYPE(LdgStopForm, ldg_stop_form, LDG, STOP_FORM, GtkBox)

LdgStopForm *ldg_stop_form_new(LdgSession *session);

/* It is hidden for a stop of LDG_NO_INDEX. */
void ldg_stop_form_show(LdgStopForm *self, const LdgItem *character, uint32_t stop);

#endif
