/* All that one movement can do, whichever doors are open and whichever pickups are left. It is
 * put together from a few graphs, and each lane and move says on what terms it holds. */
#ifndef LDG_REALM_H
#define LDG_REALM_H

#include "bearer.h"
#include "graph.h"

typedef struct {
    LdgBarrierSet open, shut;
    LdgPickupSet touches; /* if one of these is left, only playing it tells what happens */
} LdgTerms;

static inline bool ldg_doors_allow(LdgTerms terms, LdgBarrierSet open)
{
    return !(terms.open & ~open) && !(terms.shut & open);
}

static inline bool ldg_terms_are_none(LdgTerms terms)
{
    return !(terms.open | terms.shut | terms.touches);
}

/* The graph of one way for the doors to be. All but a realm's first have only the links that may
 * differ from those of the first. */
typedef struct {
    LdgBarrierSet open;
    bool avoids_pickups;
    const LdgGraph *graph;
    LdgGraph *own_graph; /* the same, unless that is borrowed */
    uint8_t *switched_off;
    GArray *lanes; /* uint32_t: those of each surface in a row, and LDG_NO_INDEX after them */
    uint32_t *first_lane; /* for each surface: in those, or LDG_NO_INDEX until it is cut */
} LdgChart;

/* A stretch of a surface with the same terms all along. Those of different charts may overlap. */
typedef struct {
    LdgBox bounds;
    LdgPoint from, to; /* it goes to the right, or down a pole */
    LdgTerms terms;
    bool is_pole;
    bool is_unsure; /* a search from it ran out of budget */
    uint32_t chart, surface;
    uint32_t room;
} LdgLane;

/* From rest on one lane to rest on another. */
typedef struct {
    uint32_t from, to;
    LdgTerms terms; /* with those of where it ends */
    /* Without runs it is a step from the end of a lane onto the next, or from a lane to one that
     * overlaps it there, and its surfaces mean nothing. */
    LdgLink link;
    const LdgInputRun *runs;
    uint32_t chart;     /* of a link */
    bool is_leap;       /* it ends in mid-air at a pickup, and goes nowhere without that */
    GPtrArray *takings; /* what taking.c remembers of it, or NULL */
} LdgLaneMove;

void ldg_move_clear(LdgLaneMove *move);

/* One that goes nowhere, for a plan to end with. */
static inline LdgLaneMove ldg_move_to_stand(uint32_t lane, LdgPoint place)
{
    return (LdgLaneMove){
        .from = lane,
        .to = lane,
        .link = {.from = {place, 0}, .to = {place, 0}, .margin = LDG_AMPLE_MARGIN}};
}

typedef struct {
    LdgTerms terms;
    uint32_t room;
} LdgRoomExit;

/* Lanes that lead to each other on no terms at all. */
typedef struct {
    uint32_t first_exit, exit_count;
    uint32_t first_grab, grab_count;
    LdgPickupSet touches;  /* all over it */
    LdgPickupSet walks_to; /* whatever the doors */
    bool is_unsure;
} LdgRoom;

typedef struct LdgLure LdgLure;

/* It borrows the locks. */
typedef struct {
    const LdgLocks *locks;
    uint32_t number; /* in its store */
    LdgMover mover;
    LdgPickupSet mild;    /* those that take nothing away where they lie, however they are taken */
    GPtrArray *charts;    /* LdgChart */
    GArray *lanes;        /* LdgLane */
    GHashTable *known;    /* from an LdgLane to 1 + its number */
    LdgBoxTree tree;      /* over the lanes */
    GArray *moves;        /* LdgLaneMove, by the lanes that they leave */
    uint32_t *first_move; /* for each lane, and one past the last */
    LdgLure *lures[LDG_MOST_LOCKS]; /* for each pickup, once it is asked for */
    GPtrArray *flights;             /* their LdgLaneMoves */
    GArray *rooms;                  /* LdgRoom */
    GArray *exits;                  /* LdgRoomExit, room by room */
    GPtrArray *grabs;               /* the LdgLaneMoves worth trying for a pickup, likewise */
    bool rides_by_pickups;          /* some ride comes within a jump of one */
    bool lacks_charts;              /* its doors combine in more ways than it has room for */
} LdgRealm;

/* `graph` is that of the locks' world with every door shut. It takes that over if it `owns_graph`.
 * NULL only when cancelled. */
LdgRealm *ldg_realm_new(const LdgLocks *locks, const LdgGraph *graph, bool owns_graph,
                        const LdgProgress *progress);
void ldg_realm_free(LdgRealm *realm);

static inline LdgChart *ldg_realm_chart(const LdgRealm *realm, uint32_t chart)
{
    return realm->charts->pdata[chart];
}

static inline LdgLane *ldg_realm_lane(const LdgRealm *realm, uint32_t lane)
{
    return &g_array_index(realm->lanes, LdgLane, lane);
}

/* Its flights come after the others. */
static inline uint32_t ldg_realm_count_moves(const LdgRealm *realm)
{
    return realm->moves->len + realm->flights->len;
}

static inline LdgLaneMove *ldg_realm_move(const LdgRealm *realm, uint32_t move)
{
    return move < realm->moves->len ? &g_array_index(realm->moves, LdgLaneMove, move)
                                    : realm->flights->pdata[move - realm->moves->len];
}

static inline LdgRoom *ldg_realm_room(const LdgRealm *realm, uint32_t room)
{
    return &g_array_index(realm->rooms, LdgRoom, room);
}

static inline const LdgGround *ldg_lane_ground(const LdgRealm *realm, const LdgLane *lane)
{
    return &ldg_realm_chart(realm, lane->chart)->graph->ground;
}

/* Of a lane of ground. */
static inline LdgPoint ldg_lane_middle(const LdgRealm *realm, const LdgLane *lane)
{
    return ldg_ground_place(ldg_lane_ground(realm, lane), lane->surface,
                            lane->from.x + (lane->to.x - lane->from.x) / 2);
}

/* The next lane whose bounds meet `box`, or LDG_NO_INDEX. `cursor` starts at 0. */
static inline uint32_t ldg_realm_next(const LdgRealm *realm, LdgBox box, uint32_t *cursor)
{
    return ldg_box_tree_next(&realm->tree, box, cursor);
}

/* At rest where a move starts, as the mover stands there in the probe's scene. */
LdgBody ldg_move_start(const LdgRealm *realm, const LdgLaneMove *move, LdgProbe *probe);

/* The lane that a body at rest is on, or LDG_NO_INDEX. If it can, one whose pickups are taken. */
uint32_t ldg_realm_locate(const LdgRealm *realm, const LdgBody *body, LdgPickupSet taken,
                          LdgBarrierSet open);

/* The place of a lane of ground within `box` that is nearest to `x`. */
bool ldg_lane_find_place(const LdgRealm *realm, const LdgLane *lane, LdgBox box, LdgFixed x,
                         LdgPoint *place);

#endif
