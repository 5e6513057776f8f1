/* Works out how a character's network plays over its lap, so that any tick is quick to find. */
#ifndef LDG_SCORE_H
#define LDG_SCORE_H

#include "ledgework_level.h"

/* For a character that has an animation, and is filled in but for its score. One with no track
 * idles at `standing`, at a phase that comes from its id. The score does not point to it, and
 * serves any copy of the character with the same animation, movement and track; the offset and the
 * target may differ. It is one block, for ldg_release(). NULL only for memory. */
LdgScore *ldg_score_new(const LdgCharacter *character, LdgFrame standing,
                        const LdgAllocator *allocator);

/* The same in a few bytes, for a character with no track. `like` is the score of another such with
 * the same animation, and has to outlive the result. */
LdgScore *ldg_score_new_like(const LdgCharacter *character, LdgFrame standing, const LdgScore *like,
                             const LdgAllocator *allocator);

#endif
