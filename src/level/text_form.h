/* A document as the text of a .ldg.json file. docs/text-format.md describes it. */
#ifndef LDG_TEXT_FORM_H
#define LDG_TEXT_FORM_H

#include "document.h"

#define LDG_TEXT_FORMAT "ledgework-level"
#define LDG_TEXT_VERSION 1

/* `folder` becomes the document's. Every error begins with `name` and the line. */
LdgDocument *ldg_document_parse(GBytes *text, const char *name, const char *folder, GError **error);

/* Equal documents give equal bytes. Fails for a document that could not be loaded again. */
GBytes *ldg_document_print(const LdgDocument *document, GError **error);

#endif
