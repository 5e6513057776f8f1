/* The timeline while the Sequence tool is in use: a bar for each step, to choose, stretch and put
 * in another order. */
#ifndef LDG_STEP_BARS_H
#define LDG_STEP_BARS_H

#include "playback.h"
#include "session.h"

#include <gtk/gtk.h>

GtkWidget *ldg_step_bars_new(LdgSession *session, LdgPlayback *playback);

#endif
