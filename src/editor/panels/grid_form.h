/* Sets the cells and the clips of a plain grid sheet, over its picture. It is hidden for any other
 * art. It emits "picked" (guint clip) for the clip that the user turns to. */
#ifndef LDG_GRID_FORM_H
#define LDG_GRID_FORM_H

#include "art_seat.h"

#define LDG_TYPE_GRID_FORM (ldg_grid_form_get_type())
G_DECLARE_FINAL_TYPE(LdgGridForm, ldg_grid_form, LDG, GRID_FORM, GtkBox)

void ldg_grid_form_show(LdgGridForm *self, LdgArtSeat seat);

/* Puts its two columns of rows one above the other and under the picture, for a sidebar. */
void ldg_grid_form_narrow(LdgGridForm *self);

#endif
