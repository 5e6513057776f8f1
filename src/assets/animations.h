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

/* Has `art`, which a level's file holds, stand in for the spec whenever a file of that is missing.
 */
void ldg_animations_keep(LdgAnimations *animations, const LdgAnimationSpec *spec,
                         const char *folder, const LdgArt *art);

/* What a spec is kept under. Once there are many others, the second forgets all but a set of them.
 */
char *ldg_animations_dup_key(const LdgAnimationSpec *spec, const char *folder);
void ldg_animations_trim(LdgAnimations *animations, GHashTable *wanted);

/* Forgets all that was made from a file which has changed, come or gone since. Returns whether
 * there was any. */
bool ldg_animations_forget_changed(LdgAnimations *animations);

#endif
