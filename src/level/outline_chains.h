/* The upward edges of platforms, joined end to end. */
#ifndef LDG_OUTLINE_CHAINS_H
#define LDG_OUTLINE_CHAINS_H

#include "outline_list.h"

/* Adds rows like `row` for the edges of those numbers. Two join where one goes on from within
 * LDG_OUTLINE_SPACING of the other's end, and one that lies along another adds nothing. */
void ldg_add_chains(LdgOutlineList *list, LdgOutlineRow row, const LdgWorld *world, GArray *pieces);

#endif
