/* The tops of the world that a foot can rest on: firm, gentle enough, and inside no solid. */
#ifndef LDG_TOPS_H
#define LDG_TOPS_H

#include "world.h"

typedef struct {
    LdgScene scene;
    double steepest; /* rise over run */
    int64_t work;    /* each piece that is looked at takes one. With none left, nothing is found */
} LdgTopSearch;

typedef struct {
    const LdgPiece *piece;
    LdgPoint point;
    double slope;
} LdgTop;

LdgTopSearch ldg_top_search(LdgScene scene, const LdgMovement *movement, int64_t work);

/* The highest within `reach` above or below a point. Of two that lie level, it is the one that is
 * drawn in front, but never a ladder's before another. */
bool ldg_find_top(LdgTopSearch *search, LdgPoint near, LdgFixed reach, LdgTop *top);

#endif
