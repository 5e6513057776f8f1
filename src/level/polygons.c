#include "polygons.h"

#include "coat.h"
#include "fields.h"
#include "item_geometry.h"
#include "motion.h"
#include "paint_carry.h"
#include "polygon_look.h"
#include "region.h"
#include "tracery.h"

/* A polygon as it was before the change, and what it covers. */
typedef struct {
    LdgItem *item;
    LdgRegion *region;
    LdgBox bounds;
    double area;
} Part;

static GArray *new_ids(void)
{
    return g_array_new(false, false, sizeof(LdgId));
}

static LdgRegion *enclose(const GArray *ring)
{
    return ldg_region_new(ldg_points_in(ring), ring->len);
}

static void free_part(void *data)
{
    Part *part = data;
    ldg_item_unref(part->item);
    ldg_region_free(part->region);
    g_free(part);
}

static GPtrArray *list_parts(const LdgDocument *document, LdgIds items)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(free_part);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item->type != LDG_ITEM_POLYGON)
            continue;
        g_autoptr(GArray) outline = ldg_item_outline(document, item);
        Part part = {ldg_item_copy(item), enclose(outline), ldg_item_bounds(document, item), 0};
        part.area = ldg_region_area(part.region);
        g_ptr_array_add(parts, g_memdup2(&part, sizeof part));
    }
    return parts;
}

/* ---- New ones ---- */

static LdgFixed whole_middle(LdgFixed low, LdgFixed high)
{
    return (LdgFixed)(((int64_t)low + high) / 2 / LDG_PIXEL * LDG_PIXEL);
}

static LdgItem *make_polygon(const GArray *ring)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    LdgBox box = ldg_box_around(ldg_points_in(ring), ring->len);
    item->transform.position =
        (LdgPoint){whole_middle(box.left, box.right), whole_middle(box.top, box.bottom)};
    item->polygon->color = LDG_BARE_COLOR;
    item->polygon->point_count = ring->len;
    item->polygon->points = g_new(LdgPoint, ring->len);
    for (guint i = 0; i < ring->len; i++)
        item->polygon->points[i] =
            ldg_point_minus(ldg_points_in(ring)[i], item->transform.position);
    return item;
}

GArray *ldg_polygons_add(LdgEdit *edit, uint32_t layer, const GArray *ring, LdgCollision collision,
                         const LdgItem *like)
{
    g_autoptr(LdgRegion) region = enclose(ring);
    g_autoptr(GPtrArray) rings = ldg_region_list_rings(region);
    if (rings->len == 0)
        return NULL;
    LdgId group = rings->len > 1 ? ldg_edit_new_id(edit) : 0;
    GArray *added = new_ids();
    for (guint i = 0; i < rings->len; i++) {
        LdgItem *item = make_polygon(rings->pdata[i]);
        item->group = group;
        item->polygon->collision = collision;
        if (like)
            ldg_polygon_take_look(item, like);
        LdgId id = ldg_edit_add_item(edit, (LdgLocation){layer, LDG_NO_INDEX}, item);
        g_array_append_val(added, id);
    }
    return added;
}

/* ---- Giving a polygon the shape of a region ---- */

static bool colors_match(LdgColor a, LdgColor b)
{
    for (int shift = 0; shift < 32; shift += 8)
        if (ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > 1)
            return false;
    return true;
}

/* Such as the joints that are left along the side of two merged boxes. */
static bool is_idle(LdgKnot before, LdgKnot knot, LdgKnot after)
{
    if (knot.round > 0 || ldg_knot_is_bent(before) || ldg_knot_is_bent(knot))
        return false;
    LdgKnot without =
        ldg_knot_between(before, after, ldg_segment_share(before.point, after.point, knot.point));
    return ldg_point_distance(without.point, knot.point) < 3 &&
           colors_match(without.color, knot.color) && ABS((int64_t)without.uv.u - knot.uv.u) < 9 &&
           ABS((int64_t)without.uv.v - knot.uv.v) < 9;
}

static void drop_idle_knots(GArray *knots)
{
    for (guint i = knots->len; i-- > 0 && knots->len > 3;) {
        const LdgKnot *knot = ldg_knots_in(knots);
        if (is_idle(knot[(i + knots->len - 1) % knots->len], knot[i], knot[(i + 1) % knots->len]))
            g_array_remove_index(knots, i);
    }
}

static void fit_to_ring(LdgItem *item, const GArray *ring, const LdgTracery *tracery,
                        const LdgCoat *coat)
{
    g_autoptr(GArray) knots = ldg_tracery_follow(tracery, ring);
    for (guint i = 0; i < knots->len; i++)
        ldg_coat_apply(coat, &ldg_knots_in(knots)[i]);
    drop_idle_knots(knots);
    for (guint i = 0; i < knots->len; i++)
        ldg_knots_in(knots)[i] = ldg_knot_from_world(item, ldg_knots_in(knots)[i]);
    ldg_polygon_set_knots(item->polygon, knots);
}

/* It has the same transform, so the texture runs on from one to the other. */
static LdgId add_sibling(LdgEdit *edit, const LdgItem *item)
{
    LdgLocation location;
    ldg_document_locate(ldg_edit_peek(edit), item->id, &location);
    location.index++;
    LdgItem *sibling = ldg_item_copy(item);
    sibling->id = sibling->member = 0;
    sibling->prefab = LDG_NO_INDEX;
    return ldg_edit_add_item(edit, location, sibling);
}

/* `items` are those whose colours count, starting with the one to shape. The curves of a `cutter`,
 * which may be NULL, count too. */
static void reshape(LdgEdit *edit, GPtrArray *items, LdgItem *cutter, const LdgRegion *region,
                    GArray *results)
{
    const LdgItem *keeper = items->pdata[0];
    g_autoptr(LdgCoat) coat = ldg_coat_new(items);
    if (cutter)
        g_ptr_array_add(items, cutter);
    g_autoptr(LdgTracery) tracery = ldg_tracery_new(items);
    g_autoptr(GPtrArray) rings = ldg_region_list_rings(region);
    bool stays_one = ldg_region_has_holes(region) || (keeper->sequence && rings->len > 1);
    LdgId group = !keeper->group && stays_one ? ldg_edit_new_id(edit) : keeper->group;
    if (rings->len == 0)
        ldg_edit_remove_items(edit, (LdgIds){&keeper->id, 1});
    for (guint i = 0; i < rings->len; i++) {
        LdgId id = i == 0 ? keeper->id : add_sibling(edit, keeper);
        LdgItem *item = ldg_edit_item(edit, id);
        item->group = group;
        fit_to_ring(item, rings->pdata[i], tracery, coat);
        ldg_item_trim_paint(ldg_edit_peek(edit), item);
        g_array_append_val(results, id);
    }
}

/* ---- Merging ---- */

static int largest_first(const void *a, const void *b)
{
    const Part *one = *(Part *const *)a, *other = *(Part *const *)b;
    return (one->area < other->area) - (one->area > other->area);
}

static int back_to_front(const void *a, const void *b, void *document)
{
    LdgLocation one, other;
    ldg_document_locate(document, (*(Part *const *)a)->item->id, &one);
    ldg_document_locate(document, (*(Part *const *)b)->item->id, &other);
    return one.layer != other.layer ? ldg_sign((int64_t)one.layer - other.layer)
                                    : ldg_sign((int64_t)one.index - other.index);
}

static void merge_paint(LdgEdit *edit, GPtrArray *parts, LdgItem *keeper, const LdgRegion *whole)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_copy(parts, NULL, NULL);
    g_ptr_array_set_free_func(stack, NULL);
    g_ptr_array_sort_with_data(stack, back_to_front, (void *)ldg_edit_peek(edit));
    for (guint i = 0; i < stack->len; i++)
        stack->pdata[i] = ((Part *)stack->pdata[i])->item;
    ldg_item_merge_paint(ldg_edit_peek(edit), keeper, stack, whole);
    ldg_edit_replace_item(edit, ldg_item_copy(keeper));
}

/* Adds the parts to `region`, and gives that shape to the largest. */
static void unite(LdgEdit *edit, GPtrArray *parts, LdgRegion *region, GArray *results)
{
    g_ptr_array_sort(parts, largest_first);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_autoptr(GArray) absorbed = new_ids();
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = parts->pdata[i];
        ldg_region_add(region, part->region);
        g_ptr_array_add(items, part->item);
        if (i > 0)
            g_array_append_val(absorbed, part->item->id);
    }
    merge_paint(edit, parts, items->pdata[0], region);
    ldg_edit_remove_items(edit, ldg_ids_of(absorbed));
    reshape(edit, items, NULL, region, results);
}

/* Or else a lift or a door would be lost in the ground that it touches. */
static bool behave_alike(const Part *a, const Part *b)
{
    return g_strcmp0(a->item->door, b->item->door) == 0 && ldg_items_move_alike(a->item, b->item);
}

static bool parts_join(const Part *a, const Part *b)
{
    return ldg_boxes_meet(a->bounds, b->bounds) && behave_alike(a, b) &&
           ldg_regions_join(a->region, b->region);
}

/* Takes the last of `parts` out of them, with all that hang together with it. */
static GPtrArray *take_cluster(GPtrArray *parts)
{
    GPtrArray *cluster = g_ptr_array_new_with_free_func(free_part);
    g_ptr_array_add(cluster, g_ptr_array_steal_index(parts, parts->len - 1));
    for (guint i = 0; i < cluster->len; i++)
        for (guint j = parts->len; j-- > 0;)
            if (parts_join(cluster->pdata[i], parts->pdata[j]))
                g_ptr_array_add(cluster, g_ptr_array_steal_index_fast(parts, j));
    return cluster;
}

GArray *ldg_polygons_merge(LdgEdit *edit, LdgIds items)
{
    g_autoptr(GPtrArray) parts = list_parts(ldg_edit_peek(edit), items);
    GArray *results = NULL;
    while (parts->len > 0) {
        g_autoptr(GPtrArray) cluster = take_cluster(parts);
        if (cluster->len == 1)
            continue;
        results = results ? results : new_ids();
        g_autoptr(LdgRegion) region = ldg_region_new(NULL, 0);
        unite(edit, cluster, region, results);
    }
    return results;
}

GArray *ldg_polygons_extend(LdgEdit *edit, LdgIds items, const GArray *ring)
{
    g_autoptr(GPtrArray) parts = list_parts(ldg_edit_peek(edit), items);
    g_autoptr(LdgRegion) region = enclose(ring);
    for (guint i = parts->len; i-- > 0;)
        if (!ldg_regions_join(((Part *)parts->pdata[i])->region, region))
            g_ptr_array_remove_index(parts, i);
    if (parts->len == 0)
        return NULL;
    g_ptr_array_sort(parts, largest_first);
    for (guint i = parts->len; i-- > 1;)
        if (!behave_alike(parts->pdata[0], parts->pdata[i]))
            g_ptr_array_remove_index(parts, i);
    GArray *results = new_ids();
    unite(edit, parts, region, results);
    return results;
}

/* ---- Carving ---- */

static GArray *carve(LdgEdit *edit, const GPtrArray *parts, const LdgRegion *hole, LdgItem *cutter)
{
    GArray *results = NULL;
    for (guint i = 0; i < parts->len; i++) {
        Part *part = parts->pdata[i];
        if (!ldg_regions_overlap(part->region, hole))
            continue;
        results = results ? results : new_ids();
        ldg_region_subtract(part->region, hole);
        g_autoptr(GPtrArray) items = g_ptr_array_new();
        g_ptr_array_add(items, part->item);
        reshape(edit, items, cutter, part->region, results);
    }
    return results;
}

GArray *ldg_polygons_carve(LdgEdit *edit, LdgIds items, const GArray *ring)
{
    g_autoptr(GPtrArray) parts = list_parts(ldg_edit_peek(edit), items);
    g_autoptr(LdgRegion) hole = enclose(ring);
    return carve(edit, parts, hole, NULL);
}

GArray *ldg_polygons_carve_by_front(LdgEdit *edit, LdgIds items)
{
    g_autoptr(GPtrArray) parts = list_parts(ldg_edit_peek(edit), items);
    if (parts->len == 0)
        return NULL;
    g_ptr_array_sort_with_data(parts, back_to_front, (void *)ldg_edit_peek(edit));
    Part *cutter = g_ptr_array_steal_index(parts, parts->len - 1);
    GArray *results = carve(edit, parts, cutter->region, cutter->item);
    if (results)
        ldg_edit_remove_items(edit, (LdgIds){&cutter->item->id, 1});
    free_part(cutter);
    return results;
}
