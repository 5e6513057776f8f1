#include "fixed.h"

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

int32_t ldg_sine(LdgAngle angle)
{
    ldg_take_sines(&angle, 1);
    return angle;
}

int32_t ldg_cosine(LdgAngle angle)
{
    return ldg_sine(ldg_complement(angle));
}

LdgBox ldg_box_around(const LdgPoint *points, size_t count)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        box = ldg_box_union(box, ldg_box_between(points[i], points[i]));
    return box;
}

static bool within(int64_t x, int64_t y, int64_t extent)
{
    return x >= -extent && x <= extent && y >= -extent && y <= extent;
}

bool ldg_transform_points(const LdgTransform *transform, const LdgPoint *points, size_t count,
                          LdgPoint *out)
{
    int32_t sines[2] = {0, LDG_SINE_ONE};
    if (transform->rotation) {
        sines[0] = transform->rotation;
        sines[1] = ldg_complement(transform->rotation);
        ldg_take_sines(sines, 2);
    }
    for (size_t i = 0; i < count; i++) {
        LdgWidePoint point = ldg_scale_point(transform, points[i]);
        /* Longer than the world's diagonal: no turn brings it back, and one would overflow. */
        if (!within(point.x, point.y, INT64_C(3) * LDG_WORLD_EXTENT))
            return false;
        point = ldg_turn_point(point, sines[0], sines[1]);
        int64_t world_x = point.x + transform->position.x,
                world_y = point.y + transform->position.y;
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
