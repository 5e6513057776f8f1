/* The sidebar's list of what is wrong with the level. */
#ifndef LDG_PROBLEMS_PANEL_H
#define LDG_PROBLEMS_PANEL_H

#include "auditor.h"
#include "tool.h"

GtkWidget *ldg_problems_panel_new(LdgBench *bench, LdgAuditor *auditor);

/* "3 Problems", "No Problems", or that it is still looking. */
char *ldg_dup_problems_title(LdgAuditor *auditor);

#endif
