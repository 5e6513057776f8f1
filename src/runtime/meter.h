/* An allocator that takes its memory from another, up to a limit. */
#ifndef LDG_METER_H
#define LDG_METER_H

#include "ledgework_types.h"

/* Fills in `metered`. What it keeps for itself counts towards `limit`. */
bool ldg_meter_begin(LdgAllocator *metered, const LdgAllocator *allocator, size_t limit,
                     LdgError *error);

/* If the limit is why `error`, which may be NULL, is for memory, makes it say so. Copies of
 * `metered` go on freeing its blocks, and the meter goes with the last of those. */
void ldg_meter_end(const LdgAllocator *metered, LdgError *error);

#endif
