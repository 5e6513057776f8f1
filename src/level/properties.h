/* Users' typed properties, over the JSON text of a `properties` field. docs/properties.md has the
 * stored form. NULL is a text with no properties. */
#ifndef LDG_PROPERTIES_H
#define LDG_PROPERTIES_H

#include "document.h"

/* Each of these two changes a `properties` or a `declares` text in place, and says whether it did.
 * They are quick on a text that has no link or no file. */

/* `new_id` gives what a link should lead to: the id that it was given, to leave it alone. */
typedef LdgId (*LdgRemapId)(LdgId id, void *data);
bool ldg_properties_remap_links(char **text, LdgRemapId new_id, void *data);

/* Makes its paths lead from the absolute folder `to` to where they led from `from`. */
bool ldg_properties_rebase(char **text, const char *from, const char *to);

#endif
