/* When two berths are nearest to each other, which is when to go from one to the other. */
#ifndef LDG_MEETINGS_H
#define LDG_MEETINGS_H

#include "works.h"

#define LDG_MOST_MEETINGS 18

typedef struct {
    const LdgWorks *works;
    uint32_t from, to; /* berths */
    LdgBox via;        /* places of the feet to go to in the place of `to`, unless it is empty */
} LdgCrossover;

/* Both ends of one at a tick, each with its height where it is nearest to the other. */
typedef struct {
    LdgLedge from, to;
} LdgEnds;

LdgEnds ldg_crossover_ends(LdgCrossover crossover, int64_t tick);

/* Sideways. */
LdgFixed ldg_ends_gap(LdgEnds ends);

/* Whether neither end is a deck. It may then be on foot for any way, under what comes down or among
 * what rolls. */
bool ldg_crossover_is_afoot(LdgCrossover crossover);

/* Fills `waits` with the best ticks among the `horizon` from `first` on, counted from that, and
 * gives how many. */
int ldg_choose_meetings(LdgCrossover crossover, int64_t first, int32_t horizon,
                        int32_t waits[LDG_MOST_MEETINGS]);

#endif
