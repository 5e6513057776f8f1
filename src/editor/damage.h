/* Where two states of a level look different. It compares what is drawn, so it serves any edit. */
#ifndef LDG_DAMAGE_H
#define LDG_DAMAGE_H

#include "ledgework.h"

#include <glib.h>

/* Whether they have as many layers, each with the same parallax. */
bool ldg_layers_correspond(const LdgContents *before, const LdgContents *after);

/* For levels whose layers correspond: LdgBox that cover every change in the look of one layer. */
GArray *ldg_find_damage(const LdgContents *before, const LdgContents *after, uint32_t layer);

bool ldg_same_parallax(const LdgLayer *a, const LdgLayer *b);

#endif
