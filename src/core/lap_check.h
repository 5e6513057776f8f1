/* Whether a lap from a file is well formed. Whether it plays is for the mover to say. */
#ifndef LDG_LAP_CHECK_H
#define LDG_LAP_CHECK_H

#include "ledgework_types.h"

/* It has a stop; its legs share out its steps, and its steps its runs, in order and none empty; its
 * ticks add up, within LDG_MAX_LAP_TICKS; and every value is in range. On failure, the error's
 * place is like "stops[2]" or "steps[14]". */
bool ldg_lap_check(const LdgLap *lap, LdgError *error);

#endif
