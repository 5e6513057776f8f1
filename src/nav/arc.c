#include "arc.h"

#include <glib.h>
#include <math.h>

/* IEEE 754 fixes the square root's every bit, so this too is the same on every machine. */
static int32_t ticks_from_rest(int32_t gravity, int64_t distance)
{
    int64_t square = MAX(distance, 0) * 2 * LDG_SPEED_UNIT / gravity;
    return (int32_t)sqrt((double)square);
}

int32_t ldg_rise_ticks(const LdgMover *mover, int64_t distance)
{
    return ticks_from_rest(mover->gravity, distance);
}

int32_t ldg_fall_ticks(const LdgMover *mover, int64_t distance)
{
    int64_t top = mover->max_fall_speed, gathering = top / mover->fall_gravity;
    int64_t beyond = distance * LDG_SPEED_UNIT - top * gathering / 2;
    return beyond > 0 ? (int32_t)(gathering + beyond / top)
                      : ticks_from_rest(mover->fall_gravity, distance);
}

LdgFixed ldg_highest_jump(const LdgMover *mover, LdgFixed rise)
{
    const LdgMovement *movement = &mover->movement;
    int64_t height = movement->jump_height;
    if (movement->max_fall != LDG_NO_LIMIT)
        height = MIN(height, (int64_t)movement->max_fall + rise);
    if (height < movement->min_jump_height)
        height = MIN(height, 0);
    return height < MAX(rise, 0) ? -1 : (LdgFixed)height;
}

LdgFixed ldg_flight_range(const LdgMover *mover, LdgFixed height, LdgFixed rise)
{
    int64_t ticks =
        ldg_rise_ticks(mover, height) + ldg_fall_ticks(mover, (int64_t)height - rise) + 3;
    LdgFixed limit = mover->movement.max_jump_distance;
    return ldg_clamp(ticks * mover->run_stride, 0, limit > 0 ? limit : LDG_WORLD_EXTENT);
}

LdgBox ldg_landing_bounds(const LdgMover *mover, LdgBox takeoffs, LdgFixed height, LdgFixed floor)
{
    LdgFixed depth = ldg_max(floor - takeoffs.top, 0), max_fall = mover->movement.max_fall;
    if (max_fall != LDG_NO_LIMIT)
        depth = ldg_min(depth, max_fall);
    LdgBox bounds = ldg_box_grow(takeoffs, ldg_flight_range(mover, height, -depth), 0);
    bounds.top -= height;
    bounds.bottom = ldg_clamp((int64_t)bounds.bottom + depth, bounds.top, LDG_WORLD_EXTENT);
    return bounds;
}
