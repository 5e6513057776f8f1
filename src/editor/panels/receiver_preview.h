/* A figure that walks and lands on one receiver, as a game would show it. */
#ifndef LDG_RECEIVER_PREVIEW_H
#define LDG_RECEIVER_PREVIEW_H

#include "document.h"
#include "pictures.h"

#include <gtk/gtk.h>

#define LDG_TYPE_RECEIVER_PREVIEW (ldg_receiver_preview_get_type())
G_DECLARE_FINAL_TYPE(LdgReceiverPreview, ldg_receiver_preview, LDG, RECEIVER_PREVIEW,
                     GtkDrawingArea)

/* It keeps nothing of the receiver. */
void ldg_receiver_preview_show(LdgReceiverPreview *self, const LdgReceiver *receiver,
                               LdgPictures *pictures, LdgFilter filter);

/* It starts still, at a moment that has prints. */
void ldg_receiver_preview_set_playing(LdgReceiverPreview *self, bool plays);

#endif
