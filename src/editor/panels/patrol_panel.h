/* The inspector's section for the watched character's lap: its figures, other laps to choose from,
 * its stops, and the links that are banned or preferred. It hides without one. */
#ifndef LDG_PATROL_PANEL_H
#define LDG_PATROL_PANEL_H

#include "tool.h"

GtkWidget *ldg_patrol_panel_new(LdgBench *bench);

/* Shows the panel with laps to choose from, and each further time with others. */
void ldg_offer_laps(LdgBench *bench);

/* Whether they have been found. */
bool ldg_offers_laps(LdgBench *bench);

/* Gives the keyboard to the row of the chosen stop, or of the first. */
void ldg_focus_stops(LdgBench *bench);

#endif
