/* Adding and removing receivers, and taking their paint off items. edit.h renames one,
 * receiver_settings.h changes its fields, and ready_receivers.h has those that come ready made. */
#ifndef LDG_RECEIVER_EDITS_H
#define LDG_RECEIVER_EDITS_H

#include "edit.h"

static inline const LdgReceiver *ldg_document_receiver(const LdgDocument *document, uint32_t index)
{
    return g_ptr_array_index(document->receivers, index);
}

/* For hiding and locking it, which a library never hears of. */
LdgReceiver *ldg_edit_receiver(LdgEdit *edit, uint32_t receiver);

/* Each gives the place of one that is the level's own, and neither hidden nor locked. Its overlay
 * has a colour that no other has, while there is one. */
uint32_t ldg_edit_add_new_receiver(LdgEdit *edit);
uint32_t ldg_edit_duplicate_receiver(LdgEdit *edit, uint32_t receiver);

/* Fails for one that is locked or hidden, since its paint and its decals must stay as they are.
 * LDG_NO_INDEX passes. */
bool ldg_receiver_check_unguarded(const LdgDocument *document, uint32_t receiver, GError **error);

/* Takes its strokes and patches off those items. Those that receive it all over go on doing so. */
bool ldg_edit_clear_paint(LdgEdit *edit, LdgIds items, uint32_t receiver, GError **error);

/* No item or prefab receives it or is painted with it afterwards. A decal of it stays if it is on
 * an item, with no receiver, and otherwise goes. It fails, and changes nothing, for one that is
 * locked, or that a library has or needs. */
bool ldg_edit_remove_receiver(LdgEdit *edit, uint32_t receiver, GError **error);

#endif
