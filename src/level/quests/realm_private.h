/* The stages of making a realm. */
#ifndef LDG_REALM_PRIVATE_H
#define LDG_REALM_PRIVATE_H

#include "realm.h"

/* Whether, among those barriers, it has what no chart with fewer open ones has. */
static inline bool ldg_chart_differs(const LdgChart *chart, LdgBarrierSet near)
{
    LdgBarrierSet open = near & chart->open;
    return open == chart->open || open & (open - 1);
}

/* For `known`. */
GHashTable *ldg_lane_table_new(void);

/* The lanes of a surface, which end with LDG_NO_INDEX and last until the next call. It cuts the
 * surface if it has to. */
const uint32_t *ldg_realm_cut(LdgRealm *realm, uint32_t chart, uint32_t surface);
uint32_t ldg_realm_lane_at(LdgRealm *realm, uint32_t chart, LdgPlace place);

/* Adds the steps between the lanes of a surface. */
void ldg_realm_add_steps(LdgRealm *realm, uint32_t chart, uint32_t surface);

/* Once it has all its lanes: makes their tree, and adds the steps between those that overlap. */
void ldg_realm_join_lanes(LdgRealm *realm);

/* Plays a link of a chart, to learn its terms. */
LdgLaneMove ldg_realm_make_move(LdgRealm *realm, uint32_t chart, const LdgLink *link,
                                const LdgInputRun *runs);

/* Once the lanes are joined: orders the moves, and finds the rooms. */
void ldg_realm_add_rooms(LdgRealm *realm);

/* Around every place of the feet from which a flight could get to an area; and whether one of
 * those is where something moves. */
LdgBox ldg_realm_find_sources(const LdgRealm *realm, LdgBox area);
bool ldg_realm_rides_to(const LdgRealm *realm, LdgBox area);

/* By the highest jump that will do, or the lowest. The caller frees its runs. */
bool ldg_realm_find_leap(const LdgRealm *realm, uint32_t lane, LdgPickupSet pickup, bool is_low,
                         LdgLaneMove *move);

/* Over the bytes of a value without padding. */
guint ldg_hash_bytes(const void *data, size_t size);

#endif
