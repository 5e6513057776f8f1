/* Stretches of one axis. */
#ifndef LDG_RANGE_H
#define LDG_RANGE_H

#include "fixed.h"

/* Of x, with both ends. Empty when left > right. */
typedef struct {
    LdgFixed left, right;
} LdgRange;

static inline LdgRange ldg_range_overlap(LdgRange a, LdgRange b)
{
    return (LdgRange){ldg_max(a.left, b.left), ldg_min(a.right, b.right)};
}

static inline LdgRange ldg_range_widen(LdgRange range, LdgFixed by)
{
    return (LdgRange){range.left - by, range.right + by};
}

/* Negative for an empty one. */
static inline int64_t ldg_range_width(LdgRange range)
{
    return (int64_t)range.right - range.left;
}

/* Here and throughout the search, a `way` is 1 for right and -1 for left. */
static inline LdgFixed ldg_range_end(LdgRange range, int way)
{
    return way > 0 ? range.right : range.left;
}

static inline LdgFixed ldg_box_end(LdgBox box, int way)
{
    return way > 0 ? box.right : box.left;
}

#endif
