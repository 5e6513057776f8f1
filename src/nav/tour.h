/* Chooses a lap's stops, and their order. */
#ifndef LDG_TOUR_H
#define LDG_TOUR_H

#include "sites.h"

#define LDG_STOP_TICKS 75 /* the average wait at a stop */

/* Indices of sites, as uint32_t. It starts with site 0 and has all the first `given_count` in their
 * order. Between them go the stops that see the most new ground in about `lap_ticks`. `estimate` is
 * how long it expects the lap to be. */
GArray *ldg_choose_tour(const LdgSites *sites, uint32_t given_count, int32_t lap_ticks,
                        GRand *random, int64_t *estimate);

#endif
