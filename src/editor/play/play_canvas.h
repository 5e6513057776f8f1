/* Shows a session's playtest as a game would, and keeps its time while it is on the screen. */
#ifndef LDG_PLAY_CANVAS_H
#define LDG_PLAY_CANVAS_H

#include "playtest.h"

#include <gtk/gtk.h>

#define LDG_TYPE_PLAY_CANVAS (ldg_play_canvas_get_type())
G_DECLARE_FINAL_TYPE(LdgPlayCanvas, ldg_play_canvas, LDG, PLAY_CANVAS, GtkWidget)

/* Once, before it is shown. */
void ldg_play_canvas_bind(LdgPlayCanvas *self, LdgSession *session);

LdgCamera ldg_play_canvas_get_camera(LdgPlayCanvas *self);

/* A step closer for a direction of 1, or further for -1. The session remembers it. */
void ldg_play_canvas_zoom(LdgPlayCanvas *self, int direction);

/* Those of pickups and goals, and the signs on doors. */
void ldg_play_canvas_show_markers(LdgPlayCanvas *self, bool shows);

#endif
