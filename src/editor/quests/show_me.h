/* Finds a route on a thread, and has a ghost play it. A later request ends the search, and an edit
 * makes its result void.
 */
#ifndef LDG_SHOW_ME_H
#define LDG_SHOW_ME_H

#include "findings.h"
#include "tool.h"

/* For a finding that has a route, or for ldg_way_to_prove(). */
void ldg_show_route(LdgBench *bench, const LdgFinding *finding);

/* The way to the selected marker, or else to the level's goal. */
void ldg_show_solution(LdgBench *bench);

#endif
