/* Doors, and the markers that open them or change how a character moves. Each edit passes over the
 * items that are gone or of another type, and touches nothing where there is nothing to do. */
#ifndef LDG_PICKUP_EDITS_H
#define LDG_PICKUP_EDITS_H

#include "edit.h"

static inline bool ldg_item_is_door(const LdgItem *item)
{
    return item->door && *item->door;
}

/* The names of its doors, each once and in order. It looks at every item. */
GStrv ldg_document_list_doors(const LdgDocument *document);

/* The markers that open a door, lent. */
GPtrArray *ldg_document_list_keys(const LdgDocument *document, const char *door);

bool ldg_marker_opens(const LdgMarkerItem *marker, const char *door);

/* Adds a marker that opens the door that this item is, in its layer and before it. */
LdgId ldg_edit_add_key(LdgEdit *edit, LdgId door);

/* For items that the edit has given another door: the keys of one that is gone by that open the new
 * one, unless that had any of its own. */
void ldg_edit_follow_doors(LdgEdit *edit, LdgIds items);

void ldg_edit_set_opens(LdgEdit *edit, LdgIds markers, const char *door, bool opens);

/* `field` is among ldg_movement_fields. */
void ldg_edit_grant(LdgEdit *edit, LdgIds markers, uint32_t field, int32_t value);
void ldg_edit_revoke(LdgEdit *edit, LdgIds markers, uint32_t field);

/* A value for that field that is worth picking up, where there is such a one. */
int32_t ldg_suggest_grant(uint32_t field);

/* LDG_NO_INDEX for none. */
void ldg_edit_set_becomes(LdgEdit *edit, LdgIds markers, uint32_t kind);

/* Whether it is a pickup or a goal, and so more than a place. */
static inline bool ldg_marker_has_role(const LdgMarkerItem *marker)
{
    return ldg_marker_is_pickup(marker) || marker->needed_by_count > 0 || marker->need_count > 0;
}

#endif
