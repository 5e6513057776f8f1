#include "raster.h"

#include "shading.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define SAMPLES 8
#define QUADS (SAMPLES / 4)
#define LINES ((LDG_RASTER_SIDE + 1) * SAMPLES) /* of samples, with a row to spare */

/* Just off the round places where levels put their edges, so that no rounding error decides which
 * side a sample is on. */
#define NUDGE_X 0.000713
#define NUDGE_Y 0.000417

G_STATIC_ASSERT(LDG_RASTER_SIDE <= LDG_MAX_SAMPLE_RUN);

/* Sixteenths of a pixel, from the top down: one sample to each row and each column. */
static const int sample_columns[SAMPLES] = {15, 5, 9, 1, 13, 7, 3, 11};

struct LdgRaster {
    LdgFilter filter;
    LdgBlend blend;
    double line_x[LINES], line_y[LINES]; /* each line's first sample */
    LdgBlock block;
    LdgPixel row[LDG_RASTER_SIDE];
    bool split[LDG_RASTER_SIDE][LDG_RASTER_SIDE]; /* the pixel's colour is in its samples */
    LdgPixels (*samples)[LDG_RASTER_SIDE][QUADS]; /* for each row */
};

/* From its upper end, so that the triangles on both sides of it work out the same bits. */
typedef struct {
    double x, y, slope;
} Edge;

/* A convex shape. */
typedef struct {
    const LdgRasterCorner *corners;
    int count, top;
    int first, end; /* the lines of samples that it spans */
} Outline;

/* The pixels of one row that a shape covers. Each range leaves out its right end. */
typedef struct {
    int32_t left[SAMPLES], right[SAMPLES]; /* for each sample */
    int any_left, any_right, all_left, all_right;
} Cover;

LdgRaster *ldg_raster_new(LdgFilter filter)
{
    LdgRaster *raster = g_new0(LdgRaster, 1);
    raster->filter = filter;
    raster->samples = g_aligned_alloc(LDG_RASTER_SIDE, sizeof *raster->samples, sizeof(LdgPixels));
    bool smooth = filter == LDG_FILTER_SMOOTH;
    for (int line = 0; line < LINES; line++) {
        int row = line / SAMPLES, i = line % SAMPLES;
        raster->line_x[line] = NUDGE_X + (smooth ? sample_columns[i] / 16.0 : 0.5);
        raster->line_y[line] = row + (NUDGE_Y + (smooth ? (i + 0.5) / SAMPLES : 0.5));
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
    raster->blend = LDG_BLEND_NORMAL;
    memset(raster->split, 0, sizeof raster->split);
}

void ldg_raster_set_blend(LdgRaster *raster, LdgBlend blend)
{
    raster->blend = blend;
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

static inline LdgPixels four_of(LdgPixel pixel)
{
    return (LdgPixels){pixel, pixel, pixel, pixel};
}

/* Every other channel of four pixels. */
typedef uint16_t Halves __attribute__((vector_size(16)));

/* From channels that are 255 times too large. */
static inline LdgPixels join_products(Halves even, Halves odd)
{
    even += 128;
    odd += 128;
    /* (n + n / 256) / 256 is n / 255. */
    return (LdgPixels)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

static inline LdgPixels lay_over(LdgPixel top, LdgPixels under)
{
    uint16_t kept = (uint16_t)(255 - (top >> 24));
    return join_products(((Halves)under & 0xff) * kept, ((Halves)under >> 8) * kept) + top;
}

static inline LdgPixels multiply(LdgPixel top, LdgPixels under)
{
    Halves kept = (Halves)four_of(top + (255 - (top >> 24)) * 0x01010101);
    return join_products(((Halves)under & 0xff) * (kept & 0xff),
                         ((Halves)under >> 8) * (kept >> 8));
}

static inline Halves lesser(Halves a, Halves b)
{
    Halves is_less = (Halves)(a < b);
    return (a & is_less) | (b & ~is_less);
}

/* No channel gets past the alpha that it had, so light leaves what is clear as it is. */
static inline LdgPixels add(LdgPixel top, LdgPixels under)
{
    Halves light = (Halves)four_of(top), most = (Halves)(under >> 24 | under >> 24 << 16);
    return (LdgPixels)(lesser(((Halves)under & 0xff) + (light & 0xff), most) |
                       lesser(((Halves)under >> 8) + (light >> 8), most) << 8);
}

static inline LdgPixels mix(LdgBlend blend, LdgPixel top, LdgPixels under)
{
    return blend == LDG_BLEND_NORMAL     ? lay_over(top, under)
           : blend == LDG_BLEND_MULTIPLY ? multiply(top, under)
                                         : add(top, under);
}

/* These three are compiled anew for each blend, so that none asks for it at each pixel. */
#define FOR_EACH_BLEND G_ALWAYS_INLINE static inline

FOR_EACH_BLEND void paint_whole_pixels(LdgRaster *raster, LdgBlend blend, int y, int left,
                                       int right, const LdgPixel *colors)
{
    LdgPixel *pixels = raster->block.pixels + y * raster->block.stride;
    for (int x = left; x < right; x++) {
        LdgPixel color = *colors++;
        if (color >= 0xff000000 && blend == LDG_BLEND_NORMAL) {
            pixels[x] = color;
            raster->split[y][x] = false;
        } else if (color && raster->split[y][x]) {
            for (int i = 0; i < QUADS; i++)
                raster->samples[y][x][i] = mix(blend, color, raster->samples[y][x][i]);
        } else if (color) {
            pixels[x] = mix(blend, color, four_of(pixels[x]))[0];
        }
    }
}

FOR_EACH_BLEND void paint_samples(LdgRaster *raster, LdgBlend blend, const Cover *cover, int y,
                                  int left, int right)
{
    const LdgPixel *pixels = raster->block.pixels + y * raster->block.stride;
    LdgInts lefts[QUADS], rights[QUADS];
    memcpy(lefts, cover->left, sizeof lefts);
    memcpy(rights, cover->right, sizeof rights);
    for (int x = left; x < right; x++) {
        LdgPixel color = raster->row[x - cover->any_left];
        if (!color)
            continue;
        LdgPixels *samples = raster->samples[y][x];
        for (int i = 0; i < QUADS; i++) {
            LdgPixels under = raster->split[y][x] ? samples[i] : four_of(pixels[x]);
            LdgPixels covered = (LdgPixels)((lefts[i] <= x) & (rights[i] > x));
            samples[i] = (mix(blend, color, under) & covered) | (under & ~covered);
        }
        raster->split[y][x] = true;
    }
}

FOR_EACH_BLEND void blend_row(LdgRaster *raster, LdgBlend blend, const Cover *cover, int y)
{
    if (cover->all_left >= cover->all_right) {
        paint_samples(raster, blend, cover, y, cover->any_left, cover->any_right);
        return;
    }
    paint_samples(raster, blend, cover, y, cover->any_left, cover->all_left);
    paint_whole_pixels(raster, blend, y, cover->all_left, cover->all_right,
                       raster->row + cover->all_left - cover->any_left);
    paint_samples(raster, blend, cover, y, cover->all_right, cover->any_right);
}

static void paint_row(LdgRaster *raster, const Cover *cover, int y)
{
    if (raster->blend == LDG_BLEND_NORMAL)
        blend_row(raster, LDG_BLEND_NORMAL, cover, y);
    else if (raster->blend == LDG_BLEND_MULTIPLY)
        blend_row(raster, LDG_BLEND_MULTIPLY, cover, y);
    else
        blend_row(raster, LDG_BLEND_ADD, cover, y);
}

static Edge edge_between(const LdgRasterCorner *upper, const LdgRasterCorner *lower)
{
    return (Edge){upper->x, upper->y, (lower->x - upper->x) / (lower->y - upper->y)};
}

/* Rounds up, into 0 to `limit`. */
static inline int first_from(double place, int limit)
{
    double rest = limit - place;
    rest = rest > 0 ? rest : 0;
    return limit - (int)(rest < limit ? rest : limit);
}

/* The first line of samples that is not above y. */
static int line_from(const LdgRaster *raster, double y)
{
    int row = first_from(y - raster->line_y[SAMPLES - 1], raster->block.height);
    int line = row * SAMPLES;
    for (int i = 0; i < SAMPLES; i++)
        line += raster->line_y[row * SAMPLES + i] < y;
    return MIN(line, raster->block.height * SAMPLES);
}

/* In runs that the compiler makes vectors of, so it may write a few lines past `end`. */
static void trace_edge(const LdgRaster *raster, Edge edge, int first, int end,
                       int16_t *restrict columns)
{
    int width = raster->block.width;
    for (int line = first; line < end; line += SAMPLES) {
        const double *y = raster->line_y + line, *x = raster->line_x + line;
        for (int i = 0; i < SAMPLES; i++)
            columns[line + i] =
                (int16_t)first_from(edge.x + (y[i] - edge.y) * edge.slope - x[i], width);
    }
}

/* Down from the top, by `step` corners at a time. It gives each line the first pixel whose sample
 * lies past that side, and the other lines of those rows 0. */
static void trace_side(const LdgRaster *raster, const Outline *outline, int step, int16_t *columns)
{
    memset(columns + (outline->first - outline->first % SAMPLES), 0, SAMPLES * sizeof *columns);
    for (int at = outline->top, line = outline->first; line < outline->end;) {
        const LdgRasterCorner *upper = &outline->corners[at];
        at += at + step < outline->count ? step : step - outline->count;
        int end = line_from(raster, outline->corners[at].y);
        if (end <= line)
            continue;
        trace_edge(raster, edge_between(upper, &outline->corners[at]), line, end, columns);
        line = end;
    }
    memset(columns + outline->end, 0, SAMPLES * sizeof *columns);
}

/* Between the two sides, which are given from the row's first line. */
static bool cover_row(const int16_t *one, const int16_t *other, Cover *restrict cover)
{
    int16_t any_left = LDG_RASTER_SIDE, any_right = 0, all_left = 0, all_right = LDG_RASTER_SIDE;
    for (int i = 0; i < SAMPLES; i++) {
        int16_t left = MIN(one[i], other[i]), right = MAX(one[i], other[i]);
        int16_t from = (int16_t)(left < right ? left : LDG_RASTER_SIDE);
        int16_t to = (int16_t)(left < right ? right : 0);
        cover->left[i] = left;
        cover->right[i] = right;
        any_left = MIN(any_left, from);
        any_right = MAX(any_right, to);
        all_left = MAX(all_left, left);
        all_right = MIN(all_right, right);
    }
    cover->any_left = any_left;
    cover->any_right = any_right;
    cover->all_left = all_left;
    cover->all_right = all_right;
    return any_left < any_right;
}

/* Fails if it misses the block. */
static bool find_outline(const LdgRaster *raster, const LdgRasterCorner *corners, int count,
                         Outline *outline)
{
    int top = 0, bottom = 0, left_of_block = 0, right_of_block = 0;
    for (int i = 0; i < count; i++) {
        top = corners[i].y < corners[top].y ? i : top;
        bottom = corners[i].y > corners[bottom].y ? i : bottom;
        left_of_block += corners[i].x < 0;
        right_of_block += corners[i].x > raster->block.width;
    }
    if (left_of_block == count || right_of_block == count)
        return false;
    *outline = (Outline){corners, count, top, line_from(raster, corners[top].y),
                         line_from(raster, corners[bottom].y)};
    return outline->first < outline->end;
}

/* It is shaded as its first three corners are. */
static void fill_convex(LdgRaster *raster, const LdgRasterCorner *corners, int count,
                        const LdgTexture *texture, LdgWrap wrap, const LdgTexturePart *part)
{
    Outline outline;
    LdgShading shading;
    if (!find_outline(raster, corners, count, &outline) ||
        !ldg_shading_init(&shading, corners, texture, wrap, part, raster->filter))
        return;
    int16_t sides[2][LINES];
    trace_side(raster, &outline, 1, sides[0]);
    trace_side(raster, &outline, count - 1, sides[1]);
    for (int y = outline.first / SAMPLES; y * SAMPLES < outline.end; y++) {
        Cover cover;
        if (!cover_row(&sides[0][y * SAMPLES], &sides[1][y * SAMPLES], &cover))
            continue;
        ldg_shade_row(&shading, cover.any_left + 0.5 + NUDGE_X, y + 0.5 + NUDGE_Y,
                      cover.any_right - cover.any_left, raster->row);
        paint_row(raster, &cover, y);
    }
}

void ldg_raster_fill_flat(LdgRaster *raster, const LdgRasterCorner *corners, int count)
{
    fill_convex(raster, corners, count, NULL, LDG_WRAP_NOT, NULL);
}

void ldg_raster_fill(LdgRaster *raster, const LdgRasterCorner corners[3], const LdgTexture *texture,
                     LdgWrap wrap)
{
    fill_convex(raster, corners, 3, texture, wrap, NULL);
}

void ldg_raster_fill_within(LdgRaster *raster, const LdgRasterCorner corners[3],
                            const LdgTexture *texture, LdgTexturePart part)
{
    fill_convex(raster, corners, 3, texture, LDG_WRAP_NOT, &part);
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
        fill_convex(raster, corners, 4, texture, wrap, NULL);
    } else {
        ldg_raster_fill(raster, corners, texture, wrap);
        ldg_raster_fill(raster, (LdgRasterCorner[]){corners[0], corners[2], corners[3]}, texture,
                        wrap);
    }
}
