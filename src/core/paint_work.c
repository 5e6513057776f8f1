#include "paint_work.h"

#define POINT_WEIGHT 32
#define ENTRY_WEIGHT 128

uint64_t ldg_weigh_paint(const LdgSource *source)
{
    const uint64_t most = (LDG_MAX_PAINT_WORK - LDG_FREE_PAINT_WORK) / LDG_PAINT_WORK_PER_WEIGHT;
    uint64_t entries = (uint64_t)ldg_source_count(source, LDG_TABLE_RECEIVES) +
                       ldg_source_count(source, LDG_TABLE_STROKES);
    uint64_t points = (uint64_t)ldg_source_count(source, LDG_TABLE_POLYGON_POINTS) +
                      ldg_source_count(source, LDG_TABLE_STROKE_POINTS);
    uint64_t weight = ENTRY_WEIGHT * entries + POINT_WEIGHT * points + source->extra_points;
    return entries == 0 ? 0 : weight < most ? weight : most;
}

uint64_t ldg_weigh_coats(const LdgSource *source)
{
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_RECEIVERS); i++)
        if (ldg_receiver_row_has_coat(ldg_source_row(source, LDG_TABLE_RECEIVERS, i)))
            return ldg_weigh_paint(source);
    return 0;
}
