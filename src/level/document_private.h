/* For the code that makes new documents out of old ones. */
#ifndef LDG_DOCUMENT_PRIVATE_H
#define LDG_DOCUMENT_PRIVATE_H

#include "document.h"

/* Not shared yet. Its arrays, layers and lists of items are its own; the definitions and the items
 * in them are still the first one's. */
LdgDocument *ldg_document_copy(const LdgDocument *document);

/* The same, but its arrays of definitions are still the first one's too. */
LdgDocument *ldg_document_copy_lightly(const LdgDocument *document);

/* `text` is a path, or properties, which may hold paths. It may be NULL, and may be replaced. */
typedef void (*LdgPathVisitor)(char **text, bool is_properties, void *data);

/* A copy whose definitions are its own too, after `visit` has had each such text of it. */
LdgDocument *ldg_document_copy_visiting_paths(const LdgDocument *document, LdgPathVisitor visit,
                                              void *data);

typedef enum {
    LDG_DEFINITION_MODEL,
    LDG_DEFINITION_KIND,
    LDG_DEFINITION_RECEIVER,
    LDG_DEFINITION_PREFAB,
} LdgDefinitionType;

#define LDG_DEFINITION_TYPE_COUNT 4

/* What every definition begins with. */
typedef struct {
    char *name;
    char *library;
} LdgDefinition;

GPtrArray *ldg_document_definitions(const LdgDocument *document, LdgDefinitionType type);

/* NULL for a type that has none. It may be changed through this only if the definition may be. */
LdgAnimationSpec *ldg_definition_animation(LdgDefinitionType type, const void *definition);

/* Takes over an array of them, in the place of the document's. */
void ldg_document_take_definitions(LdgDocument *document, LdgDefinitionType type, GPtrArray *array);

/* Puts a copy in the place of a definition, in a document that is not shared, and gives it for the
 * caller to change. */
void *ldg_document_detach_definition(LdgDocument *document, LdgDefinitionType type, uint32_t index);

/* Adds a copy of a definition, which may be another document's, likewise. */
void *ldg_document_add_copy(LdgDocument *document, LdgDefinitionType type, const void *definition);

/* As ldg_document_derive_ids() does, for the items of a prefab. */
void ldg_item_list_derive_ids(LdgItemList *items);

#endif
