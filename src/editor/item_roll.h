/* The items of a level that match a search, numbered from front to back. Following an edit costs as
 * much as the edit, and without a search it holds nothing but the document. */
#ifndef LDG_ITEM_ROLL_H
#define LDG_ITEM_ROLL_H

#include "edit.h"

typedef struct LdgItemRoll LdgItemRoll;

LdgItemRoll *ldg_item_roll_new(const LdgDocument *document);
void ldg_item_roll_free(LdgItemRoll *roll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgItemRoll, ldg_item_roll_free)

const LdgDocument *ldg_item_roll_get_document(const LdgItemRoll *roll);
void ldg_item_roll_set_document(LdgItemRoll *roll, const LdgDocument *document);

/* Each word has to be the item's id, or occur in any case in its name, its type, its texture, the
 * name of its model, kind or prefab, or "hidden" or "locked" if it is. */
void ldg_item_roll_search(LdgItemRoll *roll, const char *words);

uint32_t ldg_item_roll_count(const LdgItemRoll *roll);
LdgLocatedItem ldg_item_roll_get(const LdgItemRoll *roll, uint32_t position);

/* LDG_NO_INDEX if it is not there. */
uint32_t ldg_item_roll_find(const LdgItemRoll *roll, LdgId id);

/* Its name, or else that of its model or kind, or else its type. */
const char *ldg_item_get_title(const LdgDocument *document, const LdgItem *item);

#endif
