/* What a page is filled with. */
#ifndef LDG_PAGE_PARTS_H
#define LDG_PAGE_PARTS_H

#include "tool.h"

#include <adwaita.h>

void ldg_fill_tool_bar(GtkBox *bar);
void ldg_fill_sidebar(GtkStack *stack, LdgBench *bench);
void ldg_fill_inspector(AdwBin *slot, LdgBench *bench);

#endif
