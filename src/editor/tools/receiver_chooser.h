/* A tool's option that shows and chooses a session's current receiver. It offers the ready-made
 * ones that the level lacks: in its menu, and as buttons while the level has none at all. */
#ifndef LDG_RECEIVER_CHOOSER_H
#define LDG_RECEIVER_CHOOSER_H

#include "tool.h"

#define LDG_TYPE_RECEIVER_CHOOSER (ldg_receiver_chooser_get_type())
G_DECLARE_FINAL_TYPE(LdgReceiverChooser, ldg_receiver_chooser, LDG, RECEIVER_CHOOSER, GtkBox)

/* It takes over `others`, the tool's other options, which follow it once there is a receiver. */
GtkWidget *ldg_receiver_chooser_new(LdgBench *bench, GtkWidget *others);

#endif
