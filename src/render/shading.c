#include "shading.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define WHITE 0xffffffff
#define MOST_TEXELS_PER_PIXEL 1.6 /* beyond this, bilinear filtering starts to sparkle */

typedef float Floats __attribute__((vector_size(16)));

/* How much of the second and of the third corner there is at each place. */
typedef struct {
    LdgGradient second, third;
} Weights;

static bool weigh(const LdgRasterCorner corners[3], Weights *weights)
{
    double x = corners[0].x, y = corners[0].y;
    double ax = corners[1].x - x, ay = corners[1].y - y;
    double bx = corners[2].x - x, by = corners[2].y - y;
    double area = ax * by - ay * bx;
    if (!isfinite(area) || fabs(area) < 1e-9)
        return false;
    double k = 1 / area;
    weights->second = (LdgGradient){(y * bx - x * by) * k, by * k, -bx * k};
    weights->third = (LdgGradient){(x * ay - y * ax) * k, -ay * k, ax * k};
    return true;
}

static LdgGradient gradient_through(const Weights *weights, double a, double b, double c)
{
    LdgGradient second = weights->second, third = weights->third;
    return (LdgGradient){a + (b - a) * second.at_origin + (c - a) * third.at_origin,
                         (b - a) * second.per_x + (c - a) * third.per_x,
                         (b - a) * second.per_y + (c - a) * third.per_y};
}

static double value_at(LdgGradient gradient, double x, double y)
{
    return gradient.at_origin + gradient.per_x * x + gradient.per_y * y;
}

static double channel_of(LdgColor color, int channel)
{
    return (color >> (24 - 8 * channel) & 0xff) * (1.0 / 255);
}

static const LdgTexture *choose_half(const LdgTexture *texture, LdgGradient u, LdgGradient v)
{
    /* Squares of the texels that a pixel spans. */
    double across = (u.per_x * u.per_x + u.per_y * u.per_y) * texture->width * texture->width;
    double down = (v.per_x * v.per_x + v.per_y * v.per_y) * texture->height * texture->height;
    /* A stretched picture may sparkle a little one way rather than blur the other. */
    double span = MAX(MIN(across, down), MAX(across, down) / 2);
    while (span > MOST_TEXELS_PER_PIXEL * MOST_TEXELS_PER_PIXEL && texture->half) {
        texture = texture->half;
        span /= 4;
    }
    return texture;
}

/* The texels whose middles lie between two places, and at least one. */
static void find_span(double from, double to, int size, int *first, int *last)
{
    const double slack = 0.01; /* of a texel, for the rounding of a vertex */
    double least = from * size + 0.5 - slack, most = to * size - 0.5 + slack;
    *first = (int)CLAMP(least, 0, size - 1);
    *last = (int)CLAMP(most, *first, size - 1);
}

static LdgTexturePart part_under(const LdgRasterCorner c[3])
{
    return (LdgTexturePart){MIN(c[0].u, MIN(c[1].u, c[2].u)), MIN(c[0].v, MIN(c[1].v, c[2].v)),
                            MAX(c[0].u, MAX(c[1].u, c[2].u)), MAX(c[0].v, MAX(c[1].v, c[2].v))};
}

/* So that neither a half size nor a pixel on an edge shows the next frame of a sheet. */
static LdgTexels find_texels(const LdgTexture *texture, LdgTexturePart part)
{
    LdgTexels texels;
    find_span(part.left, part.right, texture->width, &texels.left, &texels.right);
    find_span(part.top, part.bottom, texture->height, &texels.top, &texels.bottom);
    return texels;
}

static void grade_colors(LdgShading *shading, const Weights *weights,
                         const LdgRasterCorner corners[3])
{
    for (int i = 0; i < 4; i++) {
        double a = channel_of(corners[0].color, i), b = channel_of(corners[1].color, i),
               c = channel_of(corners[2].color, i);
        shading->channels[i] = gradient_through(weights, a, b, c);
        shading->least[i] = (float)fmin(a, fmin(b, c));
        shading->most[i] = (float)fmax(a, fmax(b, c));
    }
}

static inline Floats four_of(float value)
{
    return (Floats){value, value, value, value};
}

static inline Floats choose(LdgInts condition, Floats yes, Floats no)
{
    return (Floats)((condition & (LdgInts)yes) | (~condition & (LdgInts)no));
}

static inline LdgPixels scale_channel(LdgPixels pixels, int shift, Floats factor)
{
    Floats value = __builtin_convertvector((LdgInts)(pixels >> shift & 0xff), Floats);
    return (LdgPixels) __builtin_convertvector(value * factor + 0.5F, LdgInts) << shift;
}

static inline void multiply_four(LdgPixel *four, const Floats rgba[4])
{
    LdgPixels pixels;
    memcpy(&pixels, four, sizeof pixels);
    pixels = scale_channel(pixels, 24, rgba[3]) | scale_channel(pixels, 16, rgba[0] * rgba[3]) |
             scale_channel(pixels, 8, rgba[1] * rgba[3]) |
             scale_channel(pixels, 0, rgba[2] * rgba[3]);
    memcpy(four, &pixels, sizeof pixels);
}

static void multiply_evenly(LdgColor color, int count, LdgPixel *row)
{
    Floats rgba[4];
    for (int i = 0; i < 4; i++)
        rgba[i] = four_of((float)channel_of(color, i));
    for (int at = 0; at < count; at += 4)
        multiply_four(row + at, rgba);
}

static void multiply_graded(const LdgShading *shading, double x, double y, int count, LdgPixel *row)
{
    float first[4], step[4];
    for (int i = 0; i < 4; i++) {
        first[i] = (float)value_at(shading->channels[i], x, y);
        step[i] = (float)shading->channels[i].per_x;
    }
    for (int at = 0; at < count; at += 4) {
        Floats rgba[4], steps = (Floats){0, 1, 2, 3} + (float)at;
        for (int i = 0; i < 4; i++) {
            Floats least = four_of(shading->least[i]), most = four_of(shading->most[i]);
            Floats value = first[i] + steps * step[i];
            rgba[i] = choose(value > least, choose(value < most, value, most), least);
        }
        multiply_four(row + at, rgba);
    }
}

bool ldg_shading_init(LdgShading *shading, const LdgRasterCorner corners[3],
                      const LdgTexture *texture, LdgWrap wrap, const LdgTexturePart *part,
                      LdgFilter filter)
{
    shading->color = corners[0].color;
    shading->even = corners[1].color == shading->color && corners[2].color == shading->color;
    shading->is_flat = shading->even && !texture;
    if (shading->is_flat) {
        memset(shading->flat, 0xff, sizeof shading->flat);
        multiply_evenly(shading->color, 4, shading->flat);
        return true;
    }
    Weights weights;
    if (!weigh(corners, &weights))
        return false;
    shading->u = gradient_through(&weights, corners[0].u, corners[1].u, corners[2].u);
    shading->v = gradient_through(&weights, corners[0].v, corners[1].v, corners[2].v);
    shading->texture = texture && filter == LDG_FILTER_SMOOTH
                           ? choose_half(texture, shading->u, shading->v)
                           : texture;
    shading->wrap = wrap;
    if (texture && wrap != LDG_WRAP_BOTH)
        shading->within = find_texels(shading->texture, part ? *part : part_under(corners));
    shading->filter = filter;
    if (!shading->even)
        grade_colors(shading, &weights, corners);
    return true;
}

void ldg_shade_row(const LdgShading *shading, double x, double y, int count, LdgPixel *out)
{
    if (shading->is_flat) {
        for (int at = 0; at < count; at += 4)
            memcpy(out + at, shading->flat, sizeof shading->flat);
        return;
    }
    LdgSampleRun run = {value_at(shading->u, x, y),
                        value_at(shading->v, x, y),
                        shading->u.per_x,
                        shading->v.per_x,
                        shading->wrap != LDG_WRAP_NOT,
                        shading->wrap == LDG_WRAP_BOTH ? NULL : &shading->within};
    if (!shading->texture)
        memset(out, 0xff, (size_t)count * sizeof *out);
    else if (shading->filter == LDG_FILTER_SMOOTH)
        ldg_texture_sample_smooth(shading->texture, run, count, out);
    else
        ldg_texture_sample_nearest(shading->texture, run, count, out);

    if (!shading->even)
        multiply_graded(shading, x, y, count, out);
    else if (shading->color != WHITE)
        multiply_evenly(shading->color, count, out);
}
