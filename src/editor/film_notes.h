/* What only the editor shows of paint and decals: the paint overlay, and a faint outline for each
 * decal that falls on nothing. Any thread may draw them. */
#ifndef LDG_FILM_NOTES_H
#define LDG_FILM_NOTES_H

#include "paint_overlay.h"
#include "sketch.h"

/* How far they reach from what they are about, for each unit of density. */
#define LDG_NOTES_RIM LDG_PAINT_RIM

/* Of the visible ones among `count` layers from `first`, over the whole of an ARGB32 image surface,
 * in its pixels. */
void ldg_draw_film_notes(cairo_surface_t *image, const LdgSketch *sketch, uint32_t first,
                         uint32_t count, int density, LdgView view);

#endif
