/* The rules that every document keeps, wherever it comes from. */
#ifndef LDG_DOCUMENT_CHECK_H
#define LDG_DOCUMENT_CHECK_H

#include "document.h"

/* The record that has a fault. */
typedef struct {
    const char *list; /* "models", "kinds", "receivers" or "layers"; NULL for the level itself */
    uint32_t index;
    uint32_t item; /* in that layer, or LDG_NO_INDEX */
} LdgCulprit;

/* Ranges, references, ids, laps, the bounds of the world and the limits. An error begins with the
 * field's path in the text form. `culprit` may be NULL. */
bool ldg_document_check(const LdgDocument *document, LdgCulprit *culprit, GError **error);

#endif
