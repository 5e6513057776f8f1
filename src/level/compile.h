/* From a document to what a game gets. */
#ifndef LDG_COMPILE_H
#define LDG_COMPILE_H

#include "document.h"
#include "world.h"

/* The same level that saving the document and loading the file would give. Each lap is replayed for
 * its track; none is searched for. */
LdgLevel *ldg_document_compile(const LdgDocument *document, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgLevel, ldg_level_free)

/* The same without coats, which take the longest to make. Its paint still takes prints. */
LdgLevel *ldg_document_compile_uncoated(const LdgDocument *document, GError **error);

/* Only for drawing, so it has no world, and its coats are whole only within `window`. The document
 * must have no characters. NULL if it would be past a limit. */
LdgLevel *ldg_document_compile_scenery(const LdgDocument *document, LdgBox window);

/* Such a level of one layer, with only these LdgItems of the document: it has their own meshes,
 * animated objects and markers, but no coats or decals. excerpt.h gives those. */
LdgLevel *ldg_document_compile_looks(const LdgDocument *document, const GPtrArray *items);

/* A whole level's collision world alone, which is quicker. It is for searches, so it has sweeps. */
LdgWorld *ldg_document_build_world(const LdgDocument *document, GError **error);

/* That of only these LdgItems of the document, numbered from 0. None may be a character. */
LdgWorld *ldg_document_build_world_of(const LdgDocument *document, const GPtrArray *items,
                                      GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgWorld, ldg_world_free)

#endif
