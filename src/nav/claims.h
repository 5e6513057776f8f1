/* Leaves ground for the guards that are yet to get their laps. A rival claims the ground that is
 * nearest to it, as much as it may want, but none that the guard in hand would get to sooner. It is
 * taken to move as that guard does. */
#ifndef LDG_CLAIMS_H
#define LDG_CLAIMS_H

#include "roads.h"

typedef struct {
    LdgPlace place;
    LdgFixed ground;
} LdgClaim;

/* An LdgClaim for each of the wish's rivals that stands on the beat, on an `included` surface. */
GArray *ldg_list_claims(const LdgBeat *beat, const uint8_t *included);

/* Sets `claimed` in the nodes. The roads must have the claims' places, and the start. */
void ldg_stake_claims(LdgRoads *roads, const GArray *claims);

#endif
