/* What keeps a character from getting across from one surface to another, in numbers. */
#ifndef LDG_GAP_H
#define LDG_GAP_H

#include "surfaces.h"

/* A comment tells what the gap's `amount` is, where it has one. */
typedef enum {
    LDG_CAUSE_NONE,
    LDG_CAUSE_TOO_HIGH,  /* px */
    LDG_CAUSE_TOO_FAR,   /* px */
    LDG_CAUSE_LONG_FALL, /* px beyond max_fall */
    LDG_CAUSE_CEILING,
    LDG_CAUSE_WALL,
    LDG_CAUSE_FLOOR,
    LDG_CAUSE_LOW_OPENING,    /* px less than the body's height */
    LDG_CAUSE_NARROW_OPENING, /* px less than its width */
    LDG_CAUSE_STEEP_SLOPE,    /* degrees beyond max_slope */
    LDG_CAUSE_HAZARD,         /* px that it is too wide to jump, or 0 if it is only in the way */
    LDG_CAUSE_NO_RUN_UP,      /* px of ground that it lacks */
    LDG_CAUSE_NO_BRAKING,     /* the same */
    LDG_CAUSE_CANNOT_CLIMB,
    LDG_CAUSE_CANNOT_DROP,
    LDG_CAUSE_MARGIN,     /* px less than min_margin */
    LDG_CAUSE_NO_FOOTING, /* nothing to stand on there, or to land on afterwards */
    LDG_CAUSE_BURIED,     /* the place is inside a solid */
    LDG_CAUSE_TOO_EXACT,  /* nothing is plainly in the way, yet the search has no flight */
    LDG_CAUSE_BUDGET,     /* the search gave up, so there may be a way */
    LDG_CAUSE_MOVING,     /* something that moves is in the way, or passes through the place */
    LDG_CAUSE_PICKUP,     /* one that cannot be avoided spoils the way */
    LDG_CAUSE_DOOR,       /* a shut one is in the way */
    LDG_CAUSE_COUNT,
} LdgCause;

typedef struct {
    LdgCause cause;
    int32_t amount;    /* in thousandths */
    LdgFixed also_far; /* by how much it is too far besides, or 0 */
    LdgPoint from, to; /* the feet on either side */
    LdgPoint spot;     /* the feet where it goes wrong */
    int64_t cost;      /* how bad a miss it is, as a length */
} LdgGap;

/* One side of a gap: a surface, or for LDG_NO_INDEX a box of places in mid-air. */
typedef struct {
    uint32_t surface;
    LdgBox bounds;
} LdgShore;

static inline LdgShore ldg_shore_of(const LdgGround *ground, uint32_t surface)
{
    return (LdgShore){surface, ldg_ground_surface(ground, surface)->bounds};
}

static inline bool ldg_shore_is_ground(const LdgGround *ground, LdgShore shore)
{
    return shore.surface < ground->first_pole;
}

/* Its place nearest to `point`, which on ground is the one above or below. */
LdgPoint ldg_shore_place(const LdgGround *ground, LdgShore shore, LdgPoint point);

/* The length that a movement's misses are judged by: about one jump. */
static inline LdgFixed ldg_gap_unit(const LdgMovement *movement)
{
    return ldg_max(movement->jump_height, 2 * movement->height);
}

/* A miss by more than this many units is worse than a wall. */
#define LDG_WALL_UNITS 5

/* From the bounds alone: no more than the cost of the gap. */
int64_t ldg_gap_estimate(const LdgMover *mover, LdgBox from, LdgBox to);

/* For two shores that no link joins. If `arc` is not NULL, its LdgFrames are replaced with the
 * mover's best try. */
LdgGap ldg_judge_gap(const LdgGround *ground, LdgShore from, LdgShore to, GArray *arc);

#endif
