/* The properties of one thing or of many at once, as a form shows and changes them. */
#ifndef LDG_PROPERTY_EDITS_H
#define LDG_PROPERTY_EDITS_H

#include "edit.h"
#include "properties.h"

typedef enum {
    LDG_OWNER_LEVEL,
    LDG_OWNER_LAYER,
    LDG_OWNER_ITEMS,
    LDG_OWNER_MODEL_ITSELF,
    LDG_OWNER_KIND_ITSELF,
    LDG_OWNER_RECEIVER,
    LDG_OWNER_MODEL, /* these two stand for what it declares */
    LDG_OWNER_KIND,
} LdgOwnerType;

typedef struct {
    LdgOwnerType type;
    uint32_t index; /* the place of the layer or the definition */
    LdgIds items;   /* those that are gone are passed over */
} LdgOwner;

/* What its model or its kind declares, or NULL. */
const char *ldg_item_declares(const LdgDocument *document, const LdgItem *item);

/* Each LdgProperty that any of them has, with the first one's value. One that some of them lack is
 * mixed, and one whose types differ is also LDG_PROPERTY_OTHER. */
GPtrArray *ldg_owner_list_properties(const LdgDocument *document, LdgOwner owner);

/* Gives it to those that lack it. Fails if it has no name, if all have it, or for a choice of
 * nothing. */
bool ldg_edit_add_property(LdgEdit *edit, LdgOwner owner, const LdgProperty *property,
                           GError **error);

/* Gives it to all. For a point, only the number `part` changes in those that have one. */
void ldg_edit_set_property(LdgEdit *edit, LdgOwner owner, const LdgProperty *property, int part);

/* A declared one goes back to its default. When a declaration goes, items keep their own values. */
void ldg_edit_remove_property(LdgEdit *edit, LdgOwner owner, const char *name);

/* A declaration's new name is also given to the values that items have for it. Fails if the name is
 * empty or taken; the edit is then to be dropped. */
bool ldg_edit_rename_property(LdgEdit *edit, LdgOwner owner, const char *name, const char *new_name,
                              GError **error);

/* Changes what a choice may be. A value that is no longer among them is kept. Fails for none. */
bool ldg_edit_set_choices(LdgEdit *edit, LdgOwner owner, const char *name,
                          const char *const *choices, GError **error);

#endif
