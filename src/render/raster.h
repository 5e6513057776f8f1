/* Fills triangles into a small block of pixels.
 *
 * A pixel that an edge crosses is split into samples, and each sample belongs to exactly one of two
 * triangles that share the edge. So outer edges are smooth, and inner ones do not show, even where
 * the triangles are translucent. */
#ifndef LDG_RASTER_H
#define LDG_RASTER_H

#include "ledgework_level.h"
#include "texture.h"

/* The longest side of a block: its samples then stay in the processor's cache. */
#define LDG_RASTER_SIDE 128

typedef struct {
    LdgPixel *pixels;
    int width, height;
    int stride; /* pixels from one row to the next */
} LdgBlock;

typedef struct {
    double x, y; /* in the block's pixels, and any distance outside it */
    double u, v;
    LdgColor color;
} LdgRasterCorner;

/* What a texture shows beyond its edges. */
typedef enum {
    LDG_WRAP_NOT, /* nothing outside the part that the corners span is ever shown */
    LDG_WRAP_BOTH,
    LDG_WRAP_ACROSS, /* it repeats along u, and stays within the corners' v */
} LdgWrap;

/* A part of a texture, which 0 to 1 spans. */
typedef struct {
    double left, top, right, bottom;
} LdgTexturePart;

typedef struct LdgRaster LdgRaster;

/* With LDG_FILTER_NEAREST, edges are as sharp as the textures. */
LdgRaster *ldg_raster_new(LdgFilter filter);
void ldg_raster_free(LdgRaster *raster);

/* The block's pixels are right only after ldg_raster_end(). */
void ldg_raster_begin(LdgRaster *raster, LdgBlock block);
void ldg_raster_end(LdgRaster *raster);

/* For all that is filled from now on. A block begins with LDG_BLEND_NORMAL. */
void ldg_raster_set_blend(LdgRaster *raster, LdgBlend blend);

/* Either winding will do. `texture` is NULL for the colours alone. */
void ldg_raster_fill(LdgRaster *raster, const LdgRasterCorner corners[3], const LdgTexture *texture,
                     LdgWrap wrap);

/* One of many triangles that share a part of a texture. It is filtered with its neighbours' texels,
 * so that no seam shows, but with none from outside that part. */
void ldg_raster_fill_within(LdgRaster *raster, const LdgRasterCorner corners[3],
                            const LdgTexture *texture, LdgTexturePart part);

/* A convex shape whose corners all have one colour. */
void ldg_raster_fill_flat(LdgRaster *raster, const LdgRasterCorner *corners, int count);

/* The triangles 0, 1, 2 and 0, 2, 3. A sprite takes half the time this way. */
void ldg_raster_fill_quad(LdgRaster *raster, const LdgRasterCorner corners[4],
                          const LdgTexture *texture, LdgWrap wrap);

#endif
