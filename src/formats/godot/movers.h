/* Items that move, with their sequences as animations. */
#ifndef LDG_GODOT_MOVERS_H
#define LDG_GODOT_MOVERS_H

#include "tscn.h"

/* The properties of the latest node, which is that item's. */
void ldg_tscn_put_mover(LdgTscn *tscn, const LdgSequence *sequence);

/* The child that moves the node at `path`. */
void ldg_tscn_add_motion(LdgTscn *tscn, const char *path, const LdgSequence *sequence);

#endif
