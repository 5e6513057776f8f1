/* The first frame of an .aseprite file as a picture, which is how LDtk uses one for a tileset. */
#ifndef LDG_ASEPRITE_PICTURE_H
#define LDG_ASEPRITE_PICTURE_H

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdbool.h>

bool ldg_is_aseprite(const void *start, size_t size);

/* False for any other file. */
bool ldg_aseprite_measure(const char *path, int *width, int *height);

/* Its visible layers, each blended as a normal one. An error gives the cause, without the path. */
GdkPixbuf *ldg_aseprite_decode(const char *path, GError **error);

#endif
