/* Rides: links from a surface by way of what moves. One may wait, board a deck, ride, change decks
 * and step off; or only pick its moment to get past something. */
#ifndef LDG_RIDES_H
#define LDG_RIDES_H

#include "links.h"

typedef struct {
    const LdgGround *ground;
    uint32_t surface;
    LdgBox around; /* what the search for its ordinary links got to */
    /* Places of the feet. Unless that is empty, only rides that touch it are wanted, and they may
     * also end on the surface that they left. */
    LdgBox watched;
    /* With this, they are wanted only for that one time: they start no sooner, and their `phase` is
     * the very tick. */
    int64_t earliest;
} LdgRideRequest;

/* Adds to `list`, whose last links may be the surface's ordinary ones, and gives the places of the
 * feet that it searched, as ldg_find_links() does. `work` gains the ticks that it played. Sets
 * `is_cut_short` if it ran out of budget. */
LdgBox ldg_find_rides(const LdgRideRequest *request, LdgLinkList *list, int64_t *work,
                      bool *is_cut_short);

/* Whether a body gets from the surface to ground that lies wholly within sweeps, lives there, and
 * has no way back to any surface. The graph has no such ground, so it cannot tell of that trap. */
bool ldg_find_dead_end(const LdgRideRequest *request, LdgPoint *place);

#endif
