/* A sequence's steps as a list to choose the current one from, with buttons that add one, and that
 * move and remove that. */
#ifndef LDG_STEP_LIST_H
#define LDG_STEP_LIST_H

#include "sequencer.h"

#include <gtk/gtk.h>

#define LDG_TYPE_STEP_LIST (ldg_step_list_get_type())
G_DECLARE_FINAL_TYPE(LdgStepList, ldg_step_list, LDG, STEP_LIST, GtkBox)

LdgStepList *ldg_step_list_new(LdgSession *session);

/* The sequencer's, which has a step. */
void ldg_step_list_show(LdgStepList *self, const LdgItemSequence *motion, uint32_t current);

#endif
