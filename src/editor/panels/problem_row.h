/* One finding in the list of problems, with the button that mends or shows it if there is one. */
#ifndef LDG_PROBLEM_ROW_H
#define LDG_PROBLEM_ROW_H

#include "findings.h"
#include "tool.h"

#include <adwaita.h>

#define LDG_TYPE_PROBLEM_ROW (ldg_problem_row_get_type())
G_DECLARE_FINAL_TYPE(LdgProblemRow, ldg_problem_row, LDG, PROBLEM_ROW, GtkListBoxRow)

/* The bench must outlive it. */
GtkWidget *ldg_problem_row_new(LdgBench *bench);
void ldg_problem_row_show(LdgProblemRow *self, const LdgFinding *finding);

/* Without its texts. */
const LdgFinding *ldg_problem_row_get_finding(LdgProblemRow *self);

#endif
