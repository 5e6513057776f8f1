/* A document as the bytes of a .ldg file. Errors do not name the file. */
#ifndef LDG_BINARY_FORM_H
#define LDG_BINARY_FORM_H

#include "document.h"
#include "source.h"

/* Equal documents with equal art give equal bytes. Each lap is replayed for its track. Fails for a
 * document that could not be loaded again. */
GBytes *ldg_document_encode(const LdgDocument *document, GError **error);

/* The same with further rows, which `add` gives to the verified source. `world` is that source's.
 */
typedef bool (*LdgAddRows)(LdgSource *source, const LdgWorld *world, void *data, GError **error);
GBytes *ldg_document_encode_with(const LdgDocument *document, LdgAddRows add, void *data,
                                 GError **error);

/* `folder` becomes the document's. Fails for any data that this version does not know, which
 * saving would lose. */
LdgDocument *ldg_document_decode(GBytes *bytes, const char *folder, GError **error);

#endif
