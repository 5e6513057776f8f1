/* Pictures as files that any game can read. Errors give the cause, without the path. */
#ifndef LDG_PARCEL_PICTURES_H
#define LDG_PARCEL_PICTURES_H

#include "picture_file.h"

typedef struct {
    GBytes *bytes; /* the caller's */
    const char *ending;
    int width, height;
} LdgGamePicture;

/* A PNG or a JPEG stays as it is, unless it has pixels of the colour key. Any other becomes a PNG.
 * Only a file that decodes whole is taken. */
bool ldg_game_picture_read(const char *path, LdgColor color_key, LdgPictureSpan span,
                           LdgGamePicture *picture, GError **error);

bool ldg_game_picture_encode(const GdkPixbuf *pixbuf, LdgGamePicture *picture, GError **error);

/* Gives the clear pixels of a picture with alpha their neighbours' colour. Most engines filter
 * colours apart from alpha, so black there would show as a rim. */
void ldg_bleed_colors(GdkPixbuf *pixbuf);

#endif
