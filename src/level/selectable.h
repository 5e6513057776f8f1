/* Which items a designer can select and change. Arrays are of LdgId. */
#ifndef LDG_SELECTABLE_H
#define LDG_SELECTABLE_H

#include "edit.h"

/* Whether the item, its layer and, for a decal, its receiver are all neither locked nor hidden. */
bool ldg_item_is_selectable(const LdgDocument *document, const LdgItem *item, uint32_t layer);

/* All that are selectable, but for `others`. */
GArray *ldg_document_list_selectable(const LdgDocument *document, LdgIds others);

/* The selectable objects and decals that have the model of one of `items`. */
GArray *ldg_document_list_same_model(const LdgDocument *document, LdgIds items);

/* Those of `items` that are not locked, by themselves or by their layer. */
GArray *ldg_document_list_unlocked(const LdgDocument *document, LdgIds items);

/* Whether two layers have the same parallax, so that their items stay together on the screen. */
bool ldg_layers_move_alike(const LdgDocument *document, uint32_t a, uint32_t b);

#endif
