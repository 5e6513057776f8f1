/* What the vertex tool can take hold of on the selected polygons: where each is, and how it looks.
 */
#ifndef LDG_GRIPS_H
#define LDG_GRIPS_H

#include "tool.h"
#include "vertices.h"

/* Where several are in reach, the later wins. */
typedef enum {
    LDG_GRIP_NONE,
    LDG_GRIP_EDGE,
    LDG_GRIP_BEND,  /* at the middle of an edge */
    LDG_GRIP_ROUND, /* inside the corner of a selected vertex */
    LDG_GRIP_VERTEX,
} LdgGripType;

typedef struct {
    LdgGripType type;
    LdgVertexId vertex;
    LdgPoint place; /* of its vertex, or on its edge */
} LdgGrip;

/* `chosen` is the set of selected vertices. */
LdgGrip ldg_find_grip(LdgBench *bench, const GArray *chosen, LdgVector point);
void ldg_draw_grips(LdgBench *bench, cairo_t *cr, const GArray *chosen, LdgGrip hovered);

/* The radius that a round's grip asks for, once it is dragged by `shift` in the world. */
LdgFixed ldg_grip_radius(LdgRounding start, LdgPair shift);

#endif
