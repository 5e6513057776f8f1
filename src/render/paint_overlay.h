/* Shows where the ground is painted: striped in each receiver's colour, within a bright line and a
 * dark one, so that it tells on any art. Any thread may call these. */
#ifndef LDG_PAINT_OVERLAY_H
#define LDG_PAINT_OVERLAY_H

#include "scenery.h"

/* How far from a pixel the meshes matter to it, for each unit of density. */
#define LDG_PAINT_RIM 2

/* Draws over the whole of an ARGB32 image surface, in its pixels. The meshes are the coats of an
 * overlay (excerpt.h). Its lines are `density` pixels wide. */
void ldg_draw_paint(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                    int density, LdgView view);

/* The same for the visible layers of a whole overlay, with the camera at the image's middle. */
void ldg_draw_paint_overlay(cairo_surface_t *image, const LdgLevel *overlay, LdgView view);

#endif
