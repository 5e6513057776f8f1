/* The animations of a document's kinds and models, into its flat tables and back. */
#ifndef LDG_SOURCE_ART_H
#define LDG_SOURCE_ART_H

#include "document_source.h"

/* What a source borrows once it has animations. */
typedef struct {
    GPtrArray *arts;  /* LdgArt: one for each of its animations */
    GPtrArray *texts; /* char * */
} LdgSourceArt;

void ldg_source_art_free(LdgSourceArt *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSourceArt, ldg_source_art_free)

/* Both are for a source that was just made from `document`. They bake what its items show, and
 * fail only past a limit. */

/* To build a level from. Nothing is copied, so the result has to outlast that level. */
LdgSourceArt *ldg_source_lend_art(LdgSource *source, const LdgDocument *document, GError **error);

/* To encode. It also adds each definition's spec, and what only the level's file still has. */
LdgSourceArt *ldg_source_store_art(LdgSource *source, const LdgDocument *document, GError **error);

/* For a document that was just made from `source`: gives its definitions their specs, and its
 * cache what is to stand in for missing files. */
bool ldg_document_take_art(LdgDocument *document, const LdgSource *source, GError **error);

#endif
