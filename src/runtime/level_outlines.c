#include "level_outlines.h"

#include "level_build.h"

LdgOutline ldg_outline_of_row(const LdgOutlineRow *row, const LdgPoint *points)
{
    bool is_loop = row->collision != LDG_COLLISION_ONE_WAY;
    return (LdgOutline){.points = points,
                        .point_count = row->point_count,
                        .collision = (LdgCollision)row->collision,
                        .item = (uint32_t)row->item,
                        .is_loop = is_loop,
                        .is_hole = is_loop && ldg_is_anticlockwise(points, row->point_count),
                        .bounds = ldg_box_around(points, row->point_count)};
}

bool ldg_level_add_outlines(LdgLevel *level, const LdgSource *source)
{
    const LdgLevelRow *head = ldg_source_row(source, LDG_TABLE_LEVEL, 0);
    const LdgOutlineRow *rows = source->tables[LDG_TABLE_OUTLINES].data;
    const LdgArray *all_points = &source->tables[LDG_TABLE_OUTLINE_POINTS];
    uint32_t count = ldg_source_count(source, LDG_TABLE_OUTLINES);
    level->has_outlines = head->has_outlines || count > 0;
    if (count == 0)
        return true;
    LdgOutline *outlines = ldg_level_keep(level, NULL, count, sizeof *outlines);
    const LdgPoint *points =
        ldg_level_keep(level, all_points->data, all_points->count, sizeof *points);
    if (!outlines || !points)
        return false;
    for (uint32_t i = 0; i < count; points += rows[i++].point_count)
        outlines[i] = ldg_outline_of_row(&rows[i], points);
    level->outlines = outlines;
    level->outline_count = count;
    return true;
}

bool ldg_level_has_outlines(const LdgLevel *level)
{
    return level && level->has_outlines;
}

const LdgOutline *ldg_level_outlines(const LdgLevel *level, uint32_t *count)
{
    if (count)
        *count = level ? level->outline_count : 0;
    return level ? level->outlines : NULL;
}
