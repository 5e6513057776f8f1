/* The places that a lap might stop at, and the best way from each to each. */
#ifndef LDG_SITES_H
#define LDG_SITES_H

#include "roads.h"

typedef struct {
    LdgPlace place;
    int outlook;          /* for a lookout, the way to the end of its surface; otherwise 0 */
    uint32_t node;        /* in the roads */
    LdgArrival *arrivals; /* from here */
} LdgSite;

typedef struct {
    LdgRoads *roads; /* only the neighbourhood that a lap can get round */
    GArray *sites;   /* LdgSite: the given places in their order, then the rest, shuffled */
} LdgSites;

/* `given` are the places that the lap must pass, from its start. They must be on the beat. */
void ldg_sites_init(LdgSites *sites, LdgBeat *beat, const LdgPlace *given, uint32_t given_count,
                    int32_t lap_ticks, GRand *random);
void ldg_sites_clear(LdgSites *sites);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgSites, ldg_sites_clear)

static inline const LdgSite *ldg_site(const LdgSites *sites, uint32_t index)
{
    return &g_array_index(sites->sites, LdgSite, index);
}

#endif
