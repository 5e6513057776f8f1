/* Flipbooks as animated sprites. */
#ifndef LDG_GODOT_SPRITES_H
#define LDG_GODOT_SPRITES_H

#include "art.h"
#include "flipbook.h"

/* For a character, as the child "Sprite". Its frames are the cells by their numbers, and it has
 * each clip too. */
bool ldg_tscn_add_figure(LdgTscn *tscn, LdgTscnParent parent, const LdgFlipbook *book,
                         LdgCellKey shown, GError **error);

/* That sprite's scale, as a Vector2. */
void ldg_tscn_figure_scale(GString *out, const LdgFlipbook *book, bool mirrored);

/* For an animated object, which is `offset` ticks into its loop. */
bool ldg_tscn_add_scenery(LdgTscn *tscn, LdgTscnParent parent, const LdgFlipbook *book,
                          const LdgAnimatedObject *object, uint32_t offset, GError **error);

#endif
