#include "raster.h"

#include "shading.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define SAMPLES 8
#define QUADS (SAMPLES / 4)

/* Just off the round places where levels put their edges, so that no rounding error decides which
 * side a sample is on. */
#define NUDGE_X 0.000713
#define NUDGE_Y 0.000417

G_STATIC_ASSERT(LDG_RASTER_SIDE <= LDG_MAX_SAMPLE_RUN);

/* Sixteenths of a pixel, from the top down: one sample to each row and each column. */
static const int sample_columns[SAMPLES] = {15, 5, 9, 1, 13, 7, 3, 11};

struct LdgRaster {
    LdgFilter filter;
    double sample_x[SAMPLES], sample_y[SAMPLES];
    LdgBlock block;
    LdgPixel row[LDG_RASTER_SIDE];
    bool split[LDG_RASTER_SIDE][LDG_RASTER_SIDE]; /* the pixel's colour is in its samples */
    LdgPixels (*samples)[LDG_RASTER_SIDE][QUADS]; /* for each row */
};

/* From its upper end, so that the triangles on both sides of it work out the same bits. */
typedef struct {
    double x, y, slope;
} Edge;

/* A convex shape, as its two ways down from the top. Each has an upper edge and a lower one. */
typedef struct {
    Edge sides[2][2];
    double top, bottom;
} Outline;

/* The pixels of one row that a shape covers. Each range leaves out its right end. */
typedef struct {
    LdgInts left[QUADS], right[QUADS]; /* for each sample */
    int any_left, any_right, all_left, all_right;
} Cover;

LdgRaster *ldg_raster_new(LdgFilter filter)
{
    LdgRaster *raster = g_new0(LdgRaster, 1);
    raster->filter = filter;
    raster->samples = g_aligned_alloc(LDG_RASTER_SIDE, sizeof *raster->samples, sizeof(LdgPixels));
    bool smooth = filter == LDG_FILTER_SMOOTH;
    for (int i = 0; i < SAMPLES; i++) {
        raster->sample_x[i] = NUDGE_X + (smooth ? sample_columns[i] / 16.0 : 0.5);
        raster->sample_y[i] = NUDGE_Y + (smooth ? (i + 0.5) / SAMPLES : 0.5);
    }
    return raster;
}

void ldg_raster_free(LdgRaster *raster)
{
    g_aligned_free(raster->samples);
    g_free(raster);
}

void ldg_raster_begin(LdgRaster *raster, LdgBlock block)
{
    raster->block = block;
    memset(raster->split, 0, sizeof raster->split);
}

static LdgPixel average(const LdgPixels samples[QUADS])
{
    LdgPixels even = {0}, odd = {0};
    for (int i = 0; i < QUADS; i++) {
        even += samples[i] & 0x00ff00ff;
        odd += samples[i] >> 8 & 0x00ff00ff;
    }
    const uint32_t half = 0x00010001 * SAMPLES / 2;
    return ((even[0] + even[1] + even[2] + even[3] + half) / SAMPLES & 0x00ff00ff) |
           ((odd[0] + odd[1] + odd[2] + odd[3] + half) / SAMPLES & 0x00ff00ff) << 8;
}

void ldg_raster_end(LdgRaster *raster)
{
    LdgBlock block = raster->block;
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++)
            if (raster->split[y][x])
                block.pixels[y * block.stride + x] = average(raster->samples[y][x]);
}

static inline LdgPixels lay_over(LdgPixel top, LdgPixels under)
{
    typedef uint16_t Halves __attribute__((vector_size(16)));
    uint16_t kept = (uint16_t)(255 - (top >> 24));
    Halves even = ((Halves)under & 0xff) * kept + 128, odd = ((Halves)under >> 8) * kept + 128;
    /* (n + n / 256) / 256 is n / 255. */
    return (LdgPixels)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00)) + top;
}

static inline LdgPixels four_of(LdgPixel pixel)
{
    return (LdgPixels){pixel, pixel, pixel, pixel};
}

static void paint_whole_pixels(LdgRaster *raster, int y, int left, int right,
                               const LdgPixel *colors)
{
    LdgPixel *pixels = raster->block.pixels + y * raster->block.stride;
    for (int x = left; x < right; x++) {
        LdgPixel color = *colors++;
        if (color >= 0xff000000) {
            pixels[x] = color;
            raster->split[y][x] = false;
        } else if (color && raster->split[y][x]) {
            for (int i = 0; i < QUADS; i++)
                raster->samples[y][x][i] = lay_over(color, raster->samples[y][x][i]);
        } else if (color) {
            pixels[x] = lay_over(color, four_of(pixels[x]))[0];
        }
    }
}

static void paint_samples(LdgRaster *raster, const Cover *cover, int y, int left, int right)
{
    const LdgPixel *pixels = raster->block.pixels + y * raster->block.stride;
    for (int x = left; x < right; x++) {
        LdgPixel color = raster->row[x - cover->any_left];
        if (!color)
            continue;
        LdgPixels *samples = raster->samples[y][x];
        for (int i = 0; i < QUADS; i++) {
            LdgPixels under = raster->split[y][x] ? samples[i] : four_of(pixels[x]);
            LdgPixels covered = (LdgPixels)((cover->left[i] <= x) & (cover->right[i] > x));
            samples[i] = (lay_over(color, under) & covered) | (under & ~covered);
        }
        raster->split[y][x] = true;
    }
}

static void paint_row(LdgRaster *raster, const Cover *cover, int y)
{
    if (cover->all_left >= cover->all_right) {
        paint_samples(raster, cover, y, cover->any_left, cover->any_right);
        return;
    }
    paint_samples(raster, cover, y, cover->any_left, cover->all_left);
    paint_whole_pixels(raster, y, cover->all_left, cover->all_right,
                       raster->row + cover->all_left - cover->any_left);
    paint_samples(raster, cover, y, cover->all_right, cover->any_right);
}

static Edge edge_between(const LdgRasterCorner *upper, const LdgRasterCorner *lower)
{
    double height = lower->y - upper->y;
    return (Edge){upper->x, upper->y, height > 0 ? (lower->x - upper->x) / height : 0};
}

static Outline outline_between(const LdgRasterCorner *top, const LdgRasterCorner *one_side,
                               const LdgRasterCorner *other_side, const LdgRasterCorner *bottom)
{
    return (Outline){{{edge_between(top, one_side), edge_between(one_side, bottom)},
                      {edge_between(top, other_side), edge_between(other_side, bottom)}},
                     top->y,
                     bottom->y};
}

/* Rounds up, into 0 to `limit`. */
static inline int first_from(double place, int limit)
{
    double rest = limit - place;
    rest = rest > 0 ? rest : 0;
    return limit - (int)(rest < limit ? rest : limit);
}

static inline double side_x(const Edge side[2], double y)
{
    const Edge *edge = &side[y >= side[1].y];
    return edge->x + (y - edge->y) * edge->slope;
}

static bool cover_row(const LdgRaster *raster, const Outline *outline, int row, Cover *cover)
{
    int width = raster->block.width;
    *cover = (Cover){.any_left = width, .all_right = width};
    for (int i = 0; i < SAMPLES; i++) {
        double y = row + raster->sample_y[i];
        if (y < outline->top || y >= outline->bottom) {
            cover->all_right = 0;
            continue;
        }
        int a = first_from(side_x(outline->sides[0], y) - raster->sample_x[i], width);
        int b = first_from(side_x(outline->sides[1], y) - raster->sample_x[i], width);
        int left = MIN(a, b), right = MAX(a, b);
        cover->left[i / 4][i % 4] = left;
        cover->right[i / 4][i % 4] = right;
        cover->any_left = MIN(cover->any_left, left < right ? left : width);
        cover->any_right = MAX(cover->any_right, left < right ? right : 0);
        cover->all_left = MAX(cover->all_left, left);
        cover->all_right = MIN(cover->all_right, right);
    }
    return cover->any_left < cover->any_right;
}

/* `corners` are any three of the outline's. */
static void fill_outline(LdgRaster *raster, const Outline *outline,
                         const LdgRasterCorner corners[3], const LdgTexture *texture, LdgWrap wrap,
                         const LdgTexturePart *part)
{
    int first = first_from(outline->top - raster->sample_y[SAMPLES - 1], raster->block.height);
    int end = first_from(outline->bottom - raster->sample_y[0], raster->block.height);
    LdgShading shading;
    if (first >= end || !ldg_shading_init(&shading, corners, texture, wrap, part, raster->filter))
        return;
    for (int y = first; y < end; y++) {
        Cover cover;
        if (!cover_row(raster, outline, y, &cover))
            continue;
        ldg_shade_row(&shading, cover.any_left + 0.5 + NUDGE_X, y + 0.5 + NUDGE_Y,
                      cover.any_right - cover.any_left, raster->row);
        paint_row(raster, &cover, y);
    }
}

static void fill_triangle(LdgRaster *raster, const LdgRasterCorner corners[3],
                          const LdgTexture *texture, LdgWrap wrap, const LdgTexturePart *part)
{
    int top = 0, bottom = 2, left_of_block = 0, right_of_block = 0;
    for (int i = 0; i < 3; i++) {
        top = corners[i].y < corners[top].y ? i : top;
        bottom = corners[i].y > corners[bottom].y ? i : bottom;
        left_of_block += corners[i].x < 0;
        right_of_block += corners[i].x > raster->block.width;
    }
    if (left_of_block == 3 || right_of_block == 3)
        return;
    Outline outline = outline_between(&corners[top], &corners[3 - top - bottom], &corners[bottom],
                                      &corners[bottom]);
    fill_outline(raster, &outline, corners, texture, wrap, part);
}

void ldg_raster_fill(LdgRaster *raster, const LdgRasterCorner corners[3], const LdgTexture *texture,
                     LdgWrap wrap)
{
    fill_triangle(raster, corners, texture, wrap, NULL);
}

void ldg_raster_fill_within(LdgRaster *raster, const LdgRasterCorner corners[3],
                            const LdgTexture *texture, LdgTexturePart part)
{
    fill_triangle(raster, corners, texture, LDG_WRAP_NOT, &part);
}

/* Whether the first three corners' texture and colour carry on to the fourth. */
static bool is_even_parallelogram(const LdgRasterCorner c[4])
{
    const double unseen = 1.0 / 256; /* px */
    return c[0].color == c[1].color && c[0].color == c[2].color && c[0].color == c[3].color &&
           c[0].u + c[2].u == c[1].u + c[3].u && c[0].v + c[2].v == c[1].v + c[3].v &&
           fabs(c[0].x + c[2].x - c[1].x - c[3].x) < unseen &&
           fabs(c[0].y + c[2].y - c[1].y - c[3].y) < unseen;
}

void ldg_raster_fill_quad(LdgRaster *raster, const LdgRasterCorner corners[4],
                          const LdgTexture *texture, LdgWrap wrap)
{
    int top = 0;
    for (int i = 1; i < 4; i++)
        top = corners[i].y < corners[top].y ? i : top;
    const LdgRasterCorner *after = &corners[(top + 1) % 4], *opposite = &corners[(top + 2) % 4],
                          *before = &corners[(top + 3) % 4];
    if (is_even_parallelogram(corners) && opposite->y >= after->y && opposite->y >= before->y) {
        Outline outline = outline_between(&corners[top], after, before, opposite);
        fill_outline(raster, &outline, corners, texture, wrap, NULL);
    } else {
        ldg_raster_fill(raster, corners, texture, wrap);
        ldg_raster_fill(raster, (LdgRasterCorner[]){corners[0], corners[2], corners[3]}, texture,
                        wrap);
    }
}
