#include "thing_shapes.h"

#include "region.h"

#define LINE_THICKNESS LDG_PIXEL
#define ROUND_POINTS 24

/* ---- Places ---- */

LdgBox ldg_map_tile_art(const LdgMapTile *tile, LdgBox box)
{
    LdgPair room = ldg_box_extent(box), scale = {room.x / tile->size.x, room.y / tile->size.y};
    if (tile->keeps_proportions)
        scale.x = scale.y = fmin(scale.x, scale.y);
    LdgPair size = {tile->size.x * scale.x, tile->size.y * scale.y};
    return ldg_box_from_corner(
        (LdgPair){box.left + (room.x - size.x) / 2 + tile->offset.x * scale.x,
                  box.top + (room.y - size.y) / 2 + tile->offset.y * scale.y},
        size);
}

LdgMapThing ldg_map_cell_thing(const LdgMap *map, const LdgMapGrid *grid, int column, int row,
                               uint32_t cell)
{
    const LdgMapTile *tile = ldg_map_tile(map, cell);
    LdgPoint size = tile->fits_cell ? grid->step : tile->size;
    LdgBox box = {0, -size.y, size.x, 0}, art = ldg_map_tile_art(tile, box);
    if (cell & LDG_FLIP_DIAGONAL) {
        /* It is turned about its middle, and then stood on the corner again. */
        LdgPair extent = ldg_box_extent(art);
        box = (LdgBox){0, -size.x, size.y, 0};
        art = ldg_box_from_corner((LdgPair){art.left + (size.y - size.x + extent.x - extent.y) / 2,
                                            art.top + (size.y - size.x + extent.y - extent.x) / 2},
                                  (LdgPair){extent.y, extent.x});
    }
    return (LdgMapThing){
        .id = ldg_map_cell_id(grid->key, column, row),
        .position = {ldg_nearest_fixed(grid->origin.x + (double)column * grid->step.x),
                     ldg_nearest_fixed(grid->origin.y + (row + 1.0) * grid->step.y)},
        .box = box,
        .cell = cell,
        .art = art,
        .tint = 0xffffffff,
        .is_tile = true,
    };
}

static LdgPoint place_pair(const LdgMapThing *thing, LdgPair pair)
{
    return ldg_point_along(thing->position,
                           thing->rotation ? ldg_pair_turn(pair, thing->rotation) : pair, 1);
}

LdgPoint ldg_thing_to_world(const LdgMapThing *thing, LdgPoint point)
{
    return place_pair(thing, (LdgPair){point.x, point.y});
}

static LdgScale scale_between(double length, LdgFixed own, bool flips)
{
    const double most = 20000.0 * LDG_SCALE_ONE;
    return (LdgScale)lround(fmin(length / own * LDG_SCALE_ONE, most)) * (flips ? -1 : 1);
}

/* The diagonal flip is a flip in y and then a quarter turn. */
LdgTransform ldg_thing_art_transform(const LdgMap *map, const LdgMapThing *thing)
{
    LdgPoint own = ldg_map_tile(map, thing->cell)->size;
    LdgPair size = ldg_box_extent(thing->art);
    LdgPoint middle =
        place_pair(thing, (LdgPair){thing->art.left + size.x / 2, thing->art.top + size.y / 2});
    bool flips_x = thing->cell & LDG_FLIP_X, flips_y = thing->cell & LDG_FLIP_Y;
    if (thing->cell & LDG_FLIP_DIAGONAL)
        return (LdgTransform){middle, scale_between(size.y, own.x, flips_y),
                              scale_between(size.x, own.y, !flips_x),
                              thing->rotation + 90 * LDG_DEGREE};
    return (LdgTransform){middle, scale_between(size.x, own.x, flips_x),
                          scale_between(size.y, own.y, flips_y), thing->rotation};
}

static void list_corners(LdgBox box, LdgPoint corners[4])
{
    corners[0] = (LdgPoint){box.left, box.top};
    corners[1] = (LdgPoint){box.right, box.top};
    corners[2] = (LdgPoint){box.right, box.bottom};
    corners[3] = (LdgPoint){box.left, box.bottom};
}

LdgBox ldg_thing_bounds(const LdgMapThing *thing)
{
    LdgPoint corners[4];
    list_corners(thing->box, corners);
    for (int i = 0; i < 4; i++)
        corners[i] = ldg_thing_to_world(thing, corners[i]);
    return ldg_box_around(corners, 4);
}

/* ---- Outlines ---- */

static void add_point(GArray *points, LdgPoint point)
{
    if (points->len == 0 || !ldg_point_equal(ldg_points_in(points)[points->len - 1], point))
        g_array_append_val(points, point);
}

/* An ellipse, or a box whose short sides are half circles. */
static void add_round(GArray *outline, LdgBox box, bool is_capsule)
{
    LdgPair size = ldg_box_extent(box), radii = {size.x / 2, size.y / 2};
    if (is_capsule)
        radii.x = radii.y = fmin(radii.x, radii.y);
    for (int quarter = 0; quarter < 4; quarter++) {
        LdgPair middle = {quarter == 0 || quarter == 3 ? box.right - radii.x : box.left + radii.x,
                          quarter < 2 ? box.bottom - radii.y : box.top + radii.y};
        for (int i = 0; i <= ROUND_POINTS / 4; i++) {
            LdgPair way = ldg_pair_turn((LdgPair){1, 0},
                                        (quarter * 90 + i * 360 / ROUND_POINTS) * LDG_DEGREE);
            add_point(outline, (LdgPoint){ldg_nearest_fixed(middle.x + way.x * radii.x),
                                          ldg_nearest_fixed(middle.y + way.y * radii.y)});
        }
    }
    if (ldg_point_equal(ldg_points_in(outline)[0], ldg_points_in(outline)[outline->len - 1]))
        g_array_set_size(outline, outline->len - 1);
}

static LdgPair unit_between(LdgPoint from, LdgPoint to)
{
    double length = fmax(ldg_point_distance(from, to), 1);
    LdgPair way = ldg_pair_between(from, to);
    return (LdgPair){way.x / length, way.y / length};
}

static void add_line(GArray *outline, const LdgPoint *line, guint count)
{
    double side = line[count - 1].x < line[0].x ? -LINE_THICKNESS : LINE_THICKNESS;
    g_array_append_vals(outline, line, count);
    for (guint i = count; i-- > 0;) {
        LdgPair in = unit_between(line[i > 0 ? i - 1 : i], line[i]);
        LdgPair out = unit_between(line[i], line[i + 1 < count ? i + 1 : i]);
        double mitre = 1 / fmax(1 + ldg_pair_dot(in, out), 0.5);
        LdgPoint point =
            ldg_point_along(line[i], (LdgPair){-in.y - out.y, in.x + out.x}, side * mitre);
        g_array_append_val(outline, point);
    }
}

GArray *ldg_thing_dup_outline(const LdgMapThing *thing)
{
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    LdgBox box = thing->box;
    LdgPoint corners[4];
    list_corners(box, corners);
    if (thing->shape == LDG_THING_POLYGON)
        g_array_append_vals(outline, thing->points->data, thing->points->len);
    else if (thing->shape == LDG_THING_POLYLINE)
        add_line(outline, ldg_points_in(thing->points), thing->points->len);
    else if (box.left == box.right || box.top == box.bottom)
        add_line(outline, (LdgPoint[]){corners[0], corners[2]}, 2);
    else if (thing->shape != LDG_THING_BOX &&
             MIN(box.right - box.left, box.bottom - box.top) >= LDG_PIXEL)
        add_round(outline, box, thing->shape == LDG_THING_CAPSULE);
    else
        g_array_append_vals(outline, corners, 4);
    return outline;
}

GArray *ldg_thing_dup_placed_outline(const LdgMapThing *thing)
{
    GArray *outline = ldg_thing_dup_outline(thing);
    for (guint i = 0; i < outline->len; i++)
        ldg_points_in(outline)[i] = ldg_thing_to_world(thing, ldg_points_in(outline)[i]);
    return outline;
}

static GPtrArray *dup_merged(const GPtrArray *shapes)
{
    g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_region_free);
    for (guint i = 0; i < shapes->len; i++) {
        const GArray *ring = shapes->pdata[i];
        g_ptr_array_add(regions, ldg_region_new(ldg_points_in(ring), ring->len));
    }
    g_autoptr(LdgRegion) whole = ldg_region_new_union(regions);
    return ldg_region_list_rings(whole);
}

static bool is_whole_box(const GArray *outline, LdgPoint size)
{
    uint32_t corners = 0;
    for (guint i = 0; i < outline->len; i++) {
        LdgPoint point = ldg_points_in(outline)[i];
        if (ldg_abs(point.x) == size.x / 2 && ldg_abs(point.y) == size.y / 2)
            corners |= 1U << (2 * (point.x > 0) + (point.y > 0));
    }
    return outline->len == 4 && corners == 0xf;
}

GArray *ldg_map_tile_dup_outline(const LdgMapTile *tile)
{
    if (!tile->shapes)
        return NULL;
    g_autoptr(GPtrArray) rings =
        tile->shapes->len > 1 ? dup_merged(tile->shapes) : g_ptr_array_ref(tile->shapes);
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    for (guint i = 0; i < rings->len; i++) {
        const GArray *ring = rings->pdata[i];
        if (i > 0)
            g_array_append_vals(outline, ((GArray *)rings->pdata[0])->data, 1);
        g_array_append_vals(outline, ring->data, ring->len);
        if (i > 0)
            g_array_append_vals(outline, ring->data, 1);
    }
    for (guint i = 0; i < outline->len; i++)
        ldg_points_in(outline)[i] = ldg_point_minus(ldg_points_in(outline)[i],
                                                    (LdgPoint){tile->size.x / 2, tile->size.y / 2});
    return outline->len < 3 || is_whole_box(outline, tile->size) ? NULL : g_steal_pointer(&outline);
}
