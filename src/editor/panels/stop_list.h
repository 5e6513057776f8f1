/* The stops of the watched character's lap, to reorder, with a form under the chosen one. */
#ifndef LDG_STOP_LIST_H
#define LDG_STOP_LIST_H

#include "tool.h"

GtkWidget *ldg_stop_list_new(LdgBench *bench);

/* Of the chosen stop, or else the first. It has to have one. */
void ldg_stop_list_focus(GtkWidget *list);

#endif
