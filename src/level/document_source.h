/* Between a document and the flat tables that files and levels are made from. */
#ifndef LDG_DOCUMENT_SOURCE_H
#define LDG_DOCUMENT_SOURCE_H

#include "document.h"
#include "source.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgSource, ldg_source_release)

/* Fills a source that is all zeros, and verifies it. It borrows the document's strings, and has no
 * tracks, prefabs or animations yet. */
bool ldg_document_to_source(const LdgDocument *document, LdgSource *source, GError **error);

/* Running out of memory ends the program here, as it does in all that uses GLib. */
void ldg_source_append(LdgSource *source, LdgTable table, const void *rows, uint32_t count);

/* The second adds a picture unless the source has it, by what the first gives, and returns its row;
 * -1 for no path. */
GHashTable *ldg_source_index_pictures(const LdgSource *source);
int32_t ldg_source_add_picture(LdgSource *source, GHashTable *pictures, const char *path,
                               LdgColor color_key);

LdgWorld *ldg_source_build_world(const LdgSource *source, GError **error);

/* The same with the sweeps of what moves, as a search needs them. */
LdgWorld *ldg_source_build_searched_world(const LdgSource *source, GError **error);

/* Replays each lap in the source's own world, and gives it its track unless it is stale. */
bool ldg_source_add_tracks(LdgSource *source, const LdgWorld *world, GError **error);

/* For a verified source. It leaves the prefabs and the animations to the caller. */
LdgDocument *ldg_document_from_source(const LdgSource *source, const char *folder);

#endif
