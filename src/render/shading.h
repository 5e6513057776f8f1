/* The colour of a triangle at each pixel: its texture times its corners' colours. */
#ifndef LDG_SHADING_H
#define LDG_SHADING_H

#include "raster.h"

/* Four values that are worked on at once. */
typedef uint32_t LdgPixels __attribute__((vector_size(16)));
typedef int32_t LdgInts __attribute__((vector_size(16)));

/* A value that varies evenly over the block. */
typedef struct {
    double at_origin, per_x, per_y;
} LdgGradient;

typedef struct {
    bool is_flat; /* one colour and no texture, as most of a figure is: only `flat` counts */
    LdgPixel flat[4];
    const LdgTexture *texture; /* at the size that suits the triangle's */
    LdgWrap wrap;
    LdgTexels within;
    LdgFilter filter;
    LdgGradient u, v;
    bool even;               /* all corners have `color`, and the three below are not set */
    LdgColor color;          /* of the first corner */
    LdgGradient channels[4]; /* red, green, blue and alpha, from 0 to 1 */
    float least[4], most[4]; /* a pixel's middle may lie outside the triangle, its colour not */
} LdgShading;

/* Fails for a triangle without area, unless it is flat. Unless it wraps, it keeps to `part`, or for
 * NULL to its own.
 */
bool ldg_shading_init(LdgShading *shading, const LdgRasterCorner corners[3],
                      const LdgTexture *texture, LdgWrap wrap, const LdgTexturePart *part,
                      LdgFilter filter);

/* `count` pixels to the right from the place x, y. `out` has room for a multiple of four. */
void ldg_shade_row(const LdgShading *shading, double x, double y, int count, LdgPixel *out);

#endif
