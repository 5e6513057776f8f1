/* The rim of a heap of pieces, by GEOS. */
#ifndef LDG_OUTLINE_LOOPS_H
#define LDG_OUTLINE_LOOPS_H

#include "outline_list.h"

/* Adds rows like `row` for the pieces of those numbers. Gaps
 * narrower than LDG_OUTLINE_SPACING are closed. */
bool ldg_add_loops(LdgOutlineList *list, LdgOutlineRow row, const LdgWorld *world,
                   const GArray *pieces, GError **error);

#endif
