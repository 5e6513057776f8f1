/* A document as the bytes of a .ldg file. Errors do not name the file. */
#ifndef LDG_BINARY_FORM_H
#define LDG_BINARY_FORM_H

#include "document.h"

/* Equal documents with equal art give equal bytes. Each lap is replayed for its track. Fails for a
 * document that could not be loaded again. */
GBytes *ldg_document_encode(const LdgDocument *document, GError **error);

/* `folder` becomes the document's. Fails for any data that this version does not know, which
 * saving would lose. */
LdgDocument *ldg_document_decode(GBytes *bytes, const char *folder, GError **error);

#endif
