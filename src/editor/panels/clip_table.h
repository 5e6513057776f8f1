/* The table of a kind's movements and their clips. It emits "picked" (guint clip) when the user
 * chooses a clip, or asks to see one. */
#ifndef LDG_CLIP_TABLE_H
#define LDG_CLIP_TABLE_H

#include "art_seat.h"

#define LDG_TYPE_CLIP_TABLE_VIEW (ldg_clip_table_view_get_type())
G_DECLARE_FINAL_TYPE(LdgClipTableView, ldg_clip_table_view, LDG, CLIP_TABLE_VIEW, GtkGrid)

/* `art` has the clips to offer. With none, it changes nothing. */
void ldg_clip_table_view_show(LdgClipTableView *self, LdgArtSeat seat, const LdgArt *art);

#endif
