/* Loads, bakes and keeps the animations that a level uses. Any thread may call these. */
#ifndef LDG_ANIMATIONS_H
#define LDG_ANIMATIONS_H

#include "art.h"

/* Counted. */
typedef struct LdgAnimations LdgAnimations;

LdgAnimations *ldg_animations_new(void);
LdgAnimations *ldg_animations_ref(LdgAnimations *animations);
void ldg_animations_unref(LdgAnimations *animations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgAnimations, ldg_animations_unref)

/* Reads and bakes a spec, whose paths start from `folder`, the first time that it is asked for.
 * After that it gives the same LdgArt, without a look at the disk, until that is forgotten. */
LdgArt *ldg_animations_dup(LdgAnimations *animations, const LdgAnimationSpec *spec,
                           const char *folder);

/* Forgets all that was made from a file which has changed, come or gone since. Returns whether
 * there was any. */
bool ldg_animations_forget_changed(LdgAnimations *animations);

#endif
