/* A loader plays each character's network over its lap. This bounds that work beforehand. */
#ifndef LDG_SCORE_WORK_H
#define LDG_SCORE_WORK_H

#include "network_rows.h"

#include <stdbool.h>

/* Ticks: the longest period of a character that has no lap. */
#define LDG_LONGEST_IDLE (120 * LDG_TICKS_PER_SECOND)

/* Such a one is played both with a target and without. */
bool ldg_network_can_aim(const LdgNetworkRows *network);

/* What one tick of a lap counts for with a verified network: 1 for a small one that does not aim.
 */
uint64_t ldg_score_tick_work(const LdgNetworkRows *network);

#endif
