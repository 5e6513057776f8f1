/* The level as it is at one moment of a playthrough, for the questions that take a plain graph. */
#ifndef LDG_STANDPOINT_H
#define LDG_STANDPOINT_H

#include "goal.h"
#include "locks.h"

/* It borrows the quest. */
typedef struct {
    const LdgLocks *locks;
    LdgBarrierSet open;
    uint8_t *switched_off;
    LdgGraph *graph;
    LdgReach *reach;  /* from the start; or from where it then is, if that cannot get back there */
    uint32_t surface; /* at the goal, if it is one from which to get back */
} LdgStandpoint;

/* With the most pickups that it can have: anywhere if the goal is out of reach, and otherwise once
 * it has got there. NULL if it is cancelled, or has no footing. */
LdgStandpoint *ldg_standpoint_new(const LdgGoal *goal, const LdgProgress *progress);
void ldg_standpoint_free(LdgStandpoint *standpoint);

/* Whether a body touches a door that is then shut, anywhere in that box of the feet. */
bool ldg_standpoint_meets_door(const LdgStandpoint *standpoint, LdgBox feet);

#endif
