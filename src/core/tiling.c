#include "tiling.h"

#include "fixed.h"

static LdgTileSide repeat(LdgScale scale, int64_t step)
{
    return (LdgTileSide){(uint32_t)ldg_div_ceil(ldg_max(ldg_abs(scale), 1), step), step};
}

LdgTiling ldg_tiling_of(int scaling, const LdgTransform *transform)
{
    if (scaling != LDG_ROW_REPEAT) {
        LdgTileSide side = {scaling == LDG_ROW_NINE_SLICE ? 3 : 1, 0};
        return (LdgTiling){side, side};
    }
    for (int64_t step = LDG_SCALE_ONE;; step *= 2) {
        LdgTiling tiling = {repeat(transform->scale_x, step), repeat(transform->scale_y, step)};
        if (tiling.across.count * tiling.down.count <= LDG_MAX_TILES)
            return tiling;
    }
}

uint32_t ldg_count_object_points(uint32_t outline_count, int scaling, const LdgTransform *transform)
{
    LdgTiling tiling = ldg_tiling_of(scaling, transform);
    return (outline_count ? outline_count : 4) + 4 * (tiling.across.count * tiling.down.count - 1);
}
