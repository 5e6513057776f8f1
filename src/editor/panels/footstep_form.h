/* The frames of one of a kind's clips, on which the designer marks where each foot comes down. */
#ifndef LDG_FOOTSTEP_FORM_H
#define LDG_FOOTSTEP_FORM_H

#include "art_seat.h"

#define LDG_TYPE_FOOTSTEP_FORM (ldg_footstep_form_get_type())
G_DECLARE_FINAL_TYPE(LdgFootstepForm, ldg_footstep_form, LDG, FOOTSTEP_FORM, GtkBox)

/* `clip` is one of the seat's art, or LDG_NO_INDEX. It hides while there is nothing to mark. */
void ldg_footstep_form_show(LdgFootstepForm *self, LdgArtSeat seat, uint32_t clip);

#endif
