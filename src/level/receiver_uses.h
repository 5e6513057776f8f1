/* What uses a level's receivers: items that receive one or are painted with it, and its decals. */
#ifndef LDG_RECEIVER_USES_H
#define LDG_RECEIVER_USES_H

#include "edit.h"

/* Whether it is among those that cover the whole item. */
bool ldg_item_receives(const LdgItem *item, uint32_t receiver);

/* Whether a stroke or a patch of it is on the item. */
bool ldg_item_is_painted_with(const LdgItem *item, uint32_t receiver);

bool ldg_item_uses_receiver(const LdgItem *item, uint32_t receiver);
bool ldg_prefab_uses_receiver(const LdgPrefab *prefab, uint32_t receiver);

/* For each receiver, a uint32_t: how many items of the layers use it. */
GArray *ldg_document_count_receiver_users(const LdgDocument *document);

/* The LdgIds of those that can be selected. */
GArray *ldg_document_list_receiver_users(const LdgDocument *document, uint32_t receiver);

/* Translated, such as: 3 items (“hill”, “roof”, …), 12 decals and 1 prefab (“hut”).
 * NULL if nothing uses it. */
char *ldg_document_describe_receiver_users(const LdgDocument *document, uint32_t receiver);

#endif
