/* Edits every field and property of the selected items, or of the level while there are none. */
#ifndef LDG_INSPECTOR_H
#define LDG_INSPECTOR_H

#include "tool.h"

GtkWidget *ldg_inspector_new(LdgBench *bench);

#endif
