/* Steers a body that is at rest on one berth, at a given tick, to rest on another. */
#ifndef LDG_TRANSFER_H
#define LDG_TRANSFER_H

#include "works.h"

/* A body on its way, and what that way has been so far. */
typedef struct {
    LdgBody body;
    int64_t tick;
    LdgRhythm rhythm;
    LdgStepKind kind; /* as a link's */
    LdgFixed margin;  /* the least of its jumps' */
    bool has_touched; /* what is watched */
} LdgTrip;

/* What one thread needs. It borrows the works. */
typedef struct {
    const LdgWorks *works;
    LdgRunner runner;
    LdgBox watched; /* places of the feet; empty unless the caller sets it */
    LdgBox visited; /* around the feet, in all that it has tried */
    GArray *inputs; /* LdgInput: one for each tick of the latest transfer */
    GArray *run;    /* scratch */
    int64_t work;   /* ticks played */
} LdgFerry;

void ldg_ferry_init(LdgFerry *ferry, const LdgWorks *works);
void ldg_ferry_clear(LdgFerry *ferry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgFerry, ldg_ferry_clear)

/* One tick, and whether it did no harm. */
bool ldg_ferry_step(LdgFerry *ferry, LdgTrip *trip, LdgInput input);

typedef struct {
    uint32_t to;  /* the berth */
    bool touches; /* it goes by way of what is watched */
    int way;      /* -1 or 1 to run that way, and to jump if need be; 0 just to walk there */
} LdgTransfer;

/* If it gets there, moves `trip` on and leaves the inputs in the ferry. */
bool ldg_ferry_transfer(LdgFerry *ferry, LdgTransfer transfer, LdgTrip *trip);

/* The same with a few inputs that are picked by chance, for what steering misses. Gives the berth
 * that it comes to rest on, or LDG_NO_INDEX. It does not bother with those
 * whose entry in `is_done` is set, which has two for each: without a touch, and with one. */
uint32_t ldg_ferry_gamble(LdgFerry *ferry, GRand *random, const bool *is_done, LdgTrip *trip);

#endif
