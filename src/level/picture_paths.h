/* The pictures that a document refers to. Each list is in the order of first use, without repeats.
 */
#ifndef LDG_PICTURE_PATHS_H
#define LDG_PICTURE_PATHS_H

#include "document.h"

/* It lends the document's strings. */
GPtrArray *ldg_document_list_pictures(const LdgDocument *document);

/* Those that have no file, and its animations' that have none. A broken one goes unnoticed. */
GPtrArray *ldg_document_list_missing_pictures(const LdgDocument *document);

#define LDG_RECEIVER_PICTURE_COUNT 4

/* Where a receiver keeps one of its paths. It may be changed only if the receiver may be. */
char **ldg_receiver_picture(const LdgReceiver *receiver, uint32_t which);

#endif
