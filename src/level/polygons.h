/* Making, merging and carving polygons. A ring is LdgPoints in the world, and may cross itself.
 *
 * Each function gives the LdgIds of the polygons that result, or NULL if it changed nothing. They
 * are simple, so a shape with a hole is a group of them. Textures and colours stay where they were
 * in the world, and curves stay editable. Items that are not polygons are passed over. */
#ifndef LDG_POLYGONS_H
#define LDG_POLYGONS_H

#include "edit.h"

/* In front, with the look of the polygon `like`, which may be NULL. */
GArray *ldg_polygons_add(LdgEdit *edit, uint32_t layer, const GArray *ring, LdgCollision collision,
                         const LdgItem *like);

/* Those that overlap or share an edge become one, with the id and the fields of the largest. Those
 * that move differently, or are different doors, stay apart. */
GArray *ldg_polygons_merge(LdgEdit *edit, LdgIds items);

/* The same for a ring and those that it joins. */
GArray *ldg_polygons_extend(LdgEdit *edit, LdgIds items, const GArray *ring);

/* A polygon that is carved away whole is removed. */
GArray *ldg_polygons_carve(LdgEdit *edit, LdgIds items, const GArray *ring);

/* The same with the outline of the one in front, which is used up. */
GArray *ldg_polygons_carve_by_front(LdgEdit *edit, LdgIds items);

#endif
