/* The level on which the search is measured. */
#ifndef LDG_BENCH_PLATFORMS_H
#define LDG_BENCH_PLATFORMS_H

#include "stage.h"

/* One platform in each cell of a square grid, and a movement that gets between them. Gives the
 * middle of one near the centre. */
LdgPoint stage_add_platforms(Stage *stage, int count);

#endif
