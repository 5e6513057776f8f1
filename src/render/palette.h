/* One set of colours for many images, so that what stands still never flickers. Nothing is
 * dithered. The images are ARGB32 surfaces, and their alpha is ignored. */
#ifndef LDG_PALETTE_H
#define LDG_PALETTE_H

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

#define LDG_PALETTE_SIZE 255 /* a GIF needs one more, for what has not changed */

typedef struct LdgPalette LdgPalette;

LdgPalette *ldg_palette_new(void);
void ldg_palette_free(LdgPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPalette, ldg_palette_free)

/* Show it at least one image, and then have it choose, once. */
void ldg_palette_study(LdgPalette *palette, cairo_surface_t *image);
void ldg_palette_choose(LdgPalette *palette);

/* The red, green and blue of each colour. */
const uint8_t *ldg_palette_get_colors(const LdgPalette *palette, int *count);

/* Gives each of any pixels the number of the nearest colour. */
void ldg_palette_apply(LdgPalette *palette, const uint32_t *pixels, size_t count, uint8_t *numbers);

#endif
