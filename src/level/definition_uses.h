/* Which definitions items refer to, and moving those references when the definitions move. */
#ifndef LDG_DEFINITION_USES_H
#define LDG_DEFINITION_USES_H

#include "document_private.h"

/* Gives the place that a reference is to have from now on. */
typedef uint32_t (*LdgUseMapper)(LdgDefinitionType type, uint32_t index, void *data);

/* For an item that may be changed. */
void ldg_item_map_uses(LdgItem *item, LdgUseMapper map, void *data);

/* Calls `map` for each reference of each item, perhaps twice. It changes the list, which then must
 * not be shared, only if some reference changes. */
void ldg_item_list_map_uses(LdgItemList *items, LdgUseMapper map, void *data);

#endif
