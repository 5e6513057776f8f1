/* Prefabs and their copies. A copy is a group of ordinary items, which is moved, scaled and rotated
 * like any other. Its placement is not stored: it is the one that most of its members agree on. */
#ifndef LDG_PREFABS_H
#define LDG_PREFABS_H

#include "edit.h"

/* The items, of which there is at least one, become its first copy with the decals on them, and the
 * middle of their bounds its origin. Gives its place among the prefabs. A name that is taken gets a
 * number. */
uint32_t ldg_edit_make_prefab(LdgEdit *edit, LdgIds items, const char *name);

/* At the front of a layer. Gives the copy's LdgIds. */
GArray *ldg_edit_place_prefab(LdgEdit *edit, uint32_t prefab, uint32_t layer,
                              LdgTransform placement);

/* The prefab of which the items touch exactly one copy; otherwise LDG_NO_INDEX. */
uint32_t ldg_document_find_copied_prefab(const LdgDocument *document, LdgIds items);

/* The name of the prefab if all the items lie in one copy of it; otherwise NULL. */
const char *ldg_document_name_copy(const LdgDocument *document, LdgIds items);

/* Makes that prefab like that whole copy, which any other of the items join. Every other copy
 * follows, and keeps its place, scale and rotation and its items' ids. Gives how many did. */
uint32_t ldg_edit_update_prefab(LdgEdit *edit, LdgIds items);

/* For a prefab that was changed elsewhere, and had `old_members` when its copies were made: they
 * all follow, in the same way. */
void ldg_edit_follow_prefab(LdgEdit *edit, uint32_t prefab, const LdgItemList *old_members);

/* Makes each copy that the items touch like its prefab again, where it is. Items that were grouped
 * with it since stay. */
void ldg_edit_revert_copies(LdgEdit *edit, LdgIds items);

/* Makes each copy that the items touch an ordinary group. */
void ldg_edit_detach_copies(LdgEdit *edit, LdgIds items);

#endif
