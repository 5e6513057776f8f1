/* The graph as a road map, for finding the way that a guard would take between two places. Its
 * nodes are the ends of links and the places asked for, and a walk or a climb joins each to the
 * next. */
#ifndef LDG_ROADS_H
#define LDG_ROADS_H

#include "beat.h"

#define LDG_TURN_TICKS 12 /* a guard's pause when it turns round on its way */
#define LDG_NO_WAY INT32_MAX

typedef struct {
    LdgPlace place;
    LdgFixed along; /* its x, or on a pole its y */
    /* Of the walk to the next node: */
    bool is_fenced_off;
    /* Percent of it: */
    uint8_t crowded; /* that the wish's crowd treads */
    uint8_t shared;  /* that several of the crowd tread */
    uint8_t claimed; /* that none does yet, but that is a rival's: see claims.h */
    uint8_t seen;
} LdgNode;

/* It borrows the graph and the beat. */
typedef struct {
    const LdgGraph *graph;
    LdgBeat *beat;        /* NULL for roads that heed no wishes */
    LdgFixed pace;        /* px in a tick, along the ground */
    GArray *nodes;        /* LdgNode, by surface and then along it */
    uint32_t *first_exit; /* for each node, and one past the last */
    GArray *exits;        /* LdgExit */
} LdgRoads;

typedef struct {
    uint32_t link; /* in the graph */
    uint32_t node; /* where it lands */
} LdgExit;

/* Takes in the surfaces whose entry in `levels` is at least `least`. */
LdgRoads *ldg_roads_new(const LdgGraph *graph, const uint8_t *levels, uint8_t least,
                        const LdgPlace *places, uint32_t place_count);
void ldg_roads_free(LdgRoads *roads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRoads, ldg_roads_free)

/* Closes what is off a beat, and prices the rest by its wishes. */
void ldg_roads_keep_to(LdgRoads *roads, LdgBeat *beat);

/* The node of one of those places. */
uint32_t ldg_roads_node(const LdgRoads *roads, LdgPlace place);

static inline const LdgNode *ldg_roads_at(const LdgRoads *roads, uint32_t node)
{
    return &g_array_index(roads->nodes, LdgNode, node);
}

static inline LdgPlace ldg_roads_place(const LdgRoads *roads, uint32_t node)
{
    return ldg_roads_at(roads, node)->place;
}

/* From a node to the next on its surface. */
int32_t ldg_roads_walking_ticks(const LdgRoads *roads, uint32_t left);

/* How a node is come to while facing one way. Node n has entries 2n, facing left, and 2n + 1. */
typedef struct {
    int32_t cost; /* ticks, and more for whatever a guard would rather not do; or LDG_NO_WAY */
    int32_t ticks;
    uint32_t before; /* the entry that it comes from, or LDG_NO_INDEX at the start */
    uint32_t link;   /* that it comes by, or LDG_NO_INDEX for a walk */
} LdgArrival;

/* The best ways from one node to all that cost at most `limit`; or to fewer, once `goal` has its
 * way. The caller frees them. */
LdgArrival *ldg_roads_explore(const LdgRoads *roads, uint32_t from, int32_t limit, uint32_t goal);

/* The better of a node's two entries. */
static inline uint32_t ldg_arrival_at(const LdgArrival *arrivals, uint32_t node)
{
    return 2 * node + (arrivals[2 * node + 1].cost < arrivals[2 * node].cost);
}

/* The links of the way to a node, in order, as uint32_t; or NULL if there is no way. */
GArray *ldg_arrival_links(const LdgArrival *arrivals, uint32_t node);

#endif
