/* The rules that every document keeps, wherever it comes from. */
#ifndef LDG_DOCUMENT_CHECK_H
#define LDG_DOCUMENT_CHECK_H

#include "document_private.h"

/* The record that has a fault. */
typedef struct {
    const char *
        list; /* "models", "kinds", "receivers", "prefabs" or "layers"; NULL for the level itself */
    uint32_t index;
    uint32_t item; /* in that layer or prefab, or LDG_NO_INDEX */
} LdgCulprit;

/* Ranges, references, ids, laps, the bounds of the world and the limits. An error begins with the
 * field's path in the text form. `culprit` may be NULL. */
bool ldg_document_check(const LdgDocument *document, LdgCulprit *culprit, GError **error);

/* The same for one record, at a cost that does not grow with the level. They leave out what needs
 * the rest of it: the limits on totals, that ids and names are unique, and where an item's `via`
 * and `needed_by` lead. */
bool ldg_document_check_item(const LdgDocument *document, uint32_t layer, uint32_t item,
                             GError **error);
bool ldg_document_check_layer(const LdgDocument *document, uint32_t layer, GError **error);
bool ldg_document_check_definition(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index, GError **error);
bool ldg_document_check_settings(const LdgDocument *document, GError **error);

#endif
