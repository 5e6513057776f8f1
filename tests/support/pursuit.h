/* An exported level with a guard that chases, as a game would run it. */
#ifndef LDG_TEST_PURSUIT_H
#define LDG_TEST_PURSUIT_H

#include "garrison.h"
#include "ledgework_chase.h"

/* The stage with one guard, whose kind has paths. It has a lap if it `patrols` and one is found. */
LdgDocument *pursuit_document(const Stage *stage, LdgPoint place, bool patrols);

/* Asserts that these succeed. */
GBytes *pursuit_export(const LdgDocument *document);
LdgLevel *pursuit_load(GBytes *file);

typedef struct {
    LdgLevel *level;
    const LdgCharacter *guard;
    LdgMover mover;
    LdgScene scene;
    void *scratch;
    LdgBody body;
    LdgChase chase;
    int64_t tick;
    uint32_t events; /* of all ticks so far */
    int stall;       /* ticks running for which it has been on its way, and has not moved */
    int longest_stall;
} Pursuit;

/* Takes over the level, and starts its first character at tick 0. */
Pursuit *pursuit_new(LdgLevel *level);
void pursuit_free(Pursuit *pursuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pursuit, pursuit_free)

/* Of pursuit_document(). */
Pursuit *pursuit_on(const Stage *stage, LdgPoint place, bool patrols);

void pursuit_restart(Pursuit *pursuit, int64_t tick);
LdgChaseStatus pursuit_step(Pursuit *pursuit);

/* Steps until it is no longer on its way, or for half an hour. */
LdgChaseStatus pursuit_finish(Pursuit *pursuit);
LdgChaseStatus pursuit_go(Pursuit *pursuit, LdgPoint target);

/* Whether it gets back, with the very body of its lap, and then keeps to the track. */
bool pursuit_comes_back(Pursuit *pursuit);

typedef struct {
    int tried, passed;
} PursuitScore;

typedef struct {
    PursuitScore arrivals; /* at places that reach calls returnable */
    PursuitScore nearings; /* of other places: it comes to rest */
    PursuitScore hunts;    /* of a target that moves, and then stops within reach */
    PursuitScore returns;
    PursuitScore shoves;  /* after which it finds its way, if it has come to rest within reach */
    PursuitScore fidgets; /* it gets near a target that fidgets, in not much more time */
    int harmed;           /* of all those but the shoves */
    int longest_stall;
    uint32_t events;
} PursuitTally;

/* Sends the document's first character to at most so many of its surfaces, and adds up how that
 * goes. One without a footing is not tried. */
void pursuit_try_out(const LdgDocument *document, uint32_t seed, uint32_t most_surfaces,
                     PursuitTally *tally);

#endif
