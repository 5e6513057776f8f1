/* Tracks and solutions, as the commands print them. */
#ifndef LDG_ROUTES_H
#define LDG_ROUTES_H

#include "solution.h"
#include "stages.h"

/* CSV with a row for each LdgFrame. With `takes`, which are a solution's, it has a column for them.
 */
void ldg_print_track(const GArray *track, const GArray *takes);

/* An item's name and id, as the start of a JSON object. */
void ldg_append_identity(GString *out, const LdgItem *item);

/* A JSON array. */
void ldg_append_stages(GString *out, const LdgStages *stages);

void ldg_print_stages(const LdgStages *stages);

#endif
