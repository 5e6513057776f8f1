/* Sines in integers, since those of libm differ between machines. */
#include "fixed.h"

#define QUARTER_TURN (90 * LDG_DEGREE)
#define QUARTER_TURN_IN_RADIANS INT64_C(1686629713) /* pi / 2, times LDG_SINE_ONE */

/* A sine on its way, of an angle from 0 to 90 degrees. */
typedef struct {
    uint32_t radians, square, sum; /* in units of LDG_SINE_ONE */
} Series;

/* A step of Horner's rule, for the term of Taylor's series that divides by n (n + 1). */
static inline void take_term(Series *series, uint32_t count, uint32_t n)
{
    for (const Series *end = series + count; series < end; series++)
        series->sum =
            LDG_SINE_ONE -
            (uint32_t)((uint64_t)series->sum * series->square / LDG_SINE_ONE) / (n * (n + 1));
}

/* Each sum is a long chain of products, so they are taken side by side. The terms are written out,
 * so that each divides by a constant. No branch depends on an angle: none would be foreseen. */
void ldg_take_sines(int32_t *angles, uint32_t count)
{
    Series series[LDG_MOST_SINES];
    for (uint32_t i = 0; i < count; i++) {
        LdgAngle turn = angles[i] % (4 * QUARTER_TURN) + (angles[i] < 0) * 4 * QUARTER_TURN;
        int32_t is_below = turn >= 2 * QUARTER_TURN;
        LdgAngle half = turn - is_below * 2 * QUARTER_TURN;
        LdgAngle angle = ldg_min(half, 2 * QUARTER_TURN - half);
        uint64_t x = (uint64_t)(angle * QUARTER_TURN_IN_RADIANS + QUARTER_TURN / 2) / QUARTER_TURN;
        series[i] = (Series){(uint32_t)x, (uint32_t)(x * x / LDG_SINE_ONE), LDG_SINE_ONE};
        angles[i] = 1 - 2 * is_below;
    }
    take_term(series, count, 16);
    take_term(series, count, 14);
    take_term(series, count, 12);
    take_term(series, count, 10);
    take_term(series, count, 8);
    take_term(series, count, 6);
    take_term(series, count, 4);
    take_term(series, count, 2);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t sine = (uint64_t)series[i].sum * series[i].radians / LDG_SINE_ONE;
        bool is_one = (sine > LDG_SINE_ONE) | (series[i].radians == QUARTER_TURN_IN_RADIANS);
        angles[i] *= is_one ? LDG_SINE_ONE : (int32_t)sine;
    }
}
