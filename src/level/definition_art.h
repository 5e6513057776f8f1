/* The animations of kinds and models, from their document's cache and without compiling it. Any
 * thread may call these. The first call for a spec reads its files and bakes them. */
#ifndef LDG_DEFINITION_ART_H
#define LDG_DEFINITION_ART_H

#include "edit.h"

LdgArt *ldg_kind_dup_art(const LdgDocument *document, const LdgKind *kind);

/* NULL for a model that names no animation. */
LdgArt *ldg_model_dup_art(const LdgDocument *document, const LdgModel *model);

/* The clip of its art that a model loops. LDG_NO_INDEX if the art is NULL, could not be read, or
 * lacks the clip: the model then shows its image or its colour. */
uint32_t ldg_model_find_clip(const LdgModel *model, const LdgArt *art);

/* The size at which a model shows its whole clip unstretched, at its spec's scale. False if it has
 * no clip, or that shows nothing. */
bool ldg_model_measure_art(const LdgDocument *document, const LdgModel *model, LdgPoint *size);

/* Gives a model a copy of `spec`. If that changes what its art measures, it takes that size, and
 * its outline follows; but not while anything collides as it, since that could break a patrol. A
 * kind's spec needs no such care: change it through ldg_edit_kind(). */
void ldg_edit_set_model_animation(LdgEdit *edit, uint32_t index, const LdgAnimationSpec *spec);

/* A translated line on a clip that the art of `file` does not have. */
char *ldg_art_dup_lack_of_clip(const LdgArt *art, const char *file, const char *clip);

/* ---- Either of the two, by its place ---- */

LdgArt *ldg_definition_dup_art(const LdgDocument *document, LdgDefinitionType type, uint32_t index);

/* Whether it asks for more than the plain figure, and is the level's own or in use. What a library
 * has and the level does not use is no matter for this level. */
bool ldg_definition_art_matters(const LdgDocument *document, LdgDefinitionType type,
                                uint32_t index);

/* A translated line on why it does not show what it asks for, and what it shows instead; or NULL.
 */
char *ldg_definition_dup_art_error(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index);

/* Notes what a .ldg file holds for it: see ldg_animations_keep(). */
void ldg_definition_keep_art(const LdgDocument *document, LdgDefinitionType type, uint32_t index,
                             const LdgArt *art);

/* ---- A whole document ---- */

/* Whether a figure or nothing stands in for a file that is missing. */
bool ldg_document_lacks_art(const LdgDocument *document);

/* Lets what `saved` kept of missing files stand in for the same specs in `document`. */
void ldg_document_inherit_art(const LdgDocument *document, const LdgDocument *saved);

/* Lets its cache drop what none of its definitions asks for. */
void ldg_document_trim_art(const LdgDocument *document);

/* The absolute paths of all the files that the art of its kinds and models is made from. */
GStrv ldg_document_list_art_files(const LdgDocument *document);

/* Adds the pictures of that art which are not there to an array that owns its paths. */
void ldg_document_add_missing_art_pictures(const LdgDocument *document, GPtrArray *paths);

/* The files and networks of specs that are not there, as the document has their paths. */
GPtrArray *ldg_document_list_missing_art(const LdgDocument *document);

/* A translated line for each error and each warning in the art that matters. Those of
 * pictures are left to ldg_pictures_load_all(), since a compiled level lists its art's too. */
GStrv ldg_document_list_art_faults(const LdgDocument *document);

#endif
