/* Draws links and other flights. Each style has a shape of its own besides its colour, and a dark
 * casing, to show over any art. */
#ifndef LDG_ARCS_H
#define LDG_ARCS_H

#include "graph.h"
#include "overlay.h"

typedef enum {
    LDG_ARC_PLAIN,     /* a white line, with an arrowhead */
    LDG_ARC_TIGHT,     /* dashed and amber, with a warning triangle */
    LDG_ARC_BANNED,    /* dotted and red, with a barred circle */
    LDG_ARC_PREFERRED, /* thick and green, with a star */
    LDG_ARC_MISS,      /* dashed and red */
} LdgArcStyle;

/* The way of the feet through `track`, which holds LdgFrames. A ring marks each jump in mid-air. */
void ldg_draw_arc(cairo_t *cr, const GArray *track, LdgArcStyle style, LdgEmphasis emphasis,
                  LdgView view);

/* Plays one of the graph's links, and draws that. */
void ldg_draw_link(cairo_t *cr, const LdgGraph *graph, const LdgLink *link, LdgArcStyle style,
                   LdgEmphasis emphasis, LdgView view);

/* Plain or tight. */
LdgArcStyle ldg_link_style(const LdgLink *link);

/* For picking: from `point` to the arc, both in the picture's units. */
double ldg_arc_distance(const GArray *track, LdgView view, LdgVector point);

#endif
