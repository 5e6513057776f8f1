#include "texture.h"

#include <glib.h>
#include <math.h>

#define FRACTION_BITS 24
#define ONE_TEXEL ((int64_t)1 << FRACTION_BITS)
#define FURTHEST_TEXEL 1e9 /* a whole run of steps this long still fits 64 bits */

/* A walk along one side of a texture, in fractions of a texel. */
typedef struct {
    int64_t at, step;
    int size; /* texels */
    bool repeats;
    int64_t least, most;
} Walk;

static inline int64_t to_fractions(double texels)
{
    return (int64_t)(CLAMP(texels, -FURTHEST_TEXEL, FURTHEST_TEXEL) * (double)ONE_TEXEL);
}

static inline int64_t wrap(double place, int size)
{
    int64_t fractions = to_fractions((place - floor(place)) * size);
    return fractions < size * ONE_TEXEL ? fractions : 0;
}

/* `shift` is in texels. Unless it repeats, it stays from texel `first` to `last`. */
static inline Walk begin_walk(double place, double step, double shift, int size, bool repeats,
                              int first, int last)
{
    if (repeats)
        return (Walk){wrap(place + shift / size, size), wrap(step, size), size, true, 0, 0};
    return (Walk){to_fractions(place * size + shift),
                  to_fractions(step * size),
                  size,
                  false,
                  first * ONE_TEXEL,
                  last * ONE_TEXEL};
}

static inline void begin_walks(const LdgTexture *texture, LdgSampleRun run, double shift, Walk *x,
                               Walk *y)
{
    LdgTexels part =
        run.within ? *run.within : (LdgTexels){0, 0, texture->width - 1, texture->height - 1};
    *x = begin_walk(run.u, run.step_u, shift, texture->width, run.repeats, part.left, part.right);
    *y = begin_walk(run.v, run.step_v, shift, texture->height, run.repeats && !run.within, part.top,
                    part.bottom);
}

/* Two neighbouring texels, and the share of the second in 256ths. */
typedef struct {
    int first, second;
    uint32_t share;
} Between;

static inline Between take_step(Walk *walk)
{
    int last = walk->size - 1;
    int64_t at = walk->repeats ? walk->at : CLAMP(walk->at, walk->least, walk->most);
    walk->at += walk->step;
    if (walk->repeats && walk->at >= walk->size * ONE_TEXEL)
        walk->at -= walk->size * ONE_TEXEL;
    int first = (int)(at >> FRACTION_BITS);
    /* Where the texture does not repeat, the share of what follows its last texel is 0. */
    return (Between){first, first < last ? first + 1 : 0, (at >> (FRACTION_BITS - 8)) & 0xff};
}

/* With a spare byte above each channel, one multiplication serves all four. */
#define CHANNELS UINT64_C(0x00ff00ff00ff00ff)

static inline uint64_t spread(LdgPixel pixel)
{
    return (pixel | (uint64_t)pixel << 24) & CHANNELS;
}

static inline uint64_t mix(uint64_t a, uint64_t b, uint32_t share)
{
    return (a * (256 - share) + b * share + UINT64_C(0x0080008000800080)) >> 8 & CHANNELS;
}

static inline LdgPixel blend_four(const LdgTexture *texture, Between x, Between y)
{
    const LdgPixel *upper = texture->pixels + y.first * texture->width;
    const LdgPixel *lower = texture->pixels + y.second * texture->width;
    LdgPixel a = upper[x.first], b = upper[x.second], c = lower[x.first], d = lower[x.second];
    if (((a ^ b) | (a ^ c) | (a ^ d)) == 0)
        return a;
    uint64_t mixed =
        mix(mix(spread(a), spread(b), x.share), mix(spread(c), spread(d), x.share), y.share);
    return (LdgPixel)(mixed | mixed >> 24);
}

void ldg_texture_sample_nearest(const LdgTexture *texture, LdgSampleRun run, int count,
                                LdgPixel *out)
{
    Walk x, y;
    begin_walks(texture, run, 0, &x, &y);
    for (int i = 0; i < count; i++)
        out[i] = texture->pixels[take_step(&y).first * texture->width + take_step(&x).first];
}

void ldg_texture_sample_smooth(const LdgTexture *texture, LdgSampleRun run, int count,
                               LdgPixel *out)
{
    /* From the texels' middles, and so that the share is rounded to the nearest. */
    const double shift = -0.5 + 1.0 / 512;
    Walk x, y;
    begin_walks(texture, run, shift, &x, &y);
    for (int i = 0; i < count; i++)
        out[i] = blend_four(texture, take_step(&x), take_step(&y));
}

LdgTexture *ldg_texture_new(int width, int height)
{
    LdgTexture *texture =
        g_try_malloc(sizeof *texture + (size_t)width * (size_t)height * sizeof(LdgPixel));
    if (texture)
        *texture = (LdgTexture){.width = width, .height = height};
    return texture;
}

static void shrink(const LdgTexture *texture, LdgTexture *half)
{
    for (int y = 0; y < half->height; y++) {
        for (int x = 0; x < half->width; x += LDG_MAX_SAMPLE_RUN) {
            LdgSampleRun run = {.u = (x + 0.5) / half->width,
                                .v = (y + 0.5) / half->height,
                                .step_u = 1.0 / half->width};
            ldg_texture_sample_smooth(texture, run, MIN(half->width - x, LDG_MAX_SAMPLE_RUN),
                                      half->pixels + y * half->width + x);
        }
    }
}

bool ldg_texture_add_halves(LdgTexture *texture)
{
    for (; texture->width > 1 || texture->height > 1; texture = texture->half) {
        texture->half = ldg_texture_new((texture->width + 1) / 2, (texture->height + 1) / 2);
        if (!texture->half)
            return false;
        shrink(texture, texture->half);
    }
    return true;
}

void ldg_texture_free(LdgTexture *texture)
{
    while (texture) {
        LdgTexture *half = texture->half;
        g_free(texture);
        texture = half;
    }
}
