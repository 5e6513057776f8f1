/* Integer arithmetic and geometry. Nothing here depends on the machine's floating point. */
#ifndef LDG_FIXED_H
#define LDG_FIXED_H

#include "ledgework_types.h"

#define LDG_SINE_ONE (1 << 30)
#define LDG_EMPTY_BOX ((LdgBox){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})
#define LDG_WHOLE_WORLD                                                                            \
    ((LdgBox){-LDG_WORLD_EXTENT, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT, LDG_WORLD_EXTENT})
#define LDG_IDENTITY ((LdgTransform){{0, 0}, LDG_SCALE_ONE, LDG_SCALE_ONE, 0})

static inline int32_t ldg_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t ldg_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t ldg_abs(int32_t a)
{
    return a < 0 ? -a : a;
}

static inline int32_t ldg_sign(int64_t a)
{
    return (a > 0) - (a < 0);
}

static inline int32_t ldg_clamp(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

/* Rounds to the nearest. */
static inline int32_t ldg_seconds_to_ticks(LdgFixed seconds)
{
    return (int32_t)(((int64_t)seconds * LDG_TICKS_PER_SECOND + (seconds < 0 ? -500 : 500)) / 1000);
}

/* For a positive divisor. */
static inline int64_t ldg_div_floor(int64_t a, int64_t divisor)
{
    return a / divisor - (a % divisor < 0);
}

static inline int64_t ldg_div_ceil(int64_t a, int64_t divisor)
{
    return a / divisor + (a % divisor > 0);
}

/* length * part / whole, rounded down, for 0 <= part <= whole. The product may exceed 64 bits. */
int32_t ldg_portion(int32_t length, int64_t part, int64_t whole);

/* Rounded down. */
int64_t ldg_square_root(uint64_t value);

/* Of the way between two points of the world, rounded down. */
int64_t ldg_length(int64_t x, int64_t y);

/* In units of LDG_SINE_ONE. Quarter turns are exact, and sine and cosine agree at 45 degrees. */
int32_t ldg_sine(LdgAngle angle);
int32_t ldg_cosine(LdgAngle angle);

/* An angle whose sine is this one's cosine. */
static inline LdgAngle ldg_complement(LdgAngle angle)
{
    return angle % (360 * LDG_DEGREE) + 90 * LDG_DEGREE;
}

#define LDG_MOST_SINES 128

/* Replaces each angle by its sine. Many at once are quicker than one by one. */
void ldg_take_sines(int32_t *angles, uint32_t count);

static inline bool ldg_point_equal(LdgPoint a, LdgPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive if a, b, c turn clockwise on screen. Fits for any points of the world. */
static inline int64_t ldg_turn(LdgPoint a, LdgPoint b, LdgPoint c)
{
    return ((int64_t)b.x - a.x) * ((int64_t)c.y - a.y) -
           ((int64_t)b.y - a.y) * ((int64_t)c.x - a.x);
}

static inline bool ldg_box_is_empty(LdgBox box)
{
    return box.left > box.right;
}

static inline bool ldg_boxes_meet(LdgBox a, LdgBox b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

static inline bool ldg_box_contains(LdgBox outer, LdgBox inner)
{
    return (inner.left >= outer.left) & (inner.right <= outer.right) & (inner.top >= outer.top) &
           (inner.bottom <= outer.bottom);
}

static inline LdgBox ldg_box_union(LdgBox a, LdgBox b)
{
    return (LdgBox){ldg_min(a.left, b.left), ldg_min(a.top, b.top), ldg_max(a.right, b.right),
                    ldg_max(a.bottom, b.bottom)};
}

static inline LdgBox ldg_box_between(LdgPoint a, LdgPoint b)
{
    return (LdgBox){ldg_min(a.x, b.x), ldg_min(a.y, b.y), ldg_max(a.x, b.x), ldg_max(a.y, b.y)};
}

static inline LdgBox ldg_box_grow(LdgBox box, LdgFixed x, LdgFixed y)
{
    return (LdgBox){box.left - x, box.top - y, box.right + x, box.bottom + y};
}

/* Multiplies its alpha by an opacity from 0 to 1. */
static inline LdgColor ldg_fade_color(LdgColor color, LdgScale opacity)
{
    uint32_t alpha = ((color & 0xff) * (uint32_t)opacity + LDG_SCALE_ONE / 2) / LDG_SCALE_ONE;
    return (color & 0xffffff00) | alpha;
}

static inline LdgColor ldg_multiply_colors(LdgColor a, LdgColor b)
{
    if (b == 0xffffffff)
        return a;
    LdgColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

/* An odd size's extra thousandth goes to the right, and down. */
static inline LdgBox ldg_box_centred(LdgPoint middle, LdgPoint size)
{
    LdgFixed left = middle.x - size.x / 2, top = middle.y - size.y / 2;
    return (LdgBox){left, top, left + size.x, top + size.y};
}

LdgBox ldg_box_around(const LdgPoint *points, size_t count);

/* Of an outline, on screen. The sum may wrap on the way, but its result fits. */
static inline bool ldg_is_anticlockwise(const LdgPoint *points, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 2; i < count; i++)
        sum += (uint64_t)ldg_turn(points[0], points[i - 1], points[i]);
    return sum > INT64_MAX;
}

/* A point on its way through a transform. */
typedef struct {
    int64_t x, y;
} LdgWidePoint;

/* For an even divisor. Halves go away from zero, so that a mirrored shape is an exact mirror. The
 * bias makes it a division of unsigned numbers, which is quicker. */
static inline int64_t ldg_div_round(int64_t a, uint32_t divisor)
{
    const uint64_t bias = (uint64_t)INT64_MAX / divisor;
    uint64_t biased = (uint64_t)a + bias * divisor + divisor / 2 - (a < 0);
    return (int64_t)(biased / divisor) - (int64_t)bias;
}

static inline LdgWidePoint ldg_scale_point(const LdgTransform *transform, LdgPoint point)
{
    return (LdgWidePoint){ldg_div_round((int64_t)point.x * transform->scale_x, LDG_SCALE_ONE),
                          ldg_div_round((int64_t)point.y * transform->scale_y, LDG_SCALE_ONE)};
}

/* For one within three times the world's extent. */
static inline LdgWidePoint ldg_turn_point(LdgWidePoint point, int64_t sine, int64_t cosine)
{
    return (LdgWidePoint){ldg_div_round(point.x * cosine - point.y * sine, LDG_SINE_ONE),
                          ldg_div_round(point.x * sine + point.y * cosine, LDG_SINE_ONE)};
}

/* Rounds to the nearest place. `out` may be `points`. Fails if a result lies outside the world. */
bool ldg_transform_points(const LdgTransform *transform, const LdgPoint *points, size_t count,
                          LdgPoint *out);

#endif
