/* A small picture of an asset. It is drawn on a thread when it first shows, and the latest ones are
 * kept in their assets. */
#ifndef LDG_THUMBNAIL_H
#define LDG_THUMBNAIL_H

#include "asset.h"

#include <gtk/gtk.h>

#define LDG_THUMBNAIL_SIDE 56

#define LDG_TYPE_THUMBNAIL (ldg_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(LdgThumbnail, ldg_thumbnail, LDG, THUMBNAIL, GtkWidget)

/* `asset` may be NULL. */
void ldg_thumbnail_set_asset(LdgThumbnail *self, LdgAsset *asset);

#endif
