/* A level being played, tick by tick, with what a game would call. It can go back to any tick.
 * docs/playtest.md has the rules. */
#ifndef LDG_PLAYTHROUGH_H
#define LDG_PLAYTHROUGH_H

#include "guards.h"
#include "play_trail.h"

#include <gio/gio.h>

/* How long the player stays where a setback left it. */
#define LDG_SETBACK_TICKS 30

typedef struct LdgPlaythrough LdgPlaythrough;

/* The latest thing worth telling. */
typedef enum {
    LDG_NEWS_NONE,
    LDG_NEWS_PICKUP,
    LDG_NEWS_GOAL,
    LDG_NEWS_FINISH, /* the last of its goals */
    LDG_NEWS_SEEN,
    LDG_NEWS_MISHAP,
} LdgNewsKind;

typedef struct {
    LdgNewsKind kind;
    uint32_t moment;
    LdgId subject; /* the marker or the guard, or 0 */
    LdgSetback setback;
} LdgNews;

/* How things stand after a tick. */
typedef struct {
    uint32_t moment; /* ticks since the start */
    int64_t tick;    /* the level's */
    LdgCharacter character;
    LdgAvatar avatar;
    LdgSetback setback;
    GArray *guards; /* LdgGuard */
    uint32_t setbacks, alarms;
    uint32_t finish; /* the moment at which it had all its goals, or LDG_NO_INDEX */
    LdgNews news;
} LdgSituation;

/* `level` is the document's, and is borrowed. Fails with LDG_PROBLEM_FALLS_SHORT and the reason if
 * the player has no footing. */
LdgPlaythrough *ldg_playthrough_new(const LdgDocument *document, const LdgLevel *level,
                                    LdgPlayStart start, GError **error);
void ldg_playthrough_free(LdgPlaythrough *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPlaythrough, ldg_playthrough_free)

/* One tick. After LDG_MAX_LAP_TICKS of them it does nothing, and returns false. */
bool ldg_playthrough_step(LdgPlaythrough *self, LdgPlayOrder order);

/* Puts everything back as it was at an earlier moment, and forgets what came after. */
void ldg_playthrough_rewind(LdgPlaythrough *self, uint32_t moment);

/* These three are lent until the next change. The scene has what moves, and lacks what is open. */
const LdgSituation *ldg_playthrough_get_situation(const LdgPlaythrough *self);
LdgScene ldg_playthrough_get_scene(const LdgPlaythrough *self);
const GArray *ldg_playthrough_get_moments(const LdgPlaythrough *self);

/* The LdgIds of the pickups and the goals that it has, in the order in which it came to them. */
GArray *ldg_playthrough_list_finds(const LdgPlaythrough *self);

/* The LdgIds of the doors that are open and the pickups that are taken. */
GArray *ldg_playthrough_list_gone(const LdgPlaythrough *self);

/* All of it so far. */
LdgPlayTrail *ldg_playthrough_dup_trail(const LdgPlaythrough *self);

/* What the same orders come to in another level. It fails as ldg_playthrough_new() does, or when
 * cancelled. Any thread may call it. */
LdgPlayTrail *ldg_play_trail_replay(const LdgPlayTrail *trail, const LdgDocument *document,
                                    const LdgLevel *level, GCancellable *cancellable,
                                    GError **error);

#endif
