/* Playing sequences, as far as the mover and the search need more of it than games do. */
#ifndef LDG_SEQUENCES_H
#define LDG_SEQUENCES_H

#include "ledgework_sequences.h"
#include "sequence.h"

/* Among some that are in the order of their items; or NULL. */
const LdgSequence *ldg_find_sequence(const LdgSequence *sequences, uint32_t count, uint32_t item);

/* Where its steps have taken it, `time` ticks into them. */
LdgShift ldg_sequence_shift_at(const LdgSequence *sequence, int32_t time);

/* Where a point that it held at the tick before is at this one. A loop that ends elsewhere than it
 * starts takes nothing along as it starts again. */
LdgPoint ldg_sequence_carry(const LdgSequence *sequence, int64_t tick, LdgPoint point);

#endif
