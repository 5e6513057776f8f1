/* The strip under the canvas: one lap of the watched character with its marks and events, or the
 * clip that it loops, or else the longest lap; and the playhead. While the Sequence tool is in use,
 * it shows the steps that that edits. */
#ifndef LDG_TIMELINE_H
#define LDG_TIMELINE_H

#include "canvas.h"

#define LDG_TYPE_TIMELINE (ldg_timeline_get_type())
G_DECLARE_FINAL_TYPE(LdgTimeline, ldg_timeline, LDG, TIMELINE, GtkWidget)

/* `caption` tells whose lap it shows. */
void ldg_timeline_bind(LdgTimeline *self, LdgSession *session, LdgPlayback *playback,
                       LdgCanvas *canvas, GtkInscription *caption);

bool ldg_timeline_has_marks(LdgTimeline *self);

/* Pauses at the next mark for a direction of 1, or at the last for -1, and shows its place. */
void ldg_timeline_skip(LdgTimeline *self, int direction);

/* The same for the events of its animation. */
bool ldg_timeline_has_events(LdgTimeline *self);
void ldg_timeline_skip_to_event(LdgTimeline *self, int direction);

/* For whatever it shows. The first is the colour of text. */
LdgColor ldg_timeline_get_ink(void);
void ldg_append_playhead(double x, int height, GtkSnapshot *snapshot);

#endif
