/* Where items are in the world. */
#ifndef LDG_ITEM_GEOMETRY_H
#define LDG_ITEM_GEOMETRY_H

#include "edit.h"

/* LdgPoints in the world: a polygon's outline with its curves, an object's box, a character's body
 * where it was put, a marker's area, or a marker's one point. */
GArray *ldg_item_outline(const LdgDocument *document, const LdgItem *item);

/* How it collides in a layer without parallax, and as which LdgPoints of the world. */
LdgCollision ldg_item_collision(const LdgDocument *document, const LdgItem *item);
GArray *ldg_item_collision_outline(const LdgDocument *document, const LdgItem *item);

LdgBox ldg_item_bounds(const LdgDocument *document, const LdgItem *item);
LdgBox ldg_items_bounds(const LdgDocument *document, LdgIds items);

/* Between an item's own space and the world. A scale of 0 counts as a tiny one. */
LdgPoint ldg_item_to_world(const LdgItem *item, LdgPoint point);
LdgPoint ldg_item_from_world(const LdgItem *item, LdgPoint place);

#endif
