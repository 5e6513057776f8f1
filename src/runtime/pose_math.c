#include "pose_math.h"

LdgVector ldg_direction(float degrees)
{
    int32_t quarters = ldg_nearest_whole(degrees * (1.0F / 90));
    float r = (degrees - 90 * (float)quarters) * LDG_RADIANS_PER_DEGREE, q = r * r;
    float sine = r + r * q * (-1.0F / 6 + q * (1.0F / 120 - q * (1.0F / 5040)));
    float cosine = 1 + q * (-0.5F + q * (1.0F / 24 + q * (-1.0F / 720 + q * (1.0F / 40320))));
    LdgVector v = (uint32_t)quarters & 1 ? (LdgVector){-sine, cosine} : (LdgVector){cosine, sine};
    return (uint32_t)quarters & 2 ? (LdgVector){-v.x, -v.y} : v;
}

LdgMatrix ldg_matrix_invert(LdgMatrix m)
{
    float area = m.a * m.d - m.b * m.c, k = fabsf(area) > 1e-30F ? 1 / area : 0;
    LdgMatrix inverse = {m.d * k, -m.b * k, -m.c * k, m.a * k, 0, 0};
    LdgVector origin = ldg_matrix_carry(inverse, ldg_matrix_origin(m));
    inverse.x = -origin.x;
    inverse.y = -origin.y;
    return inverse;
}
