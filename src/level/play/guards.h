/* The characters of a playthrough that look out for the player. */
#ifndef LDG_GUARDS_H
#define LDG_GUARDS_H

#include "document.h"
#include "ledgework_avatar.h"
#include "progress.h"

/* How long one stays alarmed after it last saw the player. */
#define LDG_ALARM_TICKS (2 * LDG_TICKS_PER_SECOND)

/* What a guard has once it has left its lap. */
typedef struct {
    LdgAvatar avatar;
    LdgChase chase;
    bool is_back;  /* on its lap */
    int64_t shift; /* if so, how far ahead of the level's tick */
} LdgPursuit;

typedef struct {
    const LdgCharacter *character; /* the level's own */
    LdgSight sight;
    LdgFrame frame;
    bool sees;           /* the player, in the latest tick */
    int32_t alarm;       /* ticks */
    LdgPursuit *pursuit; /* or NULL */
} LdgGuard;

/* One tick, as the guards meet it. */
typedef struct {
    const LdgLevel *level;
    LdgScene scene;
    int64_t tick;
    const LdgCharacter *player; /* NULL while it is not to be noticed */
    LdgPoint feet;
    void *pose, *scratch; /* as for ldg_avatar_chase_in() */
} LdgWatch;

/* LdgGuards, which the array clears: each character that has sight, but for `player`. In a level in
 * which none has, each that walks a lap is lent that of the sample game. */
GArray *ldg_guards_new(const LdgLevel *level, LdgId player, int64_t tick);
GArray *ldg_guards_copy(const GArray *guards);

/* One that sees the player gives chase if the level has a graph for it, and otherwise keeps to its
 * lap. Says whether it has caught the player. */
bool ldg_guard_step(LdgGuard *guard, const LdgWatch *watch);

/* The level with a graph for every character, which takes a search for each movement. */
LdgLevel *ldg_document_compile_for_chases(const LdgDocument *document, const LdgProgress *progress,
                                          GError **error);

#endif
