#include "patches.h"

#include "plane.h"

/* The arcs of a typed stroke fall short by this share of its radius. */
#define TYPED_TOLERANCE 0.001

/* Patches that reach less far into each other only share an edge. */
#define SEAM 8.0

static uint32_t index_at(const GArray *indices, guint i)
{
    return g_array_index(indices, uint32_t, i);
}

static GPtrArray *new_regions(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ldg_region_free);
}

LdgRegion *ldg_stroke_region(const LdgStroke *stroke)
{
    return stroke->is_patch
               ? ldg_region_new_simple(stroke->points, stroke->point_count)
               : ldg_region_new_sweep(stroke->points, stroke->point_count, stroke->radius,
                                      stroke->radius * TYPED_TOLERANCE);
}

static bool encloses(const LdgStroke *patch, LdgPoint point)
{
    return ldg_ring_holds(patch->points, patch->point_count, point);
}

bool ldg_stroke_holds(const LdgStroke *stroke, LdgPoint point)
{
    if (stroke->is_patch)
        return encloses(stroke, point);
    for (uint32_t i = 0; i < stroke->point_count; i++)
        if (ldg_segment_distance(stroke->points[i - (i > 0)], stroke->points[i], point) <=
            stroke->radius)
            return true;
    return false;
}

LdgRegion *ldg_strokes_region(const LdgStrokes *list, LdgBox box, LdgStrokeFilter wanted,
                              const void *data)
{
    g_autoptr(GArray) near = ldg_strokes_find(list, box);
    g_autoptr(GPtrArray) regions = new_regions();
    for (guint i = 0; i < near->len; i++) {
        const LdgStroke *stroke = ldg_strokes_get(list, index_at(near, i));
        if (!wanted || wanted(stroke, data))
            g_ptr_array_add(regions, ldg_stroke_region(stroke));
    }
    return ldg_region_new_union(regions);
}

/* ---- Putting in ---- */

static LdgStroke as_patch(uint32_t receiver, const GArray *ring)
{
    return (LdgStroke){receiver, 0, ldg_points_in(ring), ring->len, true};
}

static GPtrArray *list_rings_on(const LdgRegion *area, const LdgRegion *ground)
{
    GPtrArray *rings = ldg_region_list_small_rings(area, LDG_MOST_PATCH_POINTS);
    if (!ground || ldg_region_covers(ground, area))
        return rings;
    for (guint i = rings->len; i-- > 0;) {
        const GArray *ring = rings->pdata[i];
        g_autoptr(LdgRegion) patch = ldg_region_new_simple(ldg_points_in(ring), ring->len);
        if (!ldg_regions_share_area(ground, patch))
            g_ptr_array_remove_index(rings, i);
    }
    return rings;
}

uint32_t ldg_patches_insert(LdgStrokes **list, uint32_t index, uint32_t receiver,
                            const LdgRegion *area, const LdgRegion *ground)
{
    g_autoptr(GPtrArray) rings = list_rings_on(area, ground);
    for (guint i = 0; i < rings->len; i++) {
        LdgStroke patch = as_patch(receiver, rings->pdata[i]);
        ldg_strokes_insert(list, index + i, &patch);
    }
    return rings->len;
}

void ldg_patches_replace(LdgStrokes **list, uint32_t index, const LdgRegion *area,
                         const LdgRegion *ground)
{
    ldg_patches_insert(list, index + 1, ldg_strokes_get(*list, index)->receiver, area, ground);
    ldg_strokes_remove(list, index);
}

/* Of its first point along a Z-shaped curve, on which near places mostly come one after another. */
static uint64_t rank_of(const LdgStroke *stroke)
{
    uint64_t x = (uint64_t)((int64_t)stroke->points->x - INT32_MIN);
    uint64_t y = (uint64_t)((int64_t)stroke->points->y - INT32_MIN);
    uint64_t rank = 0;
    for (int bit = 31; bit >= 0; bit--)
        rank = rank << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
    return rank;
}

/* For a patch that overlaps no other receiver, and so may go anywhere in the order. Among its
 * neighbours, it keeps the boxes of the list's nodes small. */
static void insert_nearby(LdgStrokes **list, const LdgStroke *patch)
{
    uint64_t rank = rank_of(patch);
    uint32_t low = 0, high = ldg_strokes_count(*list);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rank_of(ldg_strokes_get(*list, middle)) <= rank)
            low = middle + 1;
        else
            high = middle;
    }
    ldg_strokes_insert(list, low, patch);
}

/* ---- Cutting ---- */

static bool is_as_large(const LdgRegion *result, double area, const LdgRegion *tool)
{
    return fabs(ldg_region_area(result) - area) <=
           fmin(ldg_region_area_error(result), ldg_region_area_error(tool));
}

void ldg_patches_cut(LdgStrokes **list, const LdgRegion *area, const LdgRegion *ground,
                     LdgStrokeFilter wanted, const void *data)
{
    g_autoptr(GArray) near = ldg_strokes_find(*list, ldg_region_box(area));
    for (guint i = near->len; i-- > 0;) {
        const LdgStroke *stroke = ldg_strokes_get(*list, index_at(near, i));
        g_autoptr(LdgRegion) rest = wanted(stroke, data) ? ldg_stroke_region(stroke) : NULL;
        if (!rest || !ldg_region_meets(area, rest))
            continue;
        if (ldg_region_covers(area, rest)) {
            ldg_strokes_remove(list, index_at(near, i));
            continue;
        }
        double before = ldg_region_area(rest);
        ldg_region_subtract_unrounded(rest, area);
        if (!is_as_large(rest, before, area))
            ldg_patches_replace(list, index_at(near, i), rest, ground);
    }
}

/* ---- Joining ---- */

/* Whether the ends of a segment lie well to either side of a line. */
static bool straddles(LdgPoint from, LdgPoint to, LdgPoint one, LdgPoint other)
{
    double a = (double)ldg_turn(from, to, one), b = (double)ldg_turn(from, to, other);
    return a * b < 0 && fmin(fabs(a), fabs(b)) > SEAM * ldg_point_distance(from, to);
}

static bool crosses(LdgPoint from, LdgPoint to, const LdgStroke *patch)
{
    LdgPoint start = patch->points[patch->point_count - 1];
    LdgBox box = ldg_box_between(from, to);
    for (uint32_t i = 0; i < patch->point_count; start = patch->points[i++])
        if (ldg_boxes_meet(box, ldg_box_between(start, patch->points[i])) &&
            straddles(from, to, start, patch->points[i]) &&
            straddles(start, patch->points[i], from, to))
            return true;
    return false;
}

/* Whether, within `box`, an edge of `patch` crosses one of `other` or has some of that just inside
 * it. */
static bool runs_into(const LdgStroke *patch, const LdgStroke *other, LdgBox box)
{
    static const double shares[] = {0.05, 0.95};
    double inward = ldg_is_anticlockwise(patch->points, patch->point_count) ? -SEAM : SEAM;
    LdgPoint from = patch->points[patch->point_count - 1];
    for (uint32_t i = 0; i < patch->point_count; from = patch->points[i++]) {
        LdgPoint to = patch->points[i];
        if (!ldg_boxes_meet(ldg_box_between(from, to), box))
            continue;
        LdgPair way = ldg_pair_between(from, to), across = {-way.y, way.x};
        LdgPoint inner = ldg_point_along(from, across, inward / fmax(hypot(way.x, way.y), 1));
        for (size_t j = 0; j < G_N_ELEMENTS(shares); j++) {
            LdgPoint probe = ldg_point_along(inner, way, shares[j]);
            if (ldg_boxes_meet(box, ldg_box_between(probe, probe)) && encloses(other, probe) &&
                encloses(patch, probe))
                return true;
        }
        if (crosses(from, to, other))
            return true;
    }
    return false;
}

/* Whether its place in the order is of no account. In a typed file it may be. */
static bool lies_apart(const LdgStrokes *list, const LdgStroke *patch)
{
    LdgBox box = ldg_stroke_box(patch);
    g_autoptr(GArray) near = ldg_strokes_find(list, box);
    for (guint i = 0; i < near->len; i++) {
        const LdgStroke *other = ldg_strokes_get(list, index_at(near, i));
        if (other->receiver != patch->receiver &&
            (!other->is_patch || runs_into(patch, other, ldg_stroke_box(other)) ||
             runs_into(other, patch, box)))
            return false;
    }
    return true;
}

static bool is_among(const LdgStroke *stroke, const void *strokes)
{
    return g_ptr_array_find((GPtrArray *)strokes, stroke, NULL);
}

/* The strokes of one receiver that an area meets. */
typedef struct {
    GPtrArray *regions; /* of those that can join it */
    GArray *indices;    /* of the same */
    GPtrArray *others;  /* the LdgStrokes that cannot, lent */
} Neighbours;

static void clear_neighbours(Neighbours *neighbours)
{
    g_ptr_array_unref(neighbours->regions);
    g_array_unref(neighbours->indices);
    g_ptr_array_unref(neighbours->others);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Neighbours, clear_neighbours)

static Neighbours find_neighbours(const LdgStrokes *list, uint32_t receiver, const LdgRegion *area)
{
    Neighbours found = {new_regions(), g_array_new(false, false, sizeof(uint32_t)),
                        g_ptr_array_new()};
    g_autoptr(GArray) near = ldg_strokes_find(list, ldg_region_box(area));
    for (guint i = 0; i < near->len; i++) {
        uint32_t index = index_at(near, i);
        const LdgStroke *stroke = ldg_strokes_get(list, index);
        g_autoptr(LdgRegion) region =
            stroke->receiver == receiver ? ldg_stroke_region(stroke) : NULL;
        if (!region || !ldg_region_meets(area, region))
            continue;
        if (stroke->is_patch && lies_apart(list, stroke)) {
            g_ptr_array_add(found.regions, g_steal_pointer(&region));
            g_array_append_val(found.indices, index);
        } else {
            g_ptr_array_add(found.others, (void *)stroke);
        }
    }
    return found;
}

void ldg_patches_add(LdgStrokes **list, uint32_t receiver, const LdgRegion *area,
                     const LdgRegion *ground)
{
    g_autoptr(LdgStrokes) before = ldg_strokes_ref(*list);
    g_auto(Neighbours) neighbours = find_neighbours(before, receiver, area);
    g_autoptr(LdgRegion) whole = ldg_region_copy(area);
    double had = 0;
    for (guint i = 0; i < neighbours.regions->len; i++) {
        if (ldg_region_covers(neighbours.regions->pdata[i], area))
            return;
        had += ldg_region_area(neighbours.regions->pdata[i]);
        ldg_region_add_unrounded(whole, neighbours.regions->pdata[i]);
    }
    if (is_as_large(whole, had, area))
        return;
    for (guint i = neighbours.indices->len; i-- > 0;)
        ldg_strokes_remove(list, index_at(neighbours.indices, i));
    if (neighbours.others->len)
        ldg_patches_cut(list, area, ground, is_among, neighbours.others);
    g_autoptr(GPtrArray) rings = list_rings_on(whole, ground);
    for (guint i = 0; i < rings->len; i++) {
        LdgStroke patch = as_patch(receiver, rings->pdata[i]);
        insert_nearby(list, &patch);
    }
}
