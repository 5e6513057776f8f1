/* Finds the cells of a sheet that comes with no description. */
#ifndef LDG_GRID_GUESS_H
#define LDG_GRID_GUESS_H

#include "sheet.h"

/* By a size or a count in the file's `name`, as in "run_32x48.png" or "run_strip8.png", or else by
 * the gaps between its drawings. A picture that has no sign of a grid is one cell. */
LdgSheetGrid ldg_guess_grid(const LdgSheet *sheet, const char *name);

/* Whole cells in a row and in a column. */
int ldg_grid_count_columns(LdgSheetGrid grid, const LdgSheet *sheet);
int ldg_grid_count_rows(LdgSheetGrid grid, const LdgSheet *sheet);

#endif
