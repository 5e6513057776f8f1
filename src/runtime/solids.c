#include "solids.h"

#include <string.h>

/* Of the tree, that count as one edge. */
#define NODES_PER_EDGE 4

typedef struct {
    LdgBox bounds;
    const LdgItemRow *item;
    uint32_t first, count; /* in `points` */
    int32_t winding;       /* 1 if clockwise, or else -1 */
} Outline;

/* Where a line that runs to the right enters a solid (1) or leaves one (-1). */
typedef struct {
    LdgFixed x;
    int32_t step;
} Crossing;

static bool buries(const LdgItemShape *shape, bool objects_do)
{
    if (shape->sequence)
        return false;
    if (shape->object)
        return objects_do && ldg_polygon_buries(shape->collision, shape->object->tint, false) &&
               (shape->model->color & 0xff) > 0;
    return shape->polygon && ldg_polygon_buries(shape->collision, shape->polygon->color,
                                                shape->polygon->color_count > 0);
}

/* ---- Gathering ---- */

static bool any_has_a_strip(LdgWalk walk, uint32_t count)
{
    const LdgItemRow *items = ldg_walk_take(&walk, LDG_TABLE_ITEMS, count);
    bool has_polygons = ldg_source_count(walk.source, LDG_TABLE_POLYGONS) > 0;
    for (uint32_t i = 0; has_polygons && i < count; i++) {
        if (items[i].type != LDG_ROW_POLYGON)
            continue;
        const LdgPolygonRow *polygon = ldg_walk_take(&walk, LDG_TABLE_POLYGONS, 1);
        if (polygon->strip.picture >= 0 &&
            ldg_polygon_buries((LdgCollision)polygon->collision, polygon->color,
                               polygon->color_count > 0))
            return true;
    }
    return false;
}

static bool add_outline(LdgSolids *solids, const LdgItemRow *item, const LdgArray *placed,
                        const LdgAllocator *allocator)
{
    uint32_t first = solids->points.count, count = placed->count;
    LdgPoint *points = ldg_array_extend(&solids->points, allocator, count, sizeof *points);
    Outline *outline = ldg_array_extend(&solids->outlines, allocator, 1, sizeof *outline);
    if (!points || !outline)
        return false;
    memcpy(points, placed->data, count * sizeof *points);
    *outline = (Outline){ldg_box_around(points, count), item, first, count,
                         ldg_is_anticlockwise(points, count) ? -1 : 1};
    return true;
}

static bool gather(LdgSolids *solids, LdgWalk walk, uint32_t count, LdgPlacedCurve *scratch,
                   const LdgAllocator *allocator)
{
    solids->outlines.count = solids->points.count = 0;
    ldg_box_tree_release(&solids->tree, allocator);
    for (uint32_t i = 0; i < count; i++) {
        LdgItemShape shape;
        ldg_walk_take_shape(&walk, &shape);
        if (buries(&shape, solids->has_objects) &&
            !(ldg_curve_place(&shape.outline, &shape.item->transform, scratch, allocator) &&
              add_outline(solids, shape.item, &scratch->points, allocator)))
            return false;
    }
    return ldg_box_tree_build(&solids->tree, solids->outlines.data, sizeof(Outline),
                              solids->outlines.count, allocator);
}

bool ldg_solids_gather(LdgSolids *solids, LdgWalk walk, uint32_t count, LdgPlacedCurve *scratch,
                       const LdgAllocator *allocator)
{
    solids->has_objects = false;
    return gather(solids, walk, any_has_a_strip(walk, count) ? count : 0, scratch, allocator);
}

bool ldg_solids_gather_all(LdgSolids *solids, LdgWalk walk, uint32_t count, LdgPlacedCurve *scratch,
                           const LdgAllocator *allocator)
{
    solids->has_objects = true;
    return gather(solids, walk, count, scratch, allocator);
}

/* ---- Along one face ---- */

/* The line just above a face, and the solids that it has met. */
typedef struct {
    LdgPoint from, to;
    int32_t depth;       /* how many it starts in */
    Crossing *crossings; /* by x. It has room for LDG_MAX_BURIALS */
    uint32_t count;      /* more than that if some were left out */
} Probe;

static void add_crossing(Probe *probe, double x, int32_t step)
{
    if (x <= probe->from.x) {
        probe->depth += step;
    } else if (x < probe->to.x && probe->count++ < LDG_MAX_BURIALS) {
        Crossing crossing = {(LdgFixed)x, step}, *at = &probe->crossings[probe->count - 1];
        for (; at > probe->crossings && at[-1].x > crossing.x; at--)
            *at = at[-1];
        *at = crossing;
    }
}

static void cross_outline(Probe *probe, const Outline *outline, const LdgPoint *points)
{
    LdgPoint a = points[outline->count - 1];
    int64_t a_below = ldg_turn(probe->from, probe->to, a);
    for (uint32_t i = 0; i < outline->count; i++) {
        LdgPoint b = points[i];
        int64_t b_below = ldg_turn(probe->from, probe->to, b);
        if ((a_below > 0) != (b_below > 0)) {
            double share = (double)a_below / ((double)a_below - (double)b_below);
            add_crossing(probe, a.x + ((double)b.x - a.x) * share,
                         a_below > 0 ? outline->winding : -outline->winding);
        }
        a = b;
        a_below = b_below;
    }
}

static uint32_t next_outline(LdgSolids *solids, LdgBox box, uint32_t *cursor)
{
    int64_t spent = 0;
    uint32_t index = ldg_box_tree_search(&solids->tree, box, cursor, &spent);
    solids->work -= spent / NODES_PER_EDGE;
    return index;
}

static void cross_solids(Probe *probe, LdgSolids *solids, const LdgItemRow *own)
{
    LdgBox box = ldg_box_between(probe->from, probe->to);
    uint32_t cursor = 0, index, met = 0;
    while ((index = next_outline(solids, box, &cursor)) != LDG_NO_INDEX) {
        const Outline *outline = (const Outline *)solids->outlines.data + index;
        solids->work += outline->count;
        if (outline->item != own)
            cross_outline(probe, outline, (const LdgPoint *)solids->points.data + outline->first);
        if (++met > LDG_MAX_BURIALS || probe->count > LDG_MAX_BURIALS) {
            probe->count = 0;
            probe->depth = 0;
            return;
        }
    }
}

/* A sliver between two solids is only the rounding of their seam. */
static bool add_open(LdgSolids *solids, const Probe *probe, LdgStretch stretch,
                     const LdgAllocator *allocator)
{
    if (probe->count > 0 && stretch.right - stretch.left < LDG_BURIAL_HEIGHT)
        return true;
    LdgStretch *added = ldg_array_extend(&solids->open, allocator, 1, sizeof *added);
    if (added)
        *added = stretch;
    return added != NULL;
}

bool ldg_solids_find_open(LdgSolids *solids, const LdgItemShape *shape, LdgPoint from, LdgPoint to,
                          const LdgAllocator *allocator)
{
    solids->open.count = solids->crossings.count = 0;
    Probe probe = {
        .from = {from.x, from.y - LDG_BURIAL_HEIGHT},
        .to = {to.x, to.y - LDG_BURIAL_HEIGHT},
        .crossings =
            ldg_array_extend(&solids->crossings, allocator, LDG_MAX_BURIALS, sizeof(Crossing)),
    };
    if (!probe.crossings)
        return false;
    if (buries(shape, solids->has_objects))
        cross_solids(&probe, solids, shape->item);
    LdgFixed left = from.x;
    for (uint32_t i = 0; i < probe.count; i++) {
        Crossing crossing = probe.crossings[i];
        if (probe.depth <= 0 &&
            !add_open(solids, &probe, (LdgStretch){left, crossing.x}, allocator))
            return false;
        probe.depth += crossing.step;
        left = crossing.x;
    }
    return probe.depth > 0 || add_open(solids, &probe, (LdgStretch){left, to.x}, allocator);
}

void ldg_solids_release(LdgSolids *solids, const LdgAllocator *allocator)
{
    ldg_array_release(&solids->outlines, allocator);
    ldg_array_release(&solids->points, allocator);
    ldg_array_release(&solids->crossings, allocator);
    ldg_array_release(&solids->open, allocator);
    ldg_box_tree_release(&solids->tree, allocator);
}
