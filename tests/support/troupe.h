/* Rigs with their networks, and characters that play them over real laps. */
#ifndef LDG_TEST_TROUPE_H
#define LDG_TEST_TROUPE_H

#include "animation.h"
#include "bake.h"
#include "garrison.h"
#include "network.h"

typedef struct {
    LdgBakedRig *rig;
    LdgBakedNetwork *network;
    LdgAnimation animation;
} Costume;

/* From JSON, with ' for ". A NULL rig is the built-in figure, and a NULL network the one from the
 * clips' names. Only the network may fail. */
Costume *costume_try(const char *rig, const char *network, GError **error);
Costume *costume_new(const char *rig, const char *network);

/* A flipbook whose clips have these names, which are between commas, and last half a second. */
char *dup_rig_of_clips(const char *names);

void costume_free(Costume *costume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Costume, costume_free)

typedef struct {
    Garrison *garrison; /* NULL for one that only stands */
    GArray *track;
    LdgCharacter character;
} Actor;

/* With a generated lap from that place; NULL if there is no footing. */
Actor *actor_on_patrol(const Stage *stage, LdgPoint place);
Actor *actor_standing(LdgId id);

/* Takes its lap from the garrison again, and makes its score. */
void actor_dress(Actor *actor, const Costume *costume);

void actor_free(Actor *actor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Actor, actor_free)

#endif
