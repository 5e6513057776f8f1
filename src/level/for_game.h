/* What an export holds beyond a saved level, because a game could not work it out as it loads.
 * Errors do not name the file. */
#ifndef LDG_FOR_GAME_H
#define LDG_FOR_GAME_H

#include "document.h"
#include "ledgework_shapes.h"
#include "progress.h"

/* All zeros are the defaults, and so is NULL. */
typedef struct {
    bool all_paths; /* a graph for every kind, and not only for those that ask for one */
} LdgBakeOptions;

/* The bytes of a .ldg with all that. Equal documents with equal art give equal bytes. */
GBytes *ldg_document_encode_for_game(const LdgDocument *document, const LdgBakeOptions *options,
                                     const LdgProgress *progress, GError **error);

/* An array of LdgOutline, which owns their points: those that a game gets from such a file. */
GArray *ldg_document_merge_outlines(const LdgDocument *document, const LdgProgress *progress,
                                    GError **error);

/* Its world with what moves standing still as it was placed, as those outlines have it. */
LdgWorld *ldg_document_build_placed_world(const LdgDocument *document, GError **error);

/* Lends its LdgItems, by the numbers that an outline or a piece gives. */
GPtrArray *ldg_document_list_all_items(const LdgDocument *document);

#endif
