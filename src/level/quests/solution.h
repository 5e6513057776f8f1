/* A whole playthrough up to some point, which the mover has played from the level's first tick,
 * with all that moves and with pickups taken as a game takes them. */
#ifndef LDG_SOLUTION_H
#define LDG_SOLUTION_H

#include "document.h"

typedef struct {
    uint32_t tick; /* in the track */
    const LdgItem *marker;
} LdgPickupTime;

/* It borrows its markers from the document. */
typedef struct {
    GArray *track; /* LdgFrame: both ends included */
    GArray *runs;  /* LdgInputRun: the inputs, from rest at the first frame */
    GArray *takes; /* LdgPickupTime, in order */
} LdgSolution;

/* With nothing in it. */
LdgSolution *ldg_solution_new(void);
void ldg_solution_free(LdgSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSolution, ldg_solution_free)

/* Such as "red key → boots", or NULL if it takes nothing. */
char *ldg_solution_dup_order(const LdgSolution *solution);

#endif
