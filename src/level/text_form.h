/* A document as the text of a .ldg.json file. docs/text-format.md describes it. */
#ifndef LDG_TEXT_FORM_H
#define LDG_TEXT_FORM_H

#include "document_private.h"

#define LDG_TEXT_FORMAT "ledgework-level"
#define LDG_TEXT_VERSION 1

/* `folder` becomes the document's. Every error begins with `name` and the line. */
LdgDocument *ldg_document_parse(GBytes *text, const char *name, const char *folder, GError **error);

/* Equal documents give equal bytes. Fails for a document that could not be loaded again. */
GBytes *ldg_document_print(const LdgDocument *document, GError **error);

/* Adds to a document that is being read, after each type of definition in turn, so that what
 * follows in the text can refer to what it added. It may replace a definition by one of the same
 * name. */
typedef void (*LdgSupplier)(LdgDocument *document, LdgDefinitionType type, void *data);

LdgDocument *ldg_document_parse_supplied(GBytes *text, const char *name, const char *folder,
                                         LdgSupplier supply, void *data, GError **error);

/* One definition, less its library. Equal ones give equal text, if their documents have the same
 * folder. */
char *ldg_definition_print(const LdgDocument *document, LdgDefinitionType type, uint32_t index);

/* A prefab's list of items, for the binary form. The second fills each prefab of a document that is
 * not shared from its text in `texts`, and leaves checking them to the caller. */
char *ldg_prefab_print_items(const LdgDocument *document, const LdgPrefab *prefab);
bool ldg_document_parse_prefab_items(LdgDocument *document, const GPtrArray *texts, GError **error);

#endif
