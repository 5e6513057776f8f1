/* One try at a gap: what it would come to in empty air, and what it does in the level. */
#ifndef LDG_LEAP_H
#define LDG_LEAP_H

#include "gap.h"

typedef struct {
    const LdgGround *ground;
    LdgShore source, target;
    LdgPoint from, to;
} LdgLeap;

static inline int ldg_leap_way(const LdgLeap *leap)
{
    return leap->to.x < leap->from.x ? -1 : 1;
}

/* Whether it is up to the far end of a ledge that it starts under. */
static inline bool ldg_leap_rounds_an_end(const LdgLeap *leap)
{
    return ldg_shore_is_ground(leap->ground, leap->target) && leap->to.y < leap->from.y &&
           leap->to.x == ldg_box_end(leap->target.bounds, ldg_leap_way(leap));
}

/* By how much the best flight misses if nothing is in its way. Each is 0 or more. */
typedef struct {
    LdgFixed high, deep, far;
    LdgFixed run_up; /* the ground that it lacks, if more of that would make up for `far` */
} LdgShortfall;

LdgShortfall ldg_leap_shortfall(const LdgLeap *leap);

/* How the mover fares. */
typedef struct {
    LdgCause cause;   /* LDG_CAUSE_NONE if it met nothing */
    LdgFixed amount;  /* as in LdgGap */
    bool arrives;     /* it got to the target, though it may have come to harm there */
    LdgPoint spot;    /* where it met the cause, or else came nearest */
    int64_t distance; /* from the target, at its nearest */
} LdgOutcome;

/* Flies it in several manners, and tells of the best. That one's LdgFrames replace those in `arc`,
 * which may be NULL. */
LdgOutcome ldg_leap_fly(const LdgLeap *leap, GArray *arc);

static inline LdgFrame ldg_frame_of(const LdgBody *body, int facing)
{
    return (LdgFrame){body->position, (uint16_t)body->events, (uint8_t)body->mode, (int8_t)facing};
}

#endif
