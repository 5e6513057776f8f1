#include "brows.h"

#include <math.h>

static bool add_edge(LdgBrows *brows, const LdgItemShape *shape, const LdgPainted *painted,
                     LdgPoint from, LdgPoint to, const LdgAllocator *allocator)
{
    double slope = ((double)to.y - from.y) / ((double)to.x - from.x);
    if (fabs(slope) > LDG_STEEPEST_BROW)
        return true;
    if (!ldg_solids_find_open(&brows->solids, shape, from, to, allocator))
        return false;
    const LdgStretch *open = brows->solids.open.data;
    for (uint32_t i = 0; i < brows->solids.open.count; i++) {
        LdgPoint left = {open[i].left, (LdgFixed)(from.y + slope * (open[i].left - from.x))};
        LdgPoint right = {open[i].right, (LdgFixed)(from.y + slope * (open[i].right - from.x))};
        LdgBrow *brow = ldg_array_extend(&brows->brows, allocator, 1, sizeof *brow);
        if (!brow)
            return false;
        *brow = (LdgBrow){ldg_box_between(left, right), left, slope, painted};
    }
    return true;
}

/* Each loop of an outline that crosses itself has brows of its own. */
static bool add_item(LdgBrows *brows, const LdgItemShape *shape, const LdgPainted *painted,
                     LdgBox box, LdgFaceCutter *cutter, int64_t work)
{
    if (!ldg_face_place(shape, cutter) ||
        !ldg_shape_untangle(&cutter->shape, cutter->placed.points.data, cutter->placed.points.count,
                            cutter->allocator))
        return false;
    const LdgCorner *corners = cutter->shape.corners.data;
    const uint32_t *sizes = cutter->shape.sizes.data;
    for (uint32_t loop = 0; loop < cutter->shape.sizes.count; corners += sizes[loop++])
        for (uint32_t i = 0, before = sizes[loop] - 1; i < sizes[loop]; before = i++) {
            LdgPoint from = corners[before].place, to = corners[i].place;
            if (from.x < to.x && brows->solids.work <= work &&
                ldg_boxes_meet(box, ldg_box_between(from, to)) &&
                !add_edge(brows, shape, painted, from, to, cutter->allocator))
                return false;
        }
    return true;
}

bool ldg_brows_gather(LdgBrows *brows, const LdgPaintwork *paintwork, LdgWalk walk, uint32_t count,
                      LdgBox box, LdgFaceCutter *cutter, int64_t *work)
{
    brows->brows.count = 0;
    ldg_box_tree_release(&brows->tree, cutter->allocator);
    bool has_solids = false;
    for (LdgWalk first = walk; walk.next[LDG_TABLE_ITEMS] - first.next[LDG_TABLE_ITEMS] < count;) {
        const LdgPainted *painted = ldg_paintwork_find(paintwork, walk.next[LDG_TABLE_ITEMS]);
        LdgItemShape shape;
        ldg_walk_take_shape(&walk, &shape);
        if (!painted || *work < 0 || !ldg_boxes_meet(box, painted->bounds))
            continue;
        has_solids = has_solids || ldg_solids_gather_all(&brows->solids, first, count,
                                                         &cutter->placed, cutter->allocator);
        brows->solids.work = 0;
        if (!has_solids || !add_item(brows, &shape, painted, box, cutter, *work))
            return false;
        *work -= brows->solids.work;
    }
    return ldg_box_tree_build(&brows->tree, brows->brows.data, sizeof(LdgBrow), brows->brows.count,
                              cutter->allocator);
}

void ldg_brows_release(LdgBrows *brows, const LdgAllocator *allocator)
{
    ldg_array_release(&brows->brows, allocator);
    ldg_box_tree_release(&brows->tree, allocator);
    ldg_solids_release(&brows->solids, allocator);
}
