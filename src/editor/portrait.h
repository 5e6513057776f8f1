/* Pictures of single things, for thumbnails, previews and the stamp's ghost. Any thread may call
 * these. */
#ifndef LDG_PORTRAIT_H
#define LDG_PORTRAIT_H

#include "pen.h"
#include "pictures.h"
#include "specimen.h"

#include <cairo.h>

/* Stretches a frame of a sheet over 0, 0 to `width`, `height`. Its pixels stay sharp if enlarged.
 */
void ldg_paint_frame(cairo_t *cr, const LdgSheet *sheet, LdgPatch frame, double width,
                     double height);

/* The same for a model's picture, or else its colour. The second keeps its proportions. */
void ldg_paint_model(cairo_t *cr, const LdgModel *model, LdgPictures *pictures, double width,
                     double height);
void ldg_fit_model(cairo_t *cr, const LdgModel *model, LdgPictures *pictures, LdgArea area);

/* Each gives an image that it fills, with `side` pixels on its longer side. */
cairo_surface_t *ldg_portray_frame(const LdgSheet *sheet, LdgPatch frame, int side);
cairo_surface_t *ldg_portray_specimen(const LdgDocument *specimen, LdgPictures *pictures, int side);

#endif
