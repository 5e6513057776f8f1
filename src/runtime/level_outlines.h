/* The merged outlines of an exported level. */
#ifndef LDG_LEVEL_OUTLINES_H
#define LDG_LEVEL_OUTLINES_H

#include "ledgework_shapes.h"
#include "source.h"

/* Of a row, whose points those are. */
LdgOutline ldg_outline_of_row(const LdgOutlineRow *row, const LdgPoint *points);

/* Fails only for memory. */
bool ldg_level_add_outlines(LdgLevel *level, const LdgSource *source);

#endif
