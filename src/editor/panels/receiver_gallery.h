/* Buttons that add a receiver: one with a thumbnail for each that is ready made, and a blank one.
 * A popover that holds them closes when one is used. */
#ifndef LDG_RECEIVER_GALLERY_H
#define LDG_RECEIVER_GALLERY_H

#include "tool.h"

GtkWidget *ldg_receiver_gallery_new(LdgSession *session);

#endif
