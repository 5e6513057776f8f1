/* Flights that touch an area, from the rooms near it. To find that there is none takes long, so a
 * room is searched only once it is got to, and only with the doors that are open by then. */
#ifndef LDG_LURE_H
#define LDG_LURE_H

#include "realm.h"

/* A room that is near enough. */
typedef struct {
    uint32_t room;
    uint32_t first_lane, lane_count; /* in the lure's */
    GArray *charts;                  /* uint32_t: those left to search */
    LdgBarrierSet near;
    bool has_leapt;
    bool ran_out; /* of budget */
} LdgApproach;

/* It borrows the realm. */
struct LdgLure {
    LdgRealm *realm;
    LdgBox area;
    LdgPickupSet pickup; /* that it is, or none */
    GArray *approaches;  /* LdgApproach */
    GArray *lanes;       /* uint32_t */
    bool **tried;        /* for each chart: NULL, or for each surface */
    GPtrArray *flights;  /* the LdgLaneMoves so far. One for a pickup may end in mid-air */
};

LdgLure *ldg_lure_new(LdgRealm *realm, LdgBox area, LdgPickupSet pickup);
void ldg_lure_free(LdgLure *lure);

/* Looks for a flight from there, and if it can for one that lands there again. */
void ldg_lure_search(LdgLure *lure, LdgApproach *approach, LdgBarrierSet open);

/* The realm keeps it, and counts its flights among its own moves. */
LdgLure *ldg_realm_find_lure(LdgRealm *realm, uint32_t pickup);

#endif
