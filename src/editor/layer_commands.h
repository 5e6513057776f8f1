/* What is done to layers, from the menus and from the layers panel. */
#ifndef LDG_LAYER_COMMANDS_H
#define LDG_LAYER_COMMANDS_H

#include "commands.h"

extern const LdgCommandFamily ldg_layer_commands;

/* Hiding or locking a layer also takes its items out of the selection. */
void ldg_toggle_layer_hidden(LdgSession *session, uint32_t layer);
void ldg_toggle_layer_locked(LdgSession *session, uint32_t layer);

void ldg_reorder_layer(LdgSession *session, uint32_t from, uint32_t to);

/* What to call it, even if it has no name. */
const char *ldg_layer_get_title(const LdgDocumentLayer *layer);

#endif
