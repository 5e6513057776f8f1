/* Where a link takes a body, tick by tick. */
#ifndef LDG_LINK_TRACK_H
#define LDG_LINK_TRACK_H

#include "flight.h"

/* An LdgFrame for each tick, with both ends. `runs` are the link's own. */
GArray *ldg_link_track(const LdgGround *ground, const LdgLink *link, const LdgInputRun *runs);

static inline bool ldg_link_is_tight(const LdgLink *link)
{
    return link->margin < LDG_AMPLE_MARGIN;
}

#endif
