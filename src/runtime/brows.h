/* The edges of one layer's painted items that look up and are not buried: where snow settles. */
#ifndef LDG_BROWS_H
#define LDG_BROWS_H

#include "paintwork.h"
#include "solids.h"

typedef struct {
    LdgBox bounds;
    LdgPoint left;
    double slope; /* y gained for each step to the right */
    const LdgPainted *painted;
} LdgBrow;

/* Start from all zeros, and use one for many layers. */
typedef struct {
    LdgArray brows;  /* LdgBrow */
    LdgBoxTree tree; /* over those */
    LdgSolids solids;
} LdgBrows;

/* No coat with a depth lies under a steeper edge: 76 degrees. */
#define LDG_STEEPEST_BROW 4

/* Takes those that meet `box`, of the next `count` items of `walk`, while there is `work` left.
 * Fails only for memory. */
bool ldg_brows_gather(LdgBrows *brows, const LdgPaintwork *paintwork, LdgWalk walk, uint32_t count,
                      LdgBox box, LdgFaceCutter *cutter, int64_t *work);

void ldg_brows_release(LdgBrows *brows, const LdgAllocator *allocator);

#endif
