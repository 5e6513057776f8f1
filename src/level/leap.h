/* What a movement comes to on level ground, as the mover plays it. */
#ifndef LDG_LEAP_H
#define LDG_LEAP_H

#include "ledgework_level.h"

#include <glib.h>

typedef struct {
    LdgFixed height;   /* of each jump */
    LdgFixed stride;   /* the pace to go at */
    int32_t air_jumps; /* each at the peak of the one before */
    bool is_standing;  /* it has no run-up */
} LdgLeapPlan;

/* From rest to rest. Lengths are LdgFixed, and the take-off is at 0, 0. */
typedef struct {
    GArray *flight; /* LdgFrame: the take-off, and each tick up to the landing */
    guint peak;     /* in `flight` */
    LdgFixed height, reach;
    LdgFixed run_up, braking; /* 0 for one that changes its speed at once */
} LdgLeap;

/* It goes slower where it would pass max_jump_distance. A flight is cut off at the end of the
 * world, or after ten minutes. */
LdgLeap ldg_play_leap(const LdgMover *mover, LdgLeapPlan plan);
void ldg_leap_clear(LdgLeap *leap);

#endif
