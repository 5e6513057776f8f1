/* The strip under the canvas: one lap of the watched character with its marks and events, or the
 * clip that it loops, or else the longest lap; and the playhead. */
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

#endif
