/* How much work a level's paint and coats may take as it loads: about one for each corner or knot
 * that is looked at. What would come after that is left out, so no edit keeps a level from loading.
 * A file pays for the work with its size. docs/binary-format.md states the numbers. */
#ifndef LDG_PAINT_WORK_H
#define LDG_PAINT_WORK_H

#include "source.h"

#define LDG_FREE_PAINT_WORK 100000000
#define LDG_MAX_PAINT_WORK 1500000000
#define LDG_PAINT_WORK_PER_WEIGHT 200

static inline bool ldg_receiver_row_has_coat(const LdgReceiverRow *receiver)
{
    return (receiver->coat.color & 0xff) > 0;
}

/* What that work counts for, beyond what is free. */
uint64_t ldg_weigh_paint(const LdgSource *source);

/* What the file pays for: the same if it has a coat. Other paint takes little for each row. */
uint64_t ldg_weigh_coats(const LdgSource *source);

static inline int64_t ldg_paint_allowance(const LdgSource *source)
{
    return LDG_FREE_PAINT_WORK + LDG_PAINT_WORK_PER_WEIGHT * (int64_t)ldg_weigh_paint(source);
}

#endif
