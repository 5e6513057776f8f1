/* What a level collides as, for Godot's physics. */
#ifndef LDG_GODOT_BODIES_H
#define LDG_GODOT_BODIES_H

#include "tscn.h"

/* Keeps the names of the root's bodies from being given to layers. The array is by LdgCollision. */
void ldg_tscn_name_bodies(LdgTscn *tscn, const char *paths[LDG_COLLISION_NONE]);

/* After the items' nodes. One that has a node gets a body of its own there if it is an area, or if
 * its outlines are not merged with others. */
bool ldg_tscn_add_bodies(LdgTscn *tscn, const char *const paths[LDG_COLLISION_NONE],
                         GError **error);

/* A shape under a body or an area. */
void ldg_tscn_add_rectangle(LdgTscn *tscn, const char *parent, LdgPoint middle, LdgPoint size);

/* From the world to the space of an item's node, which has its position and its rotation; or, if it
 * moves, its sequence's pivot and axis. */
LdgAffine ldg_tscn_into_item(const LdgItem *item);

#endif
