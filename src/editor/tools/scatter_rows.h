/* The rows of a tool's form that say how much its copies vary. */
#ifndef LDG_SCATTER_ROWS_H
#define LDG_SCATTER_ROWS_H

#include "rows.h"
#include "scatter.h"

typedef struct {
    LdgRow *scale, *rotation, *flips;
} LdgScatterRows;

/* For the caller to put in a form. */
LdgScatterRows ldg_scatter_rows_new(void);

void ldg_scatter_rows_show(const LdgScatterRows *rows, const LdgScatter *scatter);
void ldg_scatter_rows_take(const LdgScatterRows *rows, LdgScatter *scatter);

#endif
