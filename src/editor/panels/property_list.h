/* An owner's properties, with the means to add, change, rename and remove them. It makes its own
 * steps to undo. Whoever holds it shows it the owner again after each change of the level. */
#ifndef LDG_PROPERTY_LIST_H
#define LDG_PROPERTY_LIST_H

#include "property_edits.h"
#include "tool.h"

#define LDG_TYPE_PROPERTY_LIST (ldg_property_list_get_type())
G_DECLARE_FINAL_TYPE(LdgPropertyList, ldg_property_list, LDG, PROPERTY_LIST, GtkBox)

LdgPropertyList *ldg_property_list_new(LdgBench *bench);

/* `properties` are the owner's. Its ids are lent until the next call. */
void ldg_property_list_show(LdgPropertyList *self, LdgOwner owner, const GPtrArray *properties);

void ldg_property_list_drop_typing(LdgPropertyList *self);

#endif
