/* Changing the vertices and the curves of polygons. Places and lengths are the world's. */
#ifndef LDG_VERTICES_H
#define LDG_VERTICES_H

#include "edit.h"
#include "plane.h"

/* A vertex of a polygon, or the edge from it to the next. */
typedef struct {
    LdgId item;
    uint32_t index;
} LdgVertexId;

/* A set of vertices is a GArray of LdgVertexId that is in order, and has none twice. */
GArray *ldg_vertices_new(void);
bool ldg_vertices_have(const GArray *vertices, LdgVertexId vertex);
void ldg_vertices_include(GArray *vertices, LdgVertexId vertex);
void ldg_vertices_exclude(GArray *vertices, LdgVertexId vertex);

/* Adds those of a polygon that lie in a box. */
void ldg_vertices_include_within(GArray *vertices, const LdgItem *item, LdgBox box);

/* Drops those that the document lacks, as after an undo. */
void ldg_vertices_prune(GArray *vertices, const LdgDocument *document);

/* Adds those of `items` that lie where one of the set does. */
void ldg_vertices_include_twins(GArray *vertices, const LdgDocument *document, LdgIds items);

/* A copy without the joints, where several of the set lie in one place. To
 * round those would open a gap. */
GArray *ldg_vertices_dup_without_joints(const GArray *vertices, const LdgDocument *document);

/* The LdgIds of their polygons. */
GArray *ldg_vertices_list_items(const GArray *vertices);

/* ---- Measuring. Indices wrap ---- */

LdgPoint ldg_vertex_place(const LdgItem *item, uint32_t index);
LdgVertexId ldg_vertex_after(const LdgItem *item, LdgVertexId vertex);

typedef struct {
    LdgPair inward;   /* of length 1, halfway between its edges */
    LdgFixed radius;  /* as far as there is room for it */
    LdgFixed largest; /* 0 if it cannot be rounded */
    double room;      /* how much of each edge the largest would take */
} LdgRounding;

LdgRounding ldg_vertex_rounding(const LdgItem *item, uint32_t index);

/* On an edge with its bend, for `along` from 0 to 1. */
LdgPoint ldg_edge_place(const LdgItem *item, uint32_t index, double along);

typedef struct {
    uint32_t index;
    double along;
    LdgPoint place;
    double distance;
} LdgEdgeSpot;

LdgEdgeSpot ldg_polygon_nearest_spot(const LdgItem *item, LdgPoint place);

/* ---- Changing ---- */

void ldg_vertices_move(LdgEdit *edit, const GArray *vertices, LdgPoint shift);

/* Adds a vertex to each polygon of `items` that has an edge through `place`, and gives the set of
 * them. No shape, colour or texture changes. */
GArray *ldg_vertices_insert(LdgEdit *edit, LdgIds items, LdgPoint place);

/* A polygon that would have fewer than three is left whole, and then it returns false. */
bool ldg_vertices_delete(LdgEdit *edit, const GArray *vertices);

/* A radius of 0 makes them sharp. */
void ldg_vertices_round(LdgEdit *edit, const GArray *vertices, LdgFixed radius);

/* Pulls the middle of an edge that far from the middle of its ends. */
void ldg_edge_bend(LdgEdit *edit, LdgVertexId edge, LdgPoint bend);

/* The same, also for each edge of `items` that has the same two ends. */
void ldg_edge_bend_with_twins(LdgEdit *edit, LdgVertexId edge, LdgPoint bend, LdgIds items);

/* Takes away all rounds and bends, of those that are polygons. */
void ldg_polygons_straighten(LdgEdit *edit, LdgIds items);

#endif
