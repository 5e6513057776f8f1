/* Reads a picture in any format that GdkPixbuf knows, or in Aseprite's. A ready-made one
 * (ready_pictures.h) needs no file. */
#ifndef LDG_PICTURE_FILE_H
#define LDG_PICTURE_FILE_H

#include "ledgework_types.h"
#include "texture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* A larger picture is refused before it is decoded. */
#define LDG_MAX_PICTURE_SIDE 16384
#define LDG_MAX_PICTURE_PIXELS (8192 * 8192)

/* A drawing (SVG) is never enlarged past this side. */
#define LDG_MAX_DRAWING_SIDE 4096

/* The most px of the world that a whole picture is stretched over, along each of its sides. */
typedef struct {
    double width, height;
} LdgPictureSpan;

/* Its pixels as they are. A drawing gets enough for `span`, and at least as many as its texture. An
 * error gives the cause, without the path. */
GdkPixbuf *ldg_picture_file_decode(const char *path, LdgPictureSpan span, GError **error);

/* For `color_key`, see LdgPicture. An error gives the cause, without the path. */
LdgTexture *ldg_picture_file_read(const char *path, LdgColor color_key, GError **error);

/* Its size in its own pixels, from its header alone. A drawing's texture may be a whole number of
 * times as large. */
bool ldg_picture_file_measure(const char *path, int *width, int *height, GError **error);

#endif
