/* How an edit keeps decals on their hosts, whatever it does to those. It is for edit.c alone. */
#ifndef LDG_FOLLOWING_H
#define LDG_FOLLOWING_H

#include "edit.h"

typedef struct LdgFollowing LdgFollowing;

LdgFollowing *ldg_following_new(void);
void ldg_following_free(LdgFollowing *following);

/* Before an item may change. */
void ldg_following_note(LdgFollowing *following, const LdgItem *item);

/* For an item that was put in whole: if it is a decal, it is where it is meant to be. */
void ldg_following_pin(LdgFollowing *following, const LdgItem *item);

/* For a decal that is to take what it lies on as its host. */
void ldg_following_unsettle(LdgFollowing *following, LdgId decal);

/* Moves decals as their hosts have moved since the last call, unless they have moved themselves. */
void ldg_following_catch_up(LdgFollowing *following, LdgEdit *edit);

/* The same. It also takes decals to their hosts' new layers, finds other hosts for those that have
 * left or lost theirs, and removes the ones that are left with nothing to fall on. */
void ldg_following_finish(LdgFollowing *following, LdgEdit *edit);

#endif
