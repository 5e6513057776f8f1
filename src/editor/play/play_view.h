/* What a page shows during a playtest: the game, with a bar over it and the keys under it. */
#ifndef LDG_PLAY_VIEW_H
#define LDG_PLAY_VIEW_H

#include "play_canvas.h"

#include <adwaita.h>

#define LDG_TYPE_PLAY_VIEW (ldg_play_view_get_type())
G_DECLARE_FINAL_TYPE(LdgPlayView, ldg_play_view, LDG, PLAY_VIEW, AdwBin)

LdgPlayView *ldg_play_view_new(LdgSession *session);

LdgPlayCanvas *ldg_play_view_get_canvas(LdgPlayView *self);

/* Shows a notice in the place of the game's own, until it is given NULL. */
void ldg_play_view_announce(LdgPlayView *self, const char *text);

/* Says whether the key is one of a playtest's. */
bool ldg_play_view_press_key(LdgPlayView *self, guint key, guint code);

#endif
