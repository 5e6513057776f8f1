/* Meshes on a picture of their own, for the writers of exports. */
#ifndef LDG_DRAW_SNAPSHOT_H
#define LDG_DRAW_SNAPSHOT_H

#include "snapshot.h"

/* An LdgDrawSnapshot. */
GdkPixbuf *ldg_draw_snapshot(const LdgContents *contents, LdgPictures *pictures,
                             const LdgMesh *meshes, uint32_t count, LdgSnapshotFrame frame,
                             GError **error);

#endif
