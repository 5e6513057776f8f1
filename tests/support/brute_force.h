/* Reach by trying every input in every state, for judging the search. It knows only the mover. */
#ifndef LDG_TEST_BRUTE_FORCE_H
#define LDG_TEST_BRUTE_FORCE_H

#include "reach.h"

/* Of the surfaces of ground that brute force gets to rest on. */
typedef struct {
    guint found;
    guint missed; /* that the search calls out of reach */
} Recall;

/* Takes the LdgBodies of a way from ground that the search reaches to ground that it does not. */
typedef void (*MissedWay)(const GArray *way);

/* States that are alike to within `cell` count as one. As in the search, a body stops after each
 * flight. `missed` may be NULL. */
Recall measure_recall(const LdgReach *reach, LdgFixed cell, MissedWay missed);

#endif
