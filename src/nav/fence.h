/* The bounds that a wish sets: its areas, and the radius that it roams. */
#ifndef LDG_FENCE_H
#define LDG_FENCE_H

#include "surfaces.h"
#include "wish.h"

typedef struct {
    const LdgWish *wish;
    const LdgMovement *movement;
    LdgPoint home; /* the middle of the radius */
} LdgFence;

typedef enum {
    LDG_BREACH_NONE,
    LDG_BREACH_KEEP_OUT, /* the body overlaps such an area */
    LDG_BREACH_STAY_IN,  /* the feet are in none of those, nor within a step below one */
    LDG_BREACH_RADIUS,
} LdgBreach;

bool ldg_wish_has_fence(const LdgWish *wish);

/* What some place of the feet within a box would break. */
LdgBreach ldg_fence_breach(const LdgFence *fence, LdgBox feet);

/* The first keep-out area that it would, or NULL. */
const LdgLandmark *ldg_fence_trespass(const LdgFence *fence, LdgBox feet);

/* Adds an LdgRange for each stretch of a surface that breaks nothing, in order: of x, or on a pole
 * of y. */
void ldg_fence_cut(const LdgFence *fence, const LdgGround *ground, uint32_t surface,
                   GArray *ranges);

#endif
