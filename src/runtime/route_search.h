/* The best way over a baked graph, found in the caller's scratch memory. */
#ifndef LDG_ROUTE_SEARCH_H
#define LDG_ROUTE_SEARCH_H

#include "baked_graph.h"

#define LDG_ROUTE_LINKS 16
#define LDG_BROKEN_LINKS 4
#define LDG_NO_TAKEOFF INT32_MIN /* none has been chosen yet */

/* The start of a way. A longer one is searched for again when these have been taken. */
typedef struct {
    uint32_t count;
    LdgFixed takeoff; /* where along its surface the first is played from */
    LdgSpot goal;
    uint32_t effort; /* how many links its search visited */
    uint32_t links[LDG_ROUTE_LINKS];
} LdgRoute;

typedef struct {
    LdgSpot from;
    LdgSpot goal;           /* or, for no surface, any that `stops` has */
    const LdgStop *stops;   /* the surface with mark n has stop n - 1 */
    LdgFixed pace;          /* px in a tick along the ground */
    uint32_t district;      /* that it keeps to, or LDG_NO_INDEX */
    const uint32_t *broken; /* LDG_BROKEN_LINKS links to do without, each plus 1 */
    const LdgScene *scene;  /* for its doors */
} LdgRouteQuery;

size_t ldg_route_scratch_size(const LdgBakedGraph *graph);

/* A number for each surface, in the scratch memory, all 0. A search leaves them as they are. */
uint32_t *ldg_route_clear_marks(const LdgBakedGraph *graph, void *scratch);

/* Gives that mark to each surface that `from` leads to, but does not go on from one that has it. */
void ldg_route_flood(const LdgBakedGraph *graph, const LdgScene *scene, uint32_t from,
                     uint32_t *marks, uint32_t mark);

/* Replaces `route`, unless there is no way. The first link that it has, if any, must leave the
 * surface of `from`, and stays unless another is clearly better. Visits each link at most once. */
bool ldg_route_search(const LdgBakedGraph *graph, const LdgRouteQuery *query, void *scratch,
                      LdgRoute *route);

#endif
