/* Translation, and the errors that a user reads. */
#ifndef LDG_MESSAGES_H
#define LDG_MESSAGES_H

#include "config.h"
#include "ledgework_types.h"

#include <glib/gi18n-lib.h>

/* Takes the user's locale and finds the catalogue. Call it first in main(). */
void ldg_messages_init(void);

#define LDG_PROBLEM (ldg_problem_quark())
GQuark ldg_problem_quark(void);

typedef enum {
    LDG_PROBLEM_INPUT,       /* bad usage, or a file that cannot be read or written */
    LDG_PROBLEM_FALLS_SHORT, /* the level is well formed, but has no ground or no route */
} LdgProblem;

/* Sets LDG_PROBLEM_INPUT as "PLACE: CAUSE", translated. Returns false, to end the caller with. */
bool ldg_set_runtime_error(GError **error, const LdgError *cause);

#endif
