/* A polygon's vertices as one record each, which is the handy form for changing their number. */
#ifndef LDG_KNOTS_H
#define LDG_KNOTS_H

#include "document.h"
#include "plane.h"

typedef struct {
    LdgPoint point;
    LdgPoint bend; /* of the edge to the next */
    LdgFixed round;
    LdgColor color;
    LdgUv uv;
} LdgKnot;

static inline LdgKnot *ldg_knots_in(const GArray *knots)
{
    return (LdgKnot *)(void *)knots->data;
}

/* The index wraps. */
LdgKnot ldg_polygon_knot(const LdgPolygonItem *polygon, uint32_t index);

GArray *ldg_polygon_list_knots(const LdgPolygonItem *polygon);

/* It keeps no list that says nothing, and has `uvs` only if it had them. */
void ldg_polygon_set_knots(LdgPolygonItem *polygon, const GArray *knots);

static inline bool ldg_knot_is_bent(LdgKnot knot)
{
    return knot.bend.x != 0 || knot.bend.y != 0;
}

/* A sharp one on the edge between two, for `along` from 0 to 1. */
LdgKnot ldg_knot_between(LdgKnot from, LdgKnot to, double along);

/* The bend of a part of an edge, which is a parabola too. */
LdgPoint ldg_bend_of_part(LdgPoint bend, double part);

void ldg_knots_split_edge(GArray *knots, uint32_t index, double along);

/* The way that an edge leaves one of its ends. */
LdgPair ldg_edge_heading(LdgPoint end, LdgPoint other_end, LdgPoint bend);

/* How much of each edge a corner's round may take, and the radius that would. That is 0 if its
 * edges go straight on. */
double ldg_knot_room(LdgKnot before, LdgKnot corner, LdgKnot after);
double ldg_knot_largest_round(LdgKnot before, LdgKnot corner, LdgKnot after);

LdgColor ldg_color_between(LdgColor from, LdgColor to, double share);

/* Its bend and its round go along. A round is exact only if both scales are of one size. */
LdgKnot ldg_knot_to_world(const LdgItem *item, LdgKnot knot);
LdgKnot ldg_knot_from_world(const LdgItem *item, LdgKnot knot);

#endif
