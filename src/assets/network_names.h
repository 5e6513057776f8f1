/* Finds what a network's names stand for. An error suggests the nearest name that there is. */
#ifndef LDG_NETWORK_NAMES_H
#define LDG_NETWORK_NAMES_H

#include "network.h"
#include "wording.h"

/* Refuses `guess->word`. `what` is translated, and is like "unknown clip". */
bool ldg_refuse_name(GError **error, const char *what, const LdgGuess *guess);

/* Puts `what "name": ` before an error's message. Returns false, to end the caller with. */
bool ldg_blame_name(GError **error, const char *what, const char *name);

/* `table` is that of the nodes, the clips or the aims. A NULL name gives -1. */
bool ldg_find_in_rig(const LdgRigRows *rig, LdgRigTable table, const char *name, int32_t *index,
                     GError **error);

#endif
