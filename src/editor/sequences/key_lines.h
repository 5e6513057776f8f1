/* Shows which keys and doors belong to those that are selected. */
#ifndef LDG_KEY_LINES_H
#define LDG_KEY_LINES_H

#include "tool.h"

/* A dotted line in the door's colour for each such pair, unless many items are selected. */
void ldg_draw_key_lines(LdgBench *bench, cairo_t *cr);

#endif
