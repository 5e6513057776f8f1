/* Where a place goes when it snaps. */
#ifndef LDG_SNAP_GEOMETRY_H
#define LDG_SNAP_GEOMETRY_H

#include "ledgework_types.h"

#define LDG_ROUND_ANGLE (15 * LDG_DEGREE)

/* From the weakest to the strongest. */
typedef enum {
    LDG_SNAPPED_NOT,
    LDG_SNAPPED_TO_ANGLE,
    LDG_SNAPPED_TO_GRID,
    LDG_SNAPPED_TO_EDGE,
    LDG_SNAPPED_TO_VERTEX,
} LdgSnapKind;

typedef struct {
    LdgSnapKind kind;
    LdgPoint place;
} LdgSnap;

typedef struct {
    LdgFixed grid;  /* the size of a cell, or 0 for none */
    LdgFixed reach; /* how far a vertex or an edge pulls */
    bool to_vertices, to_edges;
    bool on_rail; /* the place may only slide along the line through it at `rail` */
    LdgAngle rail;
} LdgSnapRules;

/* Where `place` goes with no outline nearby: to the grid, or nowhere. */
LdgSnap ldg_snap_to_grid(const LdgSnapRules *rules, LdgPoint place);

/* Makes `best` better, if a closed outline can. On a level or upright edge, the grid still counts
 * along it. */
void ldg_snap_to_outline(const LdgSnapRules *rules, LdgPoint place, const LdgPoint *outline,
                         size_t count, LdgSnap *best);

/* Whether `a`, from the place `a_from`, is stronger than `b`, or as strong and shorter. */
bool ldg_snap_is_better(LdgSnap a, LdgPoint a_from, LdgSnap b, LdgPoint b_from);

/* The nearest place that lies at a multiple of `step` from `from`, and that angle. */
LdgPoint ldg_snap_to_angle(LdgPoint from, LdgPoint place, LdgAngle step, LdgAngle *angle);

#endif
