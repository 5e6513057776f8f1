/* The rows that tell where a kind's or a model's animation comes from, and how it is placed. They
 * make their own steps to undo. */
#ifndef LDG_ART_SOURCE_H
#define LDG_ART_SOURCE_H

#include "art_seat.h"

#define LDG_TYPE_ART_SOURCE (ldg_art_source_get_type())
G_DECLARE_FINAL_TYPE(LdgArtSource, ldg_art_source, LDG, ART_SOURCE, GtkBox)

void ldg_art_source_show(LdgArtSource *self, LdgArtSeat seat);

#endif
