/* One stroke of a brush over the colours of polygons' vertices. Going over a vertex again within
 * the stroke adds nothing, so the result does not depend on how fast the hand moves. */
#ifndef LDG_WASH_H
#define LDG_WASH_H

#include "edit.h"

typedef struct {
    LdgColor color;
    bool paints_opacity; /* it then gives the colour's alpha alone; otherwise all but that */
    LdgFixed radius;
    double strength;    /* from 0 to 1. It is whole within half the radius, and then falls off */
    bool adds_vertices; /* along the edges that it meets, to hold the paint */
} LdgBrush;

typedef struct LdgWash LdgWash;

LdgWash *ldg_wash_new(LdgBrush brush);
void ldg_wash_free(LdgWash *wash);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgWash, ldg_wash_free)

/* Moves the brush between two places of the world. Says whether a vertex got more paint. It
 * keeps to each polygon as it first met it, so `item` may come from a preview of the stroke. */
bool ldg_wash_sweep(LdgWash *wash, const LdgItem *item, LdgPoint from, LdgPoint to);

/* The whole stroke so far, on the level as it was before the stroke. */
void ldg_wash_apply(const LdgWash *wash, LdgEdit *edit);

/* What tints a polygon at a place of the world. */
LdgColor ldg_polygon_color_at(const LdgItem *item, LdgPoint place);

#endif
