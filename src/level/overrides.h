/* What a level keeps for itself in a library's receiver: whether it is hidden or locked, and each
 * LdgOverride that it has chosen. All else follows the library, and an edit of it is saved there.
 *
 * A receiver's fields always have the values in force. So to override its tint, call
 * ldg_receiver_override() and then set `tint`. */
#ifndef LDG_OVERRIDES_H
#define LDG_OVERRIDES_H

#include "document.h"

static inline bool ldg_receiver_overrides(const LdgReceiver *receiver, LdgOverride which)
{
    return receiver->overridden >> which & 1;
}

/* From now on the field is the level's own. Only for a receiver that has a `library`. */
void ldg_receiver_override(LdgReceiver *receiver, LdgOverride which);

/* Each goes back to the library's values. */
void ldg_receiver_inherit(LdgReceiver *receiver, LdgOverride which);
void ldg_receiver_inherit_all(LdgReceiver *receiver);

/* Leaves only what its library is to have. */
void ldg_receiver_make_shared(LdgReceiver *receiver);

/* Whether that would change it. */
bool ldg_receiver_has_own_values(const LdgReceiver *receiver);

/* Gives a library's receiver the level's own values from the one whose place it takes. */
void ldg_receiver_keep_own_values(LdgReceiver *fresh, const LdgReceiver *old);

/* For one that leaves its library: the values in force become plain ones. */
void ldg_receiver_forget_inherited(LdgReceiver *receiver);

#endif
