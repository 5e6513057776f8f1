/* The nearest miss: of all the ways to a place that cross gaps, the one that misses by least. */
#ifndef LDG_MISS_H
#define LDG_MISS_H

#include "gap.h"
#include "reach.h"

typedef struct {
    LdgGap gap;   /* the first on that way, which starts where the character can get to */
    GArray *arc;  /* LdgFrame: the mover's best try at it. Empty if it cannot even set off */
    GArray *rest; /* LdgGap: those that follow, in order */
} LdgMiss;

/* For a point that is out of reach. NULL only when cancelled. */
LdgMiss *ldg_find_miss(const LdgReach *reach, LdgPoint point, const LdgProgress *progress);

/* For the way back to the start from a surface. Also NULL if links lead back. */
LdgMiss *ldg_find_miss_back(const LdgReach *reach, uint32_t surface, const LdgProgress *progress);

/* One that is at no gap, and so has no arc. */
LdgMiss *ldg_miss_new(LdgCause cause, LdgPoint place);

void ldg_miss_free(LdgMiss *miss);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgMiss, ldg_miss_free)

#endif
