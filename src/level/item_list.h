/* Changing, searching and comparing lists of items. Each costs about as much as what it touches or
 * finds, however long the list is. */
#ifndef LDG_ITEM_LIST_H
#define LDG_ITEM_LIST_H

#include "document.h"

/* ---- Changes, to a list whose document is not shared yet ---- */

/* These two take over the caller's counts of the items. */
void ldg_item_list_insert(LdgItemList *list, uint32_t index, LdgItem *item);
void ldg_item_list_append_all(LdgItemList *list, LdgItem *const *items, uint32_t count);
void ldg_item_list_remove(LdgItemList *list, uint32_t index);

/* An item in a list may change only between these two, and must keep its id. One that has no id yet
 * is unsettled from the start. Searches stay right meanwhile, but are slower. */
void ldg_item_list_unsettle(LdgItemList *list, uint32_t index);
void ldg_item_list_settle(LdgItemList *list);

/* ---- Reading all of a long one ---- */

/* The item at `index`, and some that follow it: `count` in all. */
const LdgItem *const *ldg_item_list_get_run(const LdgItemList *list, uint32_t index,
                                            uint32_t *count);

/* All zeros but for `list`, to start. */
typedef struct {
    const LdgItemList *list;
    const LdgItem *const *run;
    uint32_t index, left;
} LdgItemCursor;

/* NULL after the last. */
static inline const LdgItem *ldg_item_cursor_next(LdgItemCursor *cursor)
{
    if (cursor->left == 0 && cursor->index == ldg_item_list_count(cursor->list))
        return NULL;
    if (cursor->left == 0)
        cursor->run = ldg_item_list_get_run(cursor->list, cursor->index, &cursor->left);
    cursor->index++;
    cursor->left--;
    return *cursor->run++;
}

/* Of all its layers. */
uint32_t ldg_document_count_items(const LdgDocument *document);

/* ---- Searches ---- */

/* LDG_NO_INDEX if there is none. */
uint32_t ldg_item_list_find(const LdgItemList *list, LdgId id);

typedef enum {
    LDG_TRAIT_TYPE,   /* an LdgItemType */
    LDG_TRAIT_MODEL,  /* of an object or a decal */
    LDG_TRAIT_KIND,   /* of a character, or that a marker turns one into */
    LDG_TRAIT_HOST,   /* of a decal: the id of the item that it is on */
    LDG_TRAIT_PREFAB, /* not LDG_NO_INDEX */
    LDG_TRAIT_GROUP,  /* not 0 */
    LDG_TRAIT_LOCKED, /* 1 */
    LDG_TRAIT_HIDDEN, /* 1 */
    LDG_TRAIT_COUNT,
} LdgTrait;

/* Adds each item that has this value of the trait to `found`, from back to front, and lends it. */
void ldg_item_list_search(const LdgItemList *list, LdgTrait trait, uint64_t value,
                          GPtrArray *found);
bool ldg_item_list_has(const LdgItemList *list, LdgTrait trait, uint64_t value);

/* The same over all layers. The second gives LdgIds. */
GPtrArray *ldg_document_search(const LdgDocument *document, LdgTrait trait, uint64_t value);
GArray *ldg_document_search_ids(const LdgDocument *document, LdgTrait trait, uint64_t value);
bool ldg_document_has(const LdgDocument *document, LdgTrait trait, uint64_t value);

/* ---- Differences ---- */

/* `removed` items at `from` in one list gave way to `added` items at `to` in the other. */
typedef struct {
    uint32_t from, removed;
    uint32_t to, added;
} LdgSplice;

/* LdgSplices in order, outside of which both lists have the very same items. NULL is an empty list.
 * It skips what a list shares with its copy. */
GArray *ldg_item_list_compare(const LdgItemList *before, const LdgItemList *after);

#endif
