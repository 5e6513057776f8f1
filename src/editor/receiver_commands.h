/* What can be done to the session's current receiver. */
#ifndef LDG_RECEIVER_COMMANDS_H
#define LDG_RECEIVER_COMMANDS_H

#include "commands.h"

/* Those that add one, and those that need one. */
extern const LdgCommandFamily ldg_receiver_adding_commands, ldg_receiver_commands;

/* Each is one step to undo, for any receiver. */
void ldg_toggle_receiver_hidden(LdgSession *session, uint32_t receiver);
void ldg_toggle_receiver_locked(LdgSession *session, uint32_t receiver);

#endif
