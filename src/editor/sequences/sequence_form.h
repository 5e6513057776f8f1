/* The inspector's rows for the selection's sequence and its current step. */
#ifndef LDG_SEQUENCE_FORM_H
#define LDG_SEQUENCE_FORM_H

#include "tool.h"

#define LDG_TYPE_SEQUENCE_FORM (ldg_sequence_form_get_type())
G_DECLARE_FINAL_TYPE(LdgSequenceForm, ldg_sequence_form, LDG, SEQUENCE_FORM, GtkBox)

LdgSequenceForm *ldg_sequence_form_new(LdgBench *bench);

/* Brings it up to date with the session's sequencer, and hides it if that has no convoy. Until the
 * next call, what is typed goes to the items and the step that it shows. */
void ldg_sequence_form_refresh(LdgSequenceForm *self);

/* A row of buttons that each add a step. */
GtkWidget *ldg_step_buttons_new(LdgSession *session);

#endif
