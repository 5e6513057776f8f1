/* Follows a patrol's plain steps with the controller of own_physics.h, as a game would. */
#ifndef LDG_TEST_FOLLOWER_H
#define LDG_TEST_FOLLOWER_H

#include "ledgework_steps.h"
#include "own_physics.h"

#include <glib.h>

typedef struct {
    const LdgCharacter *character;
    GArray *sides;
    Physics physics;
    Actor actor;
    bool steers;    /* in flight, by the track; otherwise it keeps the take-off's speed */
    bool is_harmed; /* it has touched a hazard */
} Follower;

/* At the start of its lap, which is tick -offset. */
Follower *follower_new(const LdgLevel *level, const LdgCharacter *character);
void follower_free(Follower *follower);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Follower, follower_free)

/* Puts it where the patrol is at that tick. */
void follower_place(Follower *follower, int64_t tick);

/* Plays the step that begins at that tick, and says whether it got to its end unharmed. */
bool follower_take_step(Follower *follower, int64_t tick);

#endif
