/* Encodes a looping GIF in memory. A frame holds only what has changed, and one that changes
 * nothing lengthens the one before it. */
#ifndef LDG_GIF_H
#define LDG_GIF_H

#include "palette.h"

#include <stdbool.h>

#define LDG_GIF_MAX_BYTES 200000000

typedef struct LdgGif LdgGif;

/* The palette has chosen its colours, and has to outlive the result. */
LdgGif *ldg_gif_new(int width, int height, LdgPalette *palette);
void ldg_gif_free(LdgGif *gif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgGif, ldg_gif_free)

/* The image has the GIF's size. Browsers slow down a frame of less than 2 hundredths of a second,
 * and all frames together may have 65535. */
bool ldg_gif_add(LdgGif *gif, cairo_surface_t *image, int hundredths, GError **error);

/* After at least one frame. */
GBytes *ldg_gif_finish(LdgGif *gif, GError **error);

#endif
