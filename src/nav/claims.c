#include "claims.h"

#include "stands.h"

GArray *ldg_list_claims(const LdgBeat *beat, const uint8_t *included)
{
    GArray *claims = g_array_new(FALSE, FALSE, sizeof(LdgClaim));
    LdgFixed width = ldg_beat_ground(beat)->mover.movement.width;
    for (uint32_t i = 0; i < beat->wish->rival_count; i++) {
        const LdgRival *rival = &beat->wish->rivals[i];
        LdgBox near = ldg_box_grow(ldg_box_between(rival->feet, rival->feet), width, width);
        LdgClaim claim = {.ground = rival->ground};
        if (ldg_stand_within(beat, near, rival->feet, &claim.place) == LDG_ON_BEAT &&
            included[claim.place.surface])
            g_array_append_val(claims, claim);
    }
    return claims;
}

/* The walk from a node to the next. */
typedef struct {
    uint32_t left;
    int32_t ticks; /* to its middle */
} Walk;

static int compare_walks(const void *a, const void *b)
{
    return ldg_sign((int64_t)((const Walk *)a)->ticks - ((const Walk *)b)->ticks);
}

static int32_t ticks_to_walk(const LdgArrival *arrivals, uint32_t left)
{
    const LdgArrival *a = &arrivals[ldg_arrival_at(arrivals, left)];
    const LdgArrival *b = &arrivals[ldg_arrival_at(arrivals, left + 1)];
    return a->cost == LDG_NO_WAY || b->cost == LDG_NO_WAY ? LDG_NO_WAY
                                                          : a->ticks / 2 + b->ticks / 2;
}

static bool is_ground(const LdgRoads *roads, uint32_t left)
{
    uint32_t surface = ldg_roads_place(roads, left).surface;
    return surface == ldg_roads_place(roads, left + 1).surface &&
           !ldg_ground_is_pole(&roads->graph->ground, surface);
}

static void stake(const LdgRoads *roads, const LdgClaim *claim, const LdgArrival *own,
                  bool *is_claimed)
{
    g_autofree LdgArrival *theirs = ldg_roads_explore(
        roads, ldg_roads_node(roads, claim->place), 2 * claim->ground / roads->pace, LDG_NO_INDEX);
    g_autoptr(GArray) walks = g_array_new(FALSE, FALSE, sizeof(Walk));
    for (uint32_t left = 0; left + 1 < roads->nodes->len; left++) {
        Walk walk = {left, ticks_to_walk(theirs, left)};
        if (walk.ticks < ticks_to_walk(own, left) && is_ground(roads, left))
            g_array_append_val(walks, walk);
    }
    g_array_sort(walks, compare_walks);
    int64_t wanted = claim->ground;
    for (guint i = 0; i < walks->len && wanted > 0; i++) {
        uint32_t left = g_array_index(walks, Walk, i).left;
        const LdgNode *node = ldg_roads_at(roads, left);
        is_claimed[left] = true;
        wanted -= (int64_t)(node[1].along - node->along) * (100 - node->crowded) / 100;
    }
}

void ldg_stake_claims(LdgRoads *roads, const GArray *claims)
{
    if (claims->len == 0)
        return;
    g_autofree LdgArrival *own = ldg_roads_explore(
        roads, ldg_roads_node(roads, roads->beat->reach->start), LDG_NO_WAY, LDG_NO_INDEX);
    /* Apart from the nodes until all are staked, since a claim changes the cost of a way. */
    g_autofree bool *is_claimed = g_new0(bool, roads->nodes->len);
    for (guint i = 0; i < claims->len; i++)
        stake(roads, &g_array_index(claims, LdgClaim, i), own, is_claimed);
    for (guint i = 0; i < roads->nodes->len; i++) {
        LdgNode *node = &g_array_index(roads->nodes, LdgNode, i);
        node->claimed = is_claimed[i] ? 100 - node->crowded : 0;
    }
}
