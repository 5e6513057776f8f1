/* An item's sequence as a value. */
#ifndef LDG_ITEM_SEQUENCE_H
#define LDG_ITEM_SEQUENCE_H

#include "fields.h"

/* Both take NULL. */
LdgItemSequence *ldg_item_sequence_copy(const LdgItemSequence *sequence);
void ldg_item_sequence_free(LdgItemSequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgItemSequence, ldg_item_sequence_free)

/* With every default. */
LdgSequenceStep ldg_default_sequence_step(LdgAction action);

/* Whether a step that does this has a use for that field. Its other fields keep their defaults. */
bool ldg_action_has_field(LdgAction action, LdgStepField field);

/* The same step with the defaults in the fields that it has no use for. It borrows the event. */
LdgSequenceStep ldg_tidy_sequence_step(const LdgSequenceStep *step);

/* Whether both have the same steps at the same times, whatever their pivots. Either may be NULL. */
bool ldg_sequences_keep_step(const LdgItemSequence *a, const LdgItemSequence *b);

/* That of an item that has one, as the runtime plays it, but without its number and its art. Free
 * it with g_free(). Its events are lent by the item. */
LdgSequence *ldg_item_dup_sequence(const LdgItem *item);

#endif
