/* Which items a designer can select and change. Arrays are of LdgId. */
#ifndef LDG_SELECTABLE_H
#define LDG_SELECTABLE_H

#include "edit.h"

/* Neither it nor its layer is locked or hidden. */
bool ldg_item_is_selectable(const LdgItem *item, const LdgDocumentLayer *layer);

/* False only for a decal whose receiver is locked or hidden, which cannot be selected either. */
bool ldg_item_has_open_receiver(const LdgDocument *document, const LdgItem *item);

/* All that are selectable, but for `others`. */
GArray *ldg_document_list_selectable(const LdgDocument *document, LdgIds others);

/* The selectable objects and decals that have the model of one of `items`. */
GArray *ldg_document_list_same_model(const LdgDocument *document, LdgIds items);

/* Those of `items` that are not locked, by themselves or by their layer. */
GArray *ldg_document_list_unlocked(const LdgDocument *document, LdgIds items);

/* Whether two layers have the same parallax, so that their items stay together on the screen. */
bool ldg_layers_move_alike(const LdgDocument *document, uint32_t a, uint32_t b);

#endif
