#include "paint_carry.h"

#include "item_list.h"
#include "paint.h"
#include "patches.h"
#include "plane.h"
#include "receiver_uses.h"

/* A map that is this near to keeping circles round only differs by rounding. */
#define ROUND_ENOUGH 1e-4

/* How far a place may stray on its way to the world and back. */
#define ROUNDING 10

static const LdgStrokes *strokes_of(const LdgItem *item)
{
    return item->paint ? item->paint->strokes : NULL;
}

static void set_strokes(LdgItem *item, const LdgStrokes *strokes)
{
    ldg_item_set_paint(item, item->paint->receives, item->paint->receive_count, strokes);
}

/* ---- Mapping ---- */

static bool keeps_circles(LdgAffine map)
{
    double across = hypot(map.xx, map.yx), down = hypot(map.xy, map.yy);
    return fabs(across - down) <= ROUND_ENOUGH * across &&
           fabs(map.xx * map.xy + map.yx * map.yy) <= ROUND_ENOUGH * across * down;
}

/* It keeps its points, so what lay side by side still does. */
static void append_points(LdgStrokes **list, const LdgStroke *stroke, LdgAffine map)
{
    g_autofree LdgPoint *points = g_new(LdgPoint, stroke->point_count);
    for (uint32_t i = 0; i < stroke->point_count; i++)
        points[i] = ldg_affine_apply(map, stroke->points[i]);
    LdgStroke mapped = *stroke;
    mapped.points = points;
    mapped.radius = ldg_nearest_fixed(stroke->radius * hypot(map.xx, map.yx));
    ldg_strokes_append(list, &mapped);
}

/* Takes over `region`. */
static void append_region(LdgStrokes **list, uint32_t receiver, LdgRegion *region, LdgAffine map)
{
    ldg_region_map(region, map);
    ldg_patches_insert(list, ldg_strokes_count(*list), receiver, region, NULL);
    ldg_region_free(region);
}

static void append_mapped(LdgStrokes **list, const LdgStroke *stroke, LdgAffine map)
{
    if (stroke->is_patch || !stroke->radius || keeps_circles(map))
        append_points(list, stroke, map);
    else
        append_region(list, stroke->receiver, ldg_stroke_region(stroke), map);
}

void ldg_item_map_paint(LdgItem *item, LdgAffine map)
{
    if (!strokes_of(item))
        return;
    g_autoptr(LdgStrokes) mapped = NULL;
    for (uint32_t i = 0; i < ldg_strokes_count(strokes_of(item)); i++)
        append_mapped(&mapped, ldg_strokes_get(strokes_of(item), i), map);
    set_strokes(item, mapped);
}

void ldg_object_resize_paint(LdgItem *object, LdgPoint from, LdgPoint to)
{
    if (!ldg_point_equal(from, to) && MIN(from.x, from.y) > 0 && MIN(to.x, to.y) > 0)
        ldg_item_map_paint(object, ldg_affine_scale((double)to.x / from.x, (double)to.y / from.y));
}

static bool is_painted_object(const LdgItem *item, uint32_t model)
{
    return item->type == LDG_ITEM_OBJECT && item->object->model == model && strokes_of(item);
}

static void resize_in_prefab(LdgEdit *edit, uint32_t prefab, uint32_t model, LdgPoint from,
                             LdgPoint to)
{
    LdgItemList *items = ((LdgPrefab *)ldg_edit_peek(edit)->prefabs->pdata[prefab])->items;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        if (!is_painted_object(ldg_item_list_get(items, i), model))
            continue;
        LdgItem *copy = ldg_item_copy(ldg_item_list_get(items, i));
        ldg_object_resize_paint(copy, from, to);
        items = ((LdgPrefab *)ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, prefab))->items;
        ldg_item_list_set(items, i, copy);
    }
}

static void resize_users(LdgEdit *edit, uint32_t model, LdgPoint from, LdgPoint to, bool own_only)
{
    if (ldg_point_equal(from, to))
        return;
    g_autoptr(GPtrArray) users = ldg_document_search(ldg_edit_peek(edit), LDG_TRAIT_MODEL, model);
    for (guint i = 0; i < users->len; i++) {
        const LdgItem *item = users->pdata[i];
        if (is_painted_object(item, model))
            ldg_object_resize_paint(ldg_edit_item(edit, item->id), from, to);
    }
    for (uint32_t i = 0; i < ldg_edit_peek(edit)->prefabs->len; i++)
        if (!own_only || !((LdgPrefab *)ldg_edit_peek(edit)->prefabs->pdata[i])->library)
            resize_in_prefab(edit, i, model, from, to);
}

void ldg_edit_resize_paint(LdgEdit *edit, uint32_t model, LdgPoint from, LdgPoint to)
{
    resize_users(edit, model, from, to, false);
}

void ldg_edit_resize_own_paint(LdgEdit *edit, uint32_t model, LdgPoint from, LdgPoint to)
{
    resize_users(edit, model, from, to, true);
}

/* ---- Trimming ---- */

void ldg_item_trim_paint(const LdgDocument *document, LdgItem *item)
{
    if (!strokes_of(item))
        return;
    g_autoptr(LdgStrokes) strokes = ldg_strokes_ref(strokes_of(item));
    g_autoptr(LdgRegion) ground = ldg_item_ground(document, item);
    g_autoptr(LdgRegion) reach = ldg_item_reach(item, ground);
    g_autoptr(LdgRegion) loose = ldg_item_reach(item, reach);
    for (uint32_t i = ldg_strokes_count(strokes); i-- > 0;) {
        const LdgStroke *stroke = ldg_strokes_get(strokes, i);
        g_autoptr(LdgRegion) region = ldg_stroke_region(stroke);
        if (!ldg_regions_share_area(ground, region)) {
            ldg_strokes_remove(&strokes, i);
        } else if (stroke->is_patch && !ldg_region_covers(loose, region)) {
            ldg_region_intersect(region, reach);
            ldg_patches_replace(&strokes, i, region, ground);
        }
    }
    set_strokes(item, strokes);
}

/* ---- Merging ---- */

bool ldg_items_receive_alike(const LdgItem *a, const LdgItem *b)
{
    LdgPaint one = a->paint ? *a->paint : (LdgPaint){0},
             other = b->paint ? *b->paint : (LdgPaint){0};
    return one.receive_count == other.receive_count &&
           (!one.receive_count ||
            !memcmp(one.receives, other.receives, one.receive_count * sizeof(uint32_t)));
}

/* In its own space: where its paint may stay. That is its reach, less `taken` and the rest of
 * `whole`, which are in the world. */
static LdgRegion *find_share(const LdgItem *part, const LdgRegion *ground, const LdgRegion *whole,
                             const LdgRegion *taken)
{
    LdgAffine from_world = ldg_affine_invert(ldg_affine_of(&part->transform));
    g_autoptr(LdgRegion) rest = ldg_region_copy(whole), front = ldg_region_copy(taken);
    ldg_region_map(rest, from_world);
    ldg_region_map(front, from_world);
    /* Or rounding would leave threads of the rest along its own edge. */
    g_autoptr(LdgRegion) own = ldg_region_copy(ground);
    ldg_region_grow(own, ROUNDING);
    ldg_region_subtract(rest, own);
    LdgRegion *share = ldg_item_reach(part, ground);
    ldg_region_subtract(share, rest);
    ldg_region_subtract(share, front);
    return share;
}

static void append_base(LdgStrokes **list, const LdgItem *part, const LdgRegion *share,
                        LdgAffine map)
{
    if (ldg_item_base_receiver(part) == LDG_NO_INDEX)
        return;
    g_autoptr(LdgRegion) above =
        ldg_strokes_region(strokes_of(part), ldg_region_box(share), NULL, NULL);
    LdgRegion *shown = ldg_region_copy(share);
    ldg_region_subtract(shown, above);
    append_region(list, ldg_item_base_receiver(part), shown, map);
}

static void append_strokes(LdgStrokes **list, const LdgItem *part, const LdgRegion *share,
                           LdgAffine map)
{
    for (uint32_t i = 0; i < ldg_strokes_count(strokes_of(part)); i++) {
        const LdgStroke *stroke = ldg_strokes_get(strokes_of(part), i);
        g_autoptr(LdgRegion) region = ldg_stroke_region(stroke);
        if (ldg_region_covers(share, region)) {
            append_mapped(list, stroke, map);
            continue;
        }
        ldg_region_intersect(region, share);
        append_region(list, stroke->receiver, g_steal_pointer(&region), map);
    }
}

static bool all_receive(const GPtrArray *parts, uint32_t receiver)
{
    for (guint i = 0; i < parts->len; i++)
        if (!ldg_item_receives(parts->pdata[i], receiver))
            return false;
    return true;
}

void ldg_item_merge_paint(const LdgDocument *document, LdgItem *keeper, const GPtrArray *parts,
                          const LdgRegion *whole)
{
    bool alike = true, any_strokes = false;
    for (guint i = 0; i < parts->len; i++) {
        alike &= ldg_items_receive_alike(parts->pdata[i], keeper);
        any_strokes |= strokes_of(parts->pdata[i]) != NULL;
    }
    if (alike && !any_strokes)
        return;

    LdgAffine to_keeper = ldg_affine_invert(ldg_affine_of(&keeper->transform));
    g_autoptr(LdgStrokes) strokes = NULL;
    g_autoptr(LdgRegion) taken = ldg_region_new(NULL, 0);
    for (guint i = parts->len; i-- > 0;) {
        const LdgItem *part = parts->pdata[i];
        LdgAffine to_world = ldg_affine_of(&part->transform);
        g_autoptr(LdgRegion) ground = ldg_item_ground(document, part);
        g_autoptr(LdgRegion) share = part->paint ? find_share(part, ground, whole, taken) : NULL;
        if (share && !alike)
            append_base(&strokes, part, share, ldg_affine_then(to_world, to_keeper));
        if (share)
            append_strokes(&strokes, part, share, ldg_affine_then(to_world, to_keeper));
        ldg_region_map(ground, to_world);
        ldg_region_add(taken, ground);
    }
    /* Decals fall on all of what receives theirs, even under other paint. */
    g_autoptr(GArray) common = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; keeper->paint && i < keeper->paint->receive_count; i++)
        if (all_receive(parts, keeper->paint->receives[i]))
            g_array_append_val(common, keeper->paint->receives[i]);
    ldg_item_set_paint(keeper, (void *)common->data, common->len, strokes);
}
