/* Meshes drawn to a picture. render/ does it, and formats/ asks for it, and neither sees the other.
 */
#ifndef LDG_SNAPSHOT_H
#define LDG_SNAPSHOT_H

#include "pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    double x, y;       /* px: the place in the world at the picture's top left corner */
    double scale;      /* its pixels for each px of the world */
    int width, height; /* in its pixels, each at least 1 */
} LdgSnapshotFrame;

/* Gives a picture with alpha, not premultiplied. The meshes' pictures are those of `contents`.
 * Fails for a picture past the limit of size. */
typedef GdkPixbuf *(*LdgDrawSnapshot)(const LdgContents *contents, LdgPictures *pictures,
                                      const LdgMesh *meshes, uint32_t count, LdgSnapshotFrame frame,
                                      GError **error);

#endif
