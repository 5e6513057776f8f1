/* An edit of a level with one layer, and polygons in it. Numbers are in px. */
#ifndef LDG_TEST_TERRAIN_H
#define LDG_TEST_TERRAIN_H

#include "edit.h"
#include "stage.h"

LdgEdit *terrain_begin(void);

/* Asserts that the level can be saved. */
void terrain_finish(LdgEdit *edit);

/* Clockwise from the top left. */
GArray *terrain_ring(double left, double top, double right, double bottom);

/* The edit's own, with that ring as its points. */
LdgItem *terrain_box(LdgEdit *edit, double left, double top, double right, double bottom);

const LdgItem *terrain_item(const LdgEdit *edit, LdgId id);

/* The index of the vertex that is within a hundredth of a pixel of a place of the world. */
uint32_t terrain_vertex(const LdgItem *item, LdgPoint place);

#define IDS(...) ((LdgIds){(LdgId[]){__VA_ARGS__}, sizeof((LdgId[]){__VA_ARGS__}) / sizeof(LdgId)})

#endif
