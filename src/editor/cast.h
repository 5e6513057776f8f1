/* The characters that show. The compiled level follows an edit only after a moment, so they are the
 * document's, and one has its lap only while it is still where that level has it. */
#ifndef LDG_CAST_H
#define LDG_CAST_H

#include "clip_loop.h"
#include "ledgework_avatar.h"
#include "likeness.h"
#include "revision.h"

typedef struct {
    const LdgItem *item;
    uint32_t layer;
    uint32_t index; /* among the revision's characters; LDG_NO_INDEX if it is not as there */
    const LdgRevision *revision;
    const LdgLevel *level;  /* the revision's */
    LdgCharacter character; /* always with an animation. Without a score, it stands as a statue */
    LdgArt *art;            /* holds that animation, if the level does not */
    LdgClipLoop loop;       /* what it plays in the place of its lap */
    LdgFrame stance;        /* where it is while it is a statue or loops */
    /* In a playtest, one that has left its lap is drawn as this has it, whatever the tick. */
    const LdgAvatar *avatar; /* or NULL */
    LdgScene scene;          /* that the avatar stands in */
    bool is_ghost;
    LdgColor arrow; /* over it, or 0 */
    LdgColor wash;  /* laid over it, as strongly as its alpha says */
} LdgActor;

/* LdgActors from back to front, without what is hidden. They borrow from both. */
GArray *ldg_list_actors(const LdgDocument *document, const LdgRevision *revision);

/* For one of the document's characters. */
LdgActor ldg_make_actor(const LdgDocument *document, const LdgRevision *revision,
                        const LdgItem *item, uint32_t layer);
void ldg_actor_clear(LdgActor *actor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgActor, ldg_actor_clear)

/* Has it loop one of its clips, where it last stood at or before that tick. */
void ldg_actor_loop(LdgActor *actor, uint32_t clip, int64_t tick);

/* Whether it is neither a statue, nor looping, nor steered. */
bool ldg_actor_follows_lap(const LdgActor *actor);

LdgFrame ldg_actor_frame(const LdgActor *actor, int64_t tick);
LdgBox ldg_actor_body(const LdgActor *actor, int64_t tick);

/* Its body and its art, as if it stood where it is. */
LdgBox ldg_actor_extent(const LdgActor *actor, int64_t tick);

/* On its lap, it aims at `target` unless that is NULL. g_free() the pose. */
LdgPose *ldg_actor_pose(const LdgActor *actor, int64_t tick, const LdgPoint *target);

/* What it has left behind by that tick: see ldg_character_prints(). */
uint32_t ldg_actor_prints(const LdgActor *actor, int64_t tick, LdgImprint prints[LDG_MAX_PRINTS]);
uint32_t ldg_actor_puffs(const LdgActor *actor, int64_t tick, LdgImprint puffs[LDG_MAX_PUFFS]);

/* The state of each of its network's layers in that pose, or the time in the clip that it loops. */
char *ldg_actor_describe(const LdgActor *actor, int64_t tick, const LdgPoint *target);

/* A character's body and its art, as it stands where it was put. A built-in figure is
 * taken to fill the body. */
LdgBox ldg_post_bounds(const LdgDocument *document, const LdgItem *item);

#endif
