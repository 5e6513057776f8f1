/* The pictures that a document refers to. Each list is in the order of first use, without repeats.
 */
#ifndef LDG_PICTURE_PATHS_H
#define LDG_PICTURE_PATHS_H

#include "document.h"

/* It lends the document's strings. */
GPtrArray *ldg_document_list_pictures(const LdgDocument *document);

/* Those that have no file, and its animations' that have none. A broken one goes unnoticed. */
GPtrArray *ldg_document_list_missing_pictures(const LdgDocument *document);

#endif
