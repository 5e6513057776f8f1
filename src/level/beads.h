/* The places along a polygon's outline that can hold paint: its vertices, and evenly spaced ones
 * between them that can become vertices without changing its shape. */
#ifndef LDG_BEADS_H
#define LDG_BEADS_H

#include "knots.h"

typedef struct {
    uint32_t edge;
    double along;   /* 0 for the vertex that starts the edge */
    LdgPoint place; /* in the world */
    bool is_kept;   /* it is to be a vertex */
} LdgBead;

static inline LdgBead *ldg_beads_in(const GArray *beads)
{
    return (LdgBead *)(void *)beads->data;
}

/* In order, with only the vertices kept. They lie about `spacing` apart, or further on a very long
 * outline. A spacing of 0 gives the vertices alone. */
GArray *ldg_beads_new(const LdgItem *item, LdgFixed spacing);

/* Keeps one, and those that pen its colour in: its two neighbours, and what lies across the polygon
 * from the three. */
void ldg_beads_pen_in(GArray *beads, uint32_t index);

/* An LdgKnot for each that is kept. */
GArray *ldg_beads_list_knots(const GArray *beads, const LdgPolygonItem *polygon);

#endif
