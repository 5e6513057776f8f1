/* Tells what is wrong with an animation and what shows in its place, and what was left out of it.
 * It is hidden while there is nothing to tell. */
#ifndef LDG_ART_FAULTS_H
#define LDG_ART_FAULTS_H

#include "art_seat.h"

#define LDG_TYPE_ART_FAULTS (ldg_art_faults_get_type())
G_DECLARE_FINAL_TYPE(LdgArtFaults, ldg_art_faults, LDG, ART_FAULTS, GtkBox)

void ldg_art_faults_show(LdgArtFaults *self, LdgArtSeat seat);

#endif
