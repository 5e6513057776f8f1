/* The computer's gamepads, through libmanette. A build without that has none. */
#ifndef LDG_GAMEPADS_H
#define LDG_GAMEPADS_H

#include "playtest.h"

#include <gtk/gtk.h>

/* Has all that are plugged in, now or later, work a playtest for as long as `view` lives, while
 * that shows in the active window. The playtest has to outlive it. */
void ldg_listen_to_gamepads(GtkWidget *view, LdgPlaytest *playtest);

#endif
