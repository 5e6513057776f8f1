/* A loaded level's graphs, and finding places on them. */
#ifndef LDG_BAKED_GRAPH_H
#define LDG_BAKED_GRAPH_H

#include "glide.h"
#include "source.h"

typedef struct LdgBakedGraph {
    const LdgSurfaceRow *surfaces;
    const LdgSpanRow *spans;
    const LdgGraphLinkRow *links;
    const LdgInputRun *runs;
    const LdgLinkDoorRow *doors; /* of all the level's graphs */
    uint32_t surface_count, link_count, door_count;
    LdgBoxTree tree; /* over the spans */
    LdgMover mover;
} LdgBakedGraph;

/* A place on a graph: see graph_rows.h. */
typedef struct {
    uint32_t surface; /* or LDG_NO_INDEX for none */
    LdgFixed along;
} LdgSpot;

/* For a level that has its characters. Fails only for memory. */
bool ldg_level_add_graphs(LdgLevel *level, const LdgSource *source);
void ldg_level_release_graphs(LdgLevel *level);

/* Of the character with that index, or NULL. One without surfaces counts as none. */
const LdgBakedGraph *ldg_level_graph(const LdgLevel *level, uint32_t character);

static inline LdgChain ldg_graph_chain(const LdgBakedGraph *graph, uint32_t surface)
{
    const LdgSurfaceRow *row = &graph->surfaces[surface];
    return (LdgChain){graph->spans + row->first_span, row->span_count};
}

/* Whether the doors are as a link needs them. */
bool ldg_link_is_open(const LdgBakedGraph *graph, const LdgScene *scene,
                      const LdgGraphLinkRow *link);

/* The place of the surface that is nearest along it. */
LdgPoint ldg_spot_point(const LdgBakedGraph *graph, LdgSpot spot);

/* Where a point is along a surface. */
static inline LdgFixed ldg_graph_along(const LdgBakedGraph *graph, uint32_t surface, LdgPoint point)
{
    return graph->surfaces[surface].is_pole ? point.y : point.x;
}

/* The surface that a body stands on, or the pole that it is within a tick's climb of; or
 * LDG_NO_INDEX. If it is on several, `likely` wins. */
uint32_t ldg_graph_locate(const LdgBakedGraph *graph, const LdgBody *body, uint32_t likely);

/* Which surfaces to go to. */
typedef struct {
    const uint32_t *marks; /* those with a mark of 1; or, if this is NULL, */
    uint32_t district;     /* any of this one, or of all for LDG_NO_INDEX */
    uint32_t favourite;    /* a surface that wins unless another is clearly nearer */
} LdgLeeway;

/* The best spot from which to be at a target. `covers` is set if the body is over it there. */
LdgSpot ldg_graph_nearest(const LdgBakedGraph *graph, LdgLeeway leeway, LdgPoint target,
                          bool *covers);

#endif
