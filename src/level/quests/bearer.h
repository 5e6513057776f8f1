/* A character with what it has taken so far, which steps through the level as a game has it. */
#ifndef LDG_BEARER_H
#define LDG_BEARER_H

#include "locks.h"
#include "runner.h"

/* For a step that has to hold at every tick: it counts all that moves as a hazard. */
#define LDG_ANY_TICK (-1)

/* Its belongings never change: taking a pickup gives another. It borrows the locks. */
typedef struct {
    const LdgLocks *locks;
    LdgPickupSet taken;
    LdgBarrierSet open;
    LdgMover mover;
    uint8_t *switched_off;
    LdgProbe probe;
    LdgRunner runner;
} LdgBearer;

LdgBearer *ldg_bearer_new(const LdgLocks *locks, const LdgMover *mover, LdgPickupSet taken,
                          LdgBarrierSet open);
void ldg_bearer_free(LdgBearer *bearer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgBearer, ldg_bearer_free)

/* From `tick` into the next. It takes nothing. */
void ldg_bearer_step(LdgBearer *bearer, LdgBody *body, LdgInput input, int64_t tick);

/* What it is once it has taken all that it touches there, or NULL if that is nothing. */
LdgBearer *ldg_bearer_take(const LdgBearer *bearer, LdgPoint feet);

/* Whether they differ in nothing that a route uses. */
bool ldg_move_alike(const LdgMovement *a, const LdgMovement *b);

/* Whether a body that takes that pickup can still do all that it could. */
bool ldg_pickup_is_gain(const LdgPickup *pickup, const LdgMovement *movement);

#endif
