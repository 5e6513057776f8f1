/* The character controller that proved the patrols, for a game to move its own bodies with. */
#ifndef LEDGEWORK_MOVER_H
#define LEDGEWORK_MOVER_H

#include "ledgework_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The mover ---- */

/* Speeds are this much finer than places: millionths of a px a tick. */
#define LDG_SPEED_UNIT 1000

/* A movement, checked and turned into ticks. Fill it with ldg_mover_init(), and only read it. */
typedef struct {
    LdgMovement movement;
    LdgFixed walk_stride, run_stride;   /* px in a tick */
    int32_t gravity;                    /* speed gained in a tick */
    int32_t max_fall_speed;             /* as a speed */
    int32_t slope_rise, slope_run;      /* max_slope, as a ratio */
    int32_t fall_gravity;               /* never 0 */
    int32_t ground_rate, air_rate;      /* sideways speed gained in a tick; 0 for any */
    LdgFixed climb_stride, pull_stride; /* px in a tick, on a ladder and up a ledge */
} LdgMover;

/* All that changes as a character moves. Copy it to save it; equal bodies have equal bytes. */
typedef struct LdgBody {
    LdgPoint position;        /* the middle of its feet */
    int32_t speed_x, speed_y; /* see LDG_SPEED_UNIT */
    int32_t carry_y;          /* the part of a thousandth of a pixel that it has yet to move */
    uint32_t mode;            /* an LdgMode */
    uint32_t underfoot;       /* the number of the item that it stands on, or LDG_NO_INDEX */
    LdgPoint takeoff;         /* in flight: where it left the ground */
    LdgFixed peak;            /* in flight: the least y so far */
    uint32_t events;          /* LDG_EVENT_*, of the latest tick */
    int32_t carry_x;
    LdgFixed rise_from; /* in flight: the y of its latest jump */
    int32_t air_jumps;  /* in flight: how many it has made */
    int32_t wall;       /* in flight: the side that it last jumped off: -1 left, 1 right */
    LdgPoint ledge;     /* hanging: where it will stand */
} LdgBody;

/* Fails, naming the field, if one is out of range. */
LDG_API bool ldg_mover_init(LdgMover *mover, const LdgMovement *movement, LdgError *error);

typedef enum {
    LDG_FOOTING_FOUND,
    LDG_FOOTING_BURIED, /* the place is inside a solid */
    LDG_FOOTING_NONE,   /* nothing lies below it */
    LDG_FOOTING_WEDGED, /* it falls into a crack */
    LDG_FOOTING_HAZARD, /* it lands in a hazard */
} LdgFooting;

/* Stands a body where it would land from `position`, however far below. One whose feet are sunk in
 * the ground, as they are on any slope, is lifted out. If that fails, it is in the air there. */
LDG_API LdgFooting ldg_mover_place(const LdgMover *mover, LdgScene scene, LdgPoint position,
                                   LdgBody *body);

/* One tick. A pure function in integers: it gives the same bits on every machine. A body in a heap
 * of pieces that would take more than a frame or two stays as it is, with LDG_EVENT_WEDGED. */
LDG_API LdgBody ldg_mover_step(const LdgMover *mover, LdgScene scene, LdgBody body, LdgInput input);

#ifdef __cplusplus
}
#endif

#endif
