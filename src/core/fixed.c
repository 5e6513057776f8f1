#include "fixed.h"

#define QUARTER_TURN (90 * LDG_DEGREE)
#define QUARTER_TURN_IN_RADIANS INT64_C(1686629713) /* pi / 2, times LDG_SINE_ONE */

int32_t ldg_portion(int32_t length, int64_t part, int64_t whole)
{
    if (part <= UINT32_MAX || part <= INT64_MAX / ((int64_t)length + 1))
        return (int32_t)(length * part / whole);

    /* Long multiplication, one bit of `length` at a time, that keeps only the remainder. */
    uint32_t quotient = 0;
    uint64_t remainder = 0;
    for (int bit = 30; bit >= 0; bit--) {
        quotient *= 2;
        remainder *= 2;
        if (remainder >= (uint64_t)whole) {
            remainder -= (uint64_t)whole;
            quotient++;
        }
        remainder += (length >> bit & 1) ? (uint64_t)part : 0;
        if (remainder >= (uint64_t)whole) {
            remainder -= (uint64_t)whole;
            quotient++;
        }
    }
    return (int32_t)quotient;
}

/* A step of Horner's rule, for the term of Taylor's series that divides by n (n + 1). */
static inline uint32_t take_term(uint32_t sum, uint32_t square, uint32_t n)
{
    return LDG_SINE_ONE - (uint32_t)((uint64_t)sum * square / LDG_SINE_ONE) / (n * (n + 1));
}

/* For 0 to 90 degrees. The terms are written out, so that each divides by a constant. */
static int32_t quarter_sine(LdgAngle angle)
{
    if (angle == QUARTER_TURN)
        return LDG_SINE_ONE;
    uint64_t x = (uint64_t)(angle * QUARTER_TURN_IN_RADIANS + QUARTER_TURN / 2) / QUARTER_TURN;
    uint32_t square = (uint32_t)(x * x / LDG_SINE_ONE), sum = LDG_SINE_ONE;
    sum = take_term(take_term(sum, square, 16), square, 14);
    sum = take_term(take_term(sum, square, 12), square, 10);
    sum = take_term(take_term(sum, square, 8), square, 6);
    sum = take_term(take_term(sum, square, 4), square, 2);
    return ldg_clamp((int64_t)(sum * x / LDG_SINE_ONE), 0, LDG_SINE_ONE);
}

int32_t ldg_sine(LdgAngle angle)
{
    LdgAngle turn = angle % (4 * QUARTER_TURN) + (angle < 0) * 4 * QUARTER_TURN;
    int32_t is_below =
        turn >= 2 * QUARTER_TURN; /* multiplied by, since no branch would be foreseen */
    LdgAngle half = turn - is_below * 2 * QUARTER_TURN;
    return quarter_sine(ldg_min(half, 2 * QUARTER_TURN - half)) * (1 - 2 * is_below);
}

int32_t ldg_cosine(LdgAngle angle)
{
    return ldg_sine(angle % (4 * QUARTER_TURN) + QUARTER_TURN);
}

LdgBox ldg_box_around(const LdgPoint *points, size_t count)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        box = ldg_box_union(box, ldg_box_between(points[i], points[i]));
    return box;
}

/* Halves go away from zero, so that a mirrored shape is an exact mirror. */
static int64_t div_round(int64_t a, int64_t divisor)
{
    return (a + (a < 0 ? -divisor : divisor) / 2) / divisor;
}

static bool within(int64_t x, int64_t y, int64_t extent)
{
    return x >= -extent && x <= extent && y >= -extent && y <= extent;
}

bool ldg_transform_points(const LdgTransform *transform, const LdgPoint *points, size_t count,
                          LdgPoint *out)
{
    int64_t sine = transform->rotation ? ldg_sine(transform->rotation) : 0;
    int64_t cosine = transform->rotation ? ldg_cosine(transform->rotation) : LDG_SINE_ONE;
    for (size_t i = 0; i < count; i++) {
        int64_t x = div_round((int64_t)points[i].x * transform->scale_x, LDG_SCALE_ONE);
        int64_t y = div_round((int64_t)points[i].y * transform->scale_y, LDG_SCALE_ONE);
        /* Longer than the world's diagonal: no turn brings it back, and one would overflow. */
        if (!within(x, y, INT64_C(3) * LDG_WORLD_EXTENT))
            return false;
        int64_t world_x = div_round(x * cosine - y * sine, LDG_SINE_ONE) + transform->position.x;
        int64_t world_y = div_round(x * sine + y * cosine, LDG_SINE_ONE) + transform->position.y;
        if (!within(world_x, world_y, LDG_WORLD_EXTENT))
            return false;
        out[i] = (LdgPoint){(LdgFixed)world_x, (LdgFixed)world_y};
    }
    return true;
}

int64_t ldg_square_root(uint64_t value)
{
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << 31; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= value)
            root += bit;
    return (int64_t)root;
}

int64_t ldg_length(int64_t x, int64_t y)
{
    return ldg_square_root((uint64_t)(x * x) + (uint64_t)(y * y));
}
