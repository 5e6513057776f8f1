/* What `reach --explain` says of one place. */
#ifndef LDG_EXPLAINING_H
#define LDG_EXPLAINING_H

#include "explanation.h"

/* Members of an object, each after a comma; or indented lines for people. The work of trying
 * changes is taken from `*budget`. */
void ldg_append_explanation(GString *out, const LdgExplanation *explanation, bool json,
                            int64_t *budget);

#endif
