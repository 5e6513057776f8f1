/* Filling in an LdgError. */
#ifndef LDG_FAILURE_H
#define LDG_FAILURE_H

#include "ledgework_types.h"

/* Marks a cause for the message catalogue. Whoever shows it looks it up. */
#define LDG_TEXT(text) text

/* Both return false, to end the caller with. `error` may be NULL. */
bool ldg_fail(LdgError *error, LdgErrorKind kind, const char *place, const char *cause);
bool ldg_fail_for_memory(LdgError *error);

#endif
