/* A graph as an export holds it: the surfaces and links that nav/ found for one movement. Indices
 * count within one graph. A place on a surface is how far *along* it is: its x, or on a pole its y.
 */
#ifndef LDG_GRAPH_ROWS_H
#define LDG_GRAPH_ROWS_H

#include "ledgework_types.h"

typedef struct {
    uint32_t surface_count;
    uint32_t span_count, link_count, run_count; /* derived */
} LdgGraphRow;

typedef struct {
    uint32_t span_count, link_count;
    uint32_t district;               /* shared by the surfaces that lead to each other both ways */
    uint8_t is_pole;                 /* then its one span is an upright line, from the top down */
    uint32_t first_span, first_link; /* derived */
} LdgSurfaceRow;

/* A stretch of a face. Those of a surface go from left to right. */
typedef struct {
    LdgBox bounds;     /* its top and bottom are derived */
    LdgPoint from, to; /* the whole face, so that heights are rounded as the mover rounds them */
    uint32_t surface;  /* derived */
} LdgSpanRow;

/* Those that leave a surface are in order along it. */
typedef struct {
    LdgFixed from, to; /* along its surface, and along `surface` */
    uint32_t surface;  /* where it ends */
    uint32_t run_count;
    uint32_t first_run; /* derived, as are the rest */
    uint32_t origin;    /* the surface that it leaves */
    int32_t ticks;
    int32_t doors; /* the first of the LdgLinkDoorRows that it depends on, or -1 */
} LdgGraphLinkRow;

/* How a door has to be. Links share lists of these, over all graphs, and an `item` of -1 ends each.
 */
typedef struct {
    int32_t item;
    uint8_t is_open;
} LdgLinkDoorRow;

#endif
