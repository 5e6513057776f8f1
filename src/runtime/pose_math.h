/* The floating-point geometry of poses. Angles are degrees, clockwise on screen. */
#ifndef LDG_POSE_MATH_H
#define LDG_POSE_MATH_H

#include "ledgework_pose.h"

#include <math.h>

#define LDG_UNIT_MATRIX ((LdgMatrix){1, 0, 0, 1, 0, 0})
#define LDG_RADIANS_PER_DEGREE 0.017453292519943295F

typedef struct {
    float x, y;
} LdgVector;

static inline float ldg_pixels(LdgFixed length)
{
    return (float)length / LDG_PIXEL;
}

static inline LdgVector ldg_vector_of(LdgPoint point)
{
    return (LdgVector){ldg_pixels(point.x), ldg_pixels(point.y)};
}

/* Held between 0 and 1. What is not a number gives 0. */
static inline float ldg_saturate(float value)
{
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

static inline LdgVector ldg_vector_between(LdgVector from, LdgVector to)
{
    return (LdgVector){to.x - from.x, to.y - from.y};
}

static inline float ldg_vector_length(LdgVector v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline float ldg_vector_angle(LdgVector v)
{
    return atan2f(v.y, v.x) / LDG_RADIANS_PER_DEGREE;
}

/* Of length 1. One with no length points along x. */
static inline LdgVector ldg_vector_unit(LdgVector v)
{
    float length = ldg_vector_length(v);
    return length > 0 ? (LdgVector){v.x / length, v.y / length} : (LdgVector){1, 0};
}

/* The nearest whole number; 0 for what is too large to have a fraction, or is not a number. */
static inline int32_t ldg_nearest_whole(float value)
{
    return fabsf(value) < 1e9F ? (int32_t)(value + copysignf(0.5F, value)) : 0;
}

/* The same turn the short way round, from -180 to 180. A half turn keeps its direction. */
static inline float ldg_short_turn(float degrees)
{
    return fabsf(degrees) <= 180 ? degrees
                                 : degrees - 360 * (float)ldg_nearest_whole(degrees / 360);
}

/* The cosine and the sine, by their series over an eighth of a turn. Quarter turns are exact. */
LdgVector ldg_direction(float degrees);

static inline LdgVector ldg_matrix_origin(LdgMatrix m)
{
    return (LdgVector){m.x, m.y};
}

static inline bool ldg_matrix_mirrors(LdgMatrix m)
{
    return m.a * m.d < m.b * m.c;
}

/* Takes a difference of places, which the matrix's move leaves alone. */
static inline LdgVector ldg_matrix_carry(LdgMatrix m, LdgVector v)
{
    return (LdgVector){m.a * v.x + m.c * v.y, m.b * v.x + m.d * v.y};
}

static inline LdgVector ldg_matrix_apply(LdgMatrix m, LdgVector v)
{
    return (LdgVector){m.a * v.x + m.c * v.y + m.x, m.b * v.x + m.d * v.y + m.y};
}

/* `inner` acts first. */
static inline LdgMatrix ldg_matrix_multiply(LdgMatrix outer, LdgMatrix inner)
{
    LdgVector u = ldg_matrix_carry(outer, (LdgVector){inner.a, inner.b});
    LdgVector v = ldg_matrix_carry(outer, (LdgVector){inner.c, inner.d});
    LdgVector origin = ldg_matrix_apply(outer, ldg_matrix_origin(inner));
    return (LdgMatrix){u.x, u.y, v.x, v.y, origin.x, origin.y};
}

/* One that flattens everything has no inverse, and gives all zeros. */
LdgMatrix ldg_matrix_invert(LdgMatrix m);

/* Turns the x axis to a direction of length 1. */
static inline LdgMatrix ldg_matrix_turning(LdgVector direction)
{
    return (LdgMatrix){direction.x, direction.y, -direction.y, direction.x, 0, 0};
}

#endif
