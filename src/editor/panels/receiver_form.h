/* Every field of the session's current receiver, under a preview. It follows the session while it
 * shows, and makes its own steps to undo. */
#ifndef LDG_RECEIVER_FORM_H
#define LDG_RECEIVER_FORM_H

#include "tool.h"

GtkWidget *ldg_receiver_form_new(LdgBench *bench);

#endif
