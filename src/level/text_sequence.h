/* An item's "sequence" in the text form, both ways. */
#ifndef LDG_TEXT_SEQUENCE_H
#define LDG_TEXT_SEQUENCE_H

#include "text_values.h"

/* Even on failure, the caller frees it. */
bool ldg_read_sequence(const LdgJson *json, const cJSON *object, LdgItemSequence **sequence);

/* A step has a line of its own. */
void ldg_out_sequence(GString *out, const LdgItemSequence *sequence);

#endif
