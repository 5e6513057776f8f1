/* Copies of items, within a level and between levels. Copies get new ids and groups of their own,
 * lose their laps, and refer to each other where their originals did. */
#ifndef LDG_CLIPBOARD_H
#define LDG_CLIPBOARD_H

#include "edit.h"

/* Throughout, the decals on an item are copied with it. Their ids are not among those that are
 * given back, unless they are in a group. A decal that is copied alone looks for a host. */

/* Gives the LdgIds of the copies, which lie just in front of the originals in each layer. */
GArray *ldg_edit_duplicate(LdgEdit *edit, LdgIds items, LdgPoint offset);

/* The copy goes in front of it. Gives its place. */
uint32_t ldg_edit_duplicate_layer(LdgEdit *edit, uint32_t layer, const char *name);

/* The text form of a level that has only these items and the definitions that they use. */
GBytes *ldg_clipboard_print(const LdgDocument *document, LdgIds items, GError **error);

/* Puts the items of such a text, or of any level's, at the front of a layer, where they were in the
 * world, and gives their LdgIds. It reuses equal definitions, and numbers those whose names clash.
 * Other text is refused, and the edit stays as it was. */
GArray *ldg_edit_paste(LdgEdit *edit, GBytes *text, uint32_t layer, GError **error);

#endif
