/* Giving items a motion, and keeping those that move as one together. See motion.h. */
#ifndef LDG_CONVOYS_H
#define LDG_CONVOYS_H

#include "motion.h"

/* The LdgIds of the items whose motion is edited when these are selected: the first that moves,
 * then those of them that move like it, and the rest of their convoys. If none moves, all that can.
 */
GArray *ldg_document_list_convoy(const LdgDocument *document, LdgIds selected);

/* The LdgIds of those of them that can move, and are not in `convoy`. */
GArray *ldg_document_list_stragglers(const LdgDocument *document, LdgIds selected, LdgIds convoy);

/* The LdgIds of all that moves with an item; or, if it stands still, that would: its group, unless
 * a part of that moves already. None for an item that cannot move. */
GArray *ldg_document_widen_to_convoy(const LdgDocument *document, LdgId item);

/* The motion of the first of them, or one without steps if that stands still. Unless it has a use
 * for its pivot, that is their middle. There is at least one. */
LdgItemSequence *ldg_convoy_dup_motion(const LdgDocument *document, LdgIds convoy);

/* With NULL, or a motion without steps, they stand still. Several that begin to move together
 * become a group, unless that would break one up. */
void ldg_edit_set_motion(LdgEdit *edit, LdgIds convoy, const LdgItemSequence *motion);

/* For items that the edit has moved, turned or scaled: each moves with its convoy as before. If a
 * member of that is not among them, the motion stays as that has it. */
void ldg_edit_keep_convoys(LdgEdit *edit, LdgIds items);

/* Whether the items are one moving thing and no copy of a prefab. Stretching such a thing leaves
 * the length of its way alone, while stretching a whole room does not. */
bool ldg_document_is_one_convoy(const LdgDocument *document, LdgIds items);

/* Like ldg_item_apply_affine(), but its way only turns and mirrors. */
void ldg_item_stretch_in_place(LdgItem *item, LdgAffine map);

#endif
