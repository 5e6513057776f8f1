/* What to tell a designer about a piece of ground: for one reach, or for two that are compared. */
#ifndef LDG_VERDICT_H
#define LDG_VERDICT_H

#include "reach.h"

typedef enum {
    LDG_VERDICT_NONE,   /* there is no ground */
    LDG_VERDICT_OUT,    /* of two: neither gets there */
    LDG_VERDICT_UNSURE, /* the answer hangs on a search that ran out of budget */
    LDG_VERDICT_ONE_WAY,
    LDG_VERDICT_MAY_RETURN, /* it gets there, and the way back hangs on such a search */
    LDG_VERDICT_RETURNS,
    LDG_VERDICT_BOTH,
    LDG_VERDICT_ONLY_SECOND,
    LDG_VERDICT_ONLY_FIRST,
    LDG_VERDICT_COUNT,
} LdgVerdict;

static inline LdgAccess ldg_verdict_access(LdgVerdict verdict)
{
    if (verdict == LDG_VERDICT_RETURNS)
        return LDG_RETURNABLE;
    return verdict >= LDG_VERDICT_ONE_WAY ? LDG_REACHABLE : LDG_OUT_OF_REACH;
}

static inline bool ldg_verdict_is_sure(LdgVerdict verdict)
{
    return verdict != LDG_VERDICT_UNSURE && verdict != LDG_VERDICT_MAY_RETURN;
}

/* What to change in a movement whose search ran out of budget, as a phrase. */
char *ldg_dup_budget_advice(const LdgMovement *movement, bool has_motion);

/* Likewise, for the movement and the scene of a graph. */
char *ldg_graph_dup_advice(const LdgGraph *graph);

LdgVerdict ldg_judge_surface(const LdgReach *reach, uint32_t surface);

/* The best verdict of the ground, or else of the poles, that `box` has a place of. */
LdgVerdict ldg_judge_within(const LdgReach *reach, LdgBox box, bool of_poles);

/* The verdict of `other` at the same spot as a place of `ground`. Bodies of two sizes stand a
 * little apart there: on a slope, at a ledge and by a wall. */
LdgVerdict ldg_judge_counterpart(const LdgReach *other, const LdgGround *ground, LdgPlace place);

/* Of two verdicts for one spot. */
LdgVerdict ldg_compare_verdicts(LdgVerdict first, LdgVerdict second);

#endif
