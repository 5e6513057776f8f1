#include "paint_work.h"

#include "fixed.h"

#include <stdlib.h>

#define POINT_WEIGHT 32
#define ENTRY_WEIGHT 128

/* A rim costs by its length, so a point of a stroke also weighs by the way to it, in pixels. */
#define PIXEL_WEIGHT 2
#define LONGEST_WAY 1000

static uint64_t weigh_strokes(const LdgSource *source)
{
    uint64_t weight = 0;
    for (uint32_t i = 1; i < ldg_source_count(source, LDG_TABLE_STROKE_POINTS); i++) {
        const LdgPoint *ends = ldg_source_row(source, LDG_TABLE_STROKE_POINTS, i - 1);
        long long way =
            llabs((long long)ends[1].x - ends[0].x) + llabs((long long)ends[1].y - ends[0].y);
        weight +=
            2 * POINT_WEIGHT + PIXEL_WEIGHT * (uint64_t)ldg_clamp(way / LDG_PIXEL, 0, LONGEST_WAY);
    }
    return weight;
}

uint64_t ldg_weigh_paint(const LdgSource *source)
{
    const uint64_t most = (LDG_MAX_PAINT_WORK - LDG_FREE_PAINT_WORK) / LDG_PAINT_WORK_PER_WEIGHT;
    uint64_t entries = (uint64_t)ldg_source_count(source, LDG_TABLE_RECEIVES) +
                       ldg_source_count(source, LDG_TABLE_STROKES);
    uint64_t weight = ENTRY_WEIGHT * entries + source->extra_points +
                      POINT_WEIGHT * (uint64_t)ldg_source_count(source, LDG_TABLE_POLYGON_POINTS) +
                      weigh_strokes(source);
    return entries == 0 ? 0 : weight < most ? weight : most;
}

uint64_t ldg_weigh_coats(const LdgSource *source)
{
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_RECEIVERS); i++)
        if (ldg_receiver_row_has_coat(ldg_source_row(source, LDG_TABLE_RECEIVERS, i)))
            return ldg_weigh_paint(source);
    return 0;
}
