/* Where a character can get from its start, and whether it can get back. */
#ifndef LDG_REACH_H
#define LDG_REACH_H

#include "graph.h"

/* Each includes the one before. */
typedef enum {
    LDG_OUT_OF_REACH,
    LDG_REACHABLE,
    LDG_RETURNABLE,
} LdgAccess;

/* It borrows the graph. */
typedef struct {
    const LdgGraph *graph;
    LdgPlace start;
    uint8_t *access;  /* an LdgAccess for each surface */
    bool complete;    /* no search ran out of budget, so what is out of reach surely is */
    bool *may_return; /* for each surface: it leads to one that did run out. NULL if complete */
} LdgReach;

/* Whether the only hazards that a body meets anywhere in that box of the feet are sweeps, and it
 * meets one. */
bool ldg_meets_only_sweeps(const LdgMovement *movement, LdgScene scene, LdgBox feet);

/* Whether sweeps are why a body that was placed at `position` and came to `landing` has no footing.
 */
bool ldg_is_swept_start(const LdgMovement *movement, LdgScene scene, LdgFooting footing,
                        LdgPoint position, LdgPoint landing);

/* The start of the reach that ldg_reach_new() would give. It fails as that does. */
bool ldg_find_start(const LdgGround *ground, LdgPoint position, LdgPlace *start, GError **error);

/* Starts from where a character that is put at `position` would land. If it has no footing there,
 * fails with LDG_PROBLEM_FALLS_SHORT and the reason. */
LdgReach *ldg_reach_new(const LdgGraph *graph, LdgPoint position, GError **error);
void ldg_reach_free(LdgReach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgReach, ldg_reach_free)

/* The places of the feet at which a body's box is over a point. */
LdgBox ldg_covering_places(const LdgMovement *movement, LdgPoint point);

typedef struct {
    LdgAccess access;
    bool has_ground; /* some standing place in the level covers the point */
    LdgPlace place;  /* if so, the one with the best access, and of those the nearest */
} LdgStand;

LdgStand ldg_reach_stand(const LdgReach *reach, LdgPoint point);

/* The same for an area: the places at which it is over any part, and as uint32_t, with repeats, the
 * surfaces that have such a place. */
LdgBox ldg_area_covering_places(const LdgMovement *movement, LdgBox area);
GArray *ldg_list_covering_surfaces(const LdgGround *ground, LdgBox area);

/* Those of the places at which standing on the ground counts. */
LdgBox ldg_standing_places(const LdgMovement *movement, LdgBox area);

#endif
