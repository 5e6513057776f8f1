/* Between a document and the flat tables that files and levels are made from. */
#ifndef LDG_DOCUMENT_SOURCE_H
#define LDG_DOCUMENT_SOURCE_H

#include "document.h"
#include "source.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgSource, ldg_source_release)

/* Fills a source that is all zeros, and verifies it. It borrows the document's strings, and has no
 * tracks or prefabs yet. */
bool ldg_document_to_source(const LdgDocument *document, LdgSource *source, GError **error);

LdgWorld *ldg_source_build_world(const LdgSource *source, GError **error);

/* Replays each lap in the source's own world, and gives it its track unless it is stale. */
bool ldg_source_add_tracks(LdgSource *source, const LdgWorld *world, GError **error);

/* For a verified source. It leaves the prefabs to the caller. */
LdgDocument *ldg_document_from_source(const LdgSource *source, const char *folder);

#endif
