/* Tells what the tool does now, where the pointer is, and how many items are selected. */
#ifndef LDG_STATUS_LINE_H
#define LDG_STATUS_LINE_H

#include "bench.h"

GtkWidget *ldg_status_line_new(LdgBench *bench);

/* Setting a label lays the window out again, even if the text is the same. This does not. */
void ldg_update_label(GtkLabel *label, const char *text);

/* Adds a row that gives an action a string. Its label is plain text, without a mnemonic. */
void ldg_append_choice(GMenu *menu, const char *label, const char *action, const char *target);

#endif
