/* Links from one item to others: finding what to link to, and the lists that an item has built in.
 */
#ifndef LDG_ITEM_LINKS_H
#define LDG_ITEM_LINKS_H

#include "edit.h"
#include "references.h"

#define LDG_ANY_ITEM_TYPE (-1)

/* What a link shows: the item's name, or else what it is and its id. */
char *ldg_item_dup_link_text(const LdgDocument *document, const LdgItem *item);

/* At most `limit` items of a type whose name, id, model, kind or type has `search` in it, in any
 * letter case. Those with a name come first. As in references.h, a polygon stands for an object
 * too. The array lends them. */
GPtrArray *ldg_document_find_link_targets(const LdgDocument *document, int type, const char *search,
                                          uint32_t limit);

/* These two are about those of `items` that have such a list. */

/* Gives the first one's list, and says whether there is any. */
bool ldg_items_get_links(const LdgDocument *document, LdgIds items, LdgReferenceList list,
                         LdgIds *links, bool *is_mixed);

/* An aim takes only the last. */
void ldg_edit_set_links(LdgEdit *edit, LdgIds items, LdgReferenceList list, LdgIds links);

#endif
