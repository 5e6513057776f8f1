/* The characters that show. The compiled level follows an edit only after a moment, so they are the
 * document's, and one has its lap only while it is still where that level has it. */
#ifndef LDG_CAST_H
#define LDG_CAST_H

#include "patrol_change.h"
#include "revision.h"

typedef struct {
    const LdgItem *item;
    uint32_t layer;
    uint32_t index; /* among the revision's characters; LDG_NO_INDEX if it is not as there */
    LdgCharacter character; /* to draw with the revision's level */
    LdgFrame stance;        /* the whole track of one that the revision lacks */
} LdgActor;

/* LdgActors from back to front, without what is hidden. They borrow from both. */
GArray *ldg_list_actors(const LdgDocument *document, const LdgRevision *revision);

/* Has the trial's character play that lap. It borrows the trial. */
void ldg_cast_trial(GArray *actors, const LdgTrial *trial);

/* Likewise, for that character alone. */
void ldg_give_trial(LdgCharacter *character, const LdgTrial *trial);

#endif
