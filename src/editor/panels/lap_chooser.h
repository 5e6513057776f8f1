/* Cards of a few laps for the watched character. The one under the pointer, or with the focus,
 * shows on the canvas, and a click takes it. It hides when the level or the character is another.
 */
#ifndef LDG_LAP_CHOOSER_H
#define LDG_LAP_CHOOSER_H

#include "tool.h"

#define LDG_TYPE_LAP_CHOOSER (ldg_lap_chooser_get_type())
G_DECLARE_FINAL_TYPE(LdgLapChooser, ldg_lap_chooser, LDG, LAP_CHOOSER, GtkBox)

LdgLapChooser *ldg_lap_chooser_new(LdgBench *bench);

/* Shows it, and each further time with other laps. */
void ldg_lap_chooser_offer(LdgLapChooser *self);

/* Whether it has laps to choose from now. */
bool ldg_lap_chooser_is_ready(LdgLapChooser *self);

#endif
