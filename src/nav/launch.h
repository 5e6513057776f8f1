/* The start of one arc of a flight: its take-off, or a jump in the air or off a wall. */
#ifndef LDG_LAUNCH_H
#define LDG_LAUNCH_H

#include "takeoffs.h"

typedef struct {
    LdgTakeoff takeoff; /* its surface is always the one that the flight left */

    /* Where it branches off. */
    uint32_t parent; /* a run of the wave, or LDG_NO_INDEX for a take-off */
    int32_t tick;    /* of that run, after which it jumps */
    int off_wall;    /* the side of the wall that it jumps off, or 0 */
    int32_t lead;    /* the ticks before that one for which it can be at the wall already */

    /* What the flight has behind it, this jump included. */
    int air_jumps, wall; /* as in LdgBody */
    LdgFixed peak;
    LdgRange limit;      /* of max_jump_distance */
    int32_t fastest[2];  /* its speeds to the left and to the right in its first tick, at most */
    bool is_from_middle; /* of a slope or a pole, where its neighbours are much like it */
    bool has_touched;    /* it is past a gate that asks for that */
} LdgLaunch;

LdgLaunch ldg_launch_from(const LdgGround *ground, const LdgTakeoff *takeoff);

/* Whether another jump may follow in the same flight. */
bool ldg_launch_may_branch(const LdgMover *mover, const LdgLaunch *launch);

/* The deepest that its flight may end. */
LdgFixed ldg_launch_depth(const LdgMover *mover, const LdgLaunch *launch);

/* Around every surface that its own arc may lead to. */
LdgBox ldg_launch_bounds(const LdgGround *ground, const LdgLaunch *launch);

/* Whether it might lead to a surface with those bounds if nothing were in its way. */
bool ldg_launch_may_reach(const LdgMover *mover, const LdgLaunch *launch, LdgBox target);

/* Every wave offers many branches, and most are no better than one that was taken already. This
 * gives out the others, those with the fewest jumps behind them first. */
typedef struct {
    const LdgMover *mover;
    GArray *offered; /* LdgLaunch, with no height chosen yet: for waves to add to */
    GArray *taken;
    GArray *rivals; /* the same, by height */
    guint next;     /* of those taken */
    int64_t work;
} LdgBranches;

void ldg_branches_init(LdgBranches *branches, const LdgMover *mover);
void ldg_branches_clear(LdgBranches *branches);
void ldg_branches_forget(LdgBranches *branches);
bool ldg_branches_next(LdgBranches *branches, LdgLaunch *launch);

#endif
