/* Plays one clip of a kind's art, against its body's box and the ground. It emits "shifted" (int x,
 * int y) when the user has dragged the art to that offset. */
#ifndef LDG_ART_PREVIEW_H
#define LDG_ART_PREVIEW_H

#include "editing.h"

#include <gtk/gtk.h>

#define LDG_TYPE_ART_PREVIEW (ldg_art_preview_get_type())
G_DECLARE_FINAL_TYPE(LdgArtPreview, ldg_art_preview, LDG, ART_PREVIEW, GtkDrawingArea)

/* `index` is the kind's place. */
void ldg_art_preview_show(LdgArtPreview *self, LdgSession *session, uint32_t index);

/* LDG_NO_INDEX is the rest pose. The ground passes at `speed`, in each second, and a clip that has
 * a stride keeps pace with it. */
void ldg_art_preview_play(LdgArtPreview *self, uint32_t clip, LdgFixed speed);

void ldg_art_preview_set_paused(LdgArtPreview *self, bool is_paused);

/* Gives up a drag, and says whether there was one. */
bool ldg_art_preview_cancel(LdgArtPreview *self);

#endif
