#include "overrides.h"

#include "fields.h"

#include <string.h>

static uint32_t *value_in(const LdgReceiver *receiver, LdgOverride which)
{
    return ldg_field_in(&ldg_override_fields[which], receiver);
}

void ldg_receiver_override(LdgReceiver *receiver, LdgOverride which)
{
    if (!ldg_receiver_overrides(receiver, which))
        receiver->inherited[which] = *value_in(receiver, which);
    receiver->overridden |= 1U << which;
}

void ldg_receiver_inherit(LdgReceiver *receiver, LdgOverride which)
{
    if (ldg_receiver_overrides(receiver, which))
        *value_in(receiver, which) = receiver->inherited[which];
    receiver->inherited[which] = 0;
    receiver->overridden &= ~(1U << which);
}

void ldg_receiver_inherit_all(LdgReceiver *receiver)
{
    for (LdgOverride which = 0; which < LDG_OVERRIDE_COUNT; which++)
        ldg_receiver_inherit(receiver, which);
}

void ldg_receiver_make_shared(LdgReceiver *receiver)
{
    ldg_receiver_inherit_all(receiver);
    receiver->hidden = receiver->locked = false;
}

bool ldg_receiver_has_own_values(const LdgReceiver *receiver)
{
    return receiver->overridden || receiver->hidden || receiver->locked;
}

void ldg_receiver_keep_own_values(LdgReceiver *fresh, const LdgReceiver *old)
{
    fresh->hidden = old->hidden;
    fresh->locked = old->locked;
    for (LdgOverride which = 0; which < LDG_OVERRIDE_COUNT; which++) {
        if (ldg_receiver_overrides(old, which)) {
            ldg_receiver_override(fresh, which);
            *value_in(fresh, which) = *value_in(old, which);
        }
    }
}

void ldg_receiver_forget_inherited(LdgReceiver *receiver)
{
    receiver->overridden = 0;
    memset(receiver->inherited, 0, sizeof receiver->inherited);
}
