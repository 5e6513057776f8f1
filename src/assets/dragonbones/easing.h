/* How a key leads to the next. */
#ifndef LDG_DRAGONBONES_EASING_H
#define LDG_DRAGONBONES_EASING_H

#include "reader.h"

/* The shares of the way that it has come at even times, as doubles, with both ends. A key that
 * holds gives two zeros. It lasts `frames`, of which there are `rate` in a second. */
GArray *ldg_db_dup_easing(LdgDbReader *reader, const cJSON *key, double frames, double rate);

#endif
