#include "arrange.h"

#include "affine.h"
#include "convoys.h"
#include "fixed.h"
#include "hosts.h"
#include "item_geometry.h"
#include "item_list.h"

#include <math.h>

static GArray *new_ids(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LdgId));
}

static const LdgItem *look_up(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

/* ---- Transforms ---- */

/* A body may stand with its middle beyond a corner, and a stop may be typed a little off. */
#define NEAR_GROUND (24 * LDG_PIXEL)

static bool has_places(const LdgItem *item)
{
    const LdgPatrol *patrol = item->type == LDG_ITEM_CHARACTER ? &item->character->patrol : NULL;
    return patrol && (patrol->stop_count || patrol->banned_count || patrol->preferred_count);
}

/* What the stops and links on the shapes among them lie in. Empty if no character there has any. */
static LdgBox find_moving_ground(const LdgEdit *edit, LdgIds items)
{
    bool matters = false;
    for (uint32_t i = 0; i < items.count && !matters; i++)
        matters = has_places(look_up(edit, items.ids[i]));
    LdgBox ground = LDG_EMPTY_BOX;
    for (uint32_t i = 0; matters && i < items.count; i++) {
        const LdgItem *item = look_up(edit, items.ids[i]);
        if (item->type == LDG_ITEM_POLYGON || item->type == LDG_ITEM_OBJECT)
            ground = ldg_box_union(ground, ldg_item_bounds(ldg_edit_peek(edit), item));
    }
    return ldg_box_is_empty(ground) ? ground : ldg_box_grow(ground, NEAR_GROUND, NEAR_GROUND);
}

static void apply(LdgEdit *edit, LdgIds items, LdgAffine map)
{
    LdgBox ground = find_moving_ground(edit, items);
    bool is_one_convoy = ldg_document_is_one_convoy(ldg_edit_peek(edit), items);
    for (uint32_t i = 0; i < items.count; i++) {
        LdgItem *item = ldg_edit_item(edit, items.ids[i]);
        if (has_places(item) && ldg_edit_has_added(edit, item->id)) {
            ldg_item_carry(item, map);
            continue;
        }
        (is_one_convoy ? ldg_item_stretch_in_place : ldg_item_apply_affine)(item, map);
        if (has_places(item))
            ldg_patrol_apply_affine(&item->character->patrol, map, ground);
    }
    ldg_edit_keep_convoys(edit, items);
}

static void shift(LdgEdit *edit, LdgIds items, LdgPoint offset)
{
    if (offset.x || offset.y)
        apply(edit, items, ldg_affine_shift(offset.x, offset.y));
}

void ldg_edit_translate(LdgEdit *edit, LdgIds items, LdgPoint offset)
{
    ldg_edit_catch_up_decals(edit);
    shift(edit, items, offset);
}

/* A shear goes into a polygon's points, so its transform would not tell its decals the way. */
static GArray *add_decals_on_polygons(const LdgEdit *edit, LdgIds items)
{
    GArray *ids = ldg_document_widen_to_decals(ldg_edit_peek(edit), items);
    LdgId *all = (void *)ids->data;
    uint32_t count = items.count;
    for (uint32_t i = items.count; i < ids->len; i++)
        if (look_up(edit, ldg_item_host(look_up(edit, all[i])))->type == LDG_ITEM_POLYGON)
            all[count++] = all[i];
    return g_array_set_size(ids, count);
}

static void transform_about(LdgEdit *edit, LdgIds items, LdgDisplacement motion, double x, double y)
{
    if (motion.scale_x == 1 && motion.scale_y == 1 && motion.rotation % (360 * LDG_DEGREE) == 0) {
        ldg_edit_translate(edit, items, motion.offset);
        return;
    }
    LdgAffine map = ldg_affine_then(ldg_affine_shift(-x, -y), ldg_affine_turn(-motion.axes));
    map = ldg_affine_then(map, ldg_affine_scale(motion.scale_x, motion.scale_y));
    map = ldg_affine_then(map, ldg_affine_turn(motion.axes + motion.rotation));
    ldg_edit_catch_up_decals(edit);
    g_autoptr(GArray) moving = add_decals_on_polygons(edit, items);
    apply(edit, ldg_ids_of(moving),
          ldg_affine_then(map, ldg_affine_shift(x + motion.offset.x, y + motion.offset.y)));
}

void ldg_edit_transform(LdgEdit *edit, LdgIds items, LdgDisplacement motion)
{
    transform_about(edit, items, motion, motion.pivot.x, motion.pivot.y);
}

static void transform_in_place(LdgEdit *edit, LdgIds items, LdgDisplacement motion)
{
    LdgBox box = ldg_items_bounds(ldg_edit_peek(edit), items);
    transform_about(edit, items, motion, ((double)box.left + box.right) / 2,
                    ((double)box.top + box.bottom) / 2);
}

/* A character stays upright, so its body goes where its mirror image would be, and not its feet. */
static void right_characters(LdgEdit *edit, LdgIds items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        LdgItem *item = ldg_edit_item(edit, items.ids[i]);
        if (item->type == LDG_ITEM_CHARACTER)
            ldg_item_apply_affine(
                item,
                ldg_affine_shift(0, ldg_character_movement(ldg_edit_peek(edit), item).height));
    }
}

void ldg_edit_flip(LdgEdit *edit, LdgIds items, LdgAxis axis)
{
    double x = axis == LDG_AXIS_X ? -1 : 1;
    transform_in_place(edit, items, (LdgDisplacement){.scale_x = x, .scale_y = -x});
    if (axis == LDG_AXIS_Y)
        right_characters(edit, items);
}

void ldg_edit_rotate(LdgEdit *edit, LdgIds items, LdgAngle angle)
{
    transform_in_place(edit, items,
                       (LdgDisplacement){.scale_x = 1, .scale_y = 1, .rotation = angle});
}

/* ---- The order ---- */

/* Neighbours that only touch do not overlap. */
static bool overlap(LdgBox a, LdgBox b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static bool overlaps_any(LdgBox box, const GArray *boxes)
{
    for (uint32_t i = boxes->len; i-- > 0;)
        if (overlap(box, g_array_index(boxes, LdgBox, i)))
            return true;
    return false;
}

/* Decals lie on their receivers, so their order counts only among themselves. */
static uint32_t stack_of(const LdgItem *item)
{
    return item->type == LDG_ITEM_DECAL ? 2 : 1;
}

/* Walks through the layer from the hindmost of them, picking them up, until it meets an item that
 * overlaps one of those. `step` is 1 to go forwards, or -1. */
static void step_past(LdgEdit *edit, const LdgLocatedItem *found, uint32_t count, int step)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    uint32_t layer = found->location.layer;
    const LdgItemList *items = ldg_document_layer(document, layer)->items;
    uint32_t length = ldg_item_list_count(items);
    g_autoptr(GArray) carried = new_ids();
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    LdgBox all = LDG_EMPTY_BOX;
    uint32_t stacks = 0;

    uint32_t at = found[step > 0 ? 0 : count - 1].location.index;
    for (; at < length; at += (uint32_t)step) {
        const LdgItem *item = ldg_item_list_get(items, at);
        LdgBox box = ldg_item_bounds(document, item);
        uint32_t next = step > 0 ? carried->len : count - 1 - carried->len;
        if (next < count && found[next].location.index == at) {
            g_array_append_val(carried, item->id);
            g_array_append_val(boxes, box);
            all = ldg_box_union(all, box);
            stacks |= stack_of(item);
        } else if (!item->hidden && stacks & stack_of(item) && overlap(box, all) &&
                   overlaps_any(box, boxes)) {
            break;
        }
    }
    if (at >= length)
        return;

    /* They do not come to lie within another group. */
    LdgId group = ldg_item_list_get(items, at)->group;
    while (group && group != found->item->group && at + (uint32_t)step < length &&
           ldg_item_list_get(items, at + (uint32_t)step)->group == group)
        at += (uint32_t)step;
    ldg_edit_move_items(edit, ldg_ids_of(carried), (LdgLocation){layer, at + (step > 0)});
}

static void restack_in_layer(LdgEdit *edit, const LdgLocatedItem *found, uint32_t count,
                             LdgRestack how)
{
    if (how == LDG_RESTACK_RAISE || how == LDG_RESTACK_LOWER) {
        step_past(edit, found, count, how == LDG_RESTACK_RAISE ? 1 : -1);
        return;
    }
    g_autoptr(GArray) ids = new_ids();
    for (uint32_t i = 0; i < count; i++)
        g_array_append_val(ids, found[i].item->id);
    LdgLocation end = {found->location.layer, how == LDG_RESTACK_FRONT ? LDG_NO_INDEX : 0};
    ldg_edit_move_items(edit, ldg_ids_of(ids), end);
}

void ldg_edit_restack(LdgEdit *edit, LdgIds items, LdgRestack how)
{
    g_autoptr(GArray) all = ldg_document_locate_all(ldg_edit_peek(edit), items);
    const LdgLocatedItem *found = (void *)all->data;
    for (uint32_t first = 0, end = 0; first < all->len; first = end) {
        while (end < all->len && found[end].location.layer == found[first].location.layer)
            end++;
        restack_in_layer(edit, found + first, end - first, how);
    }
}

/* ---- Lining up ---- */

/* A group, or an item that is in none, along one axis. */
typedef struct {
    int64_t start, end;
    GArray *members; /* LdgId */
} Unit;

static void free_unit(void *unit)
{
    g_array_unref(((Unit *)unit)->members);
    g_free(unit);
}

static GPtrArray *list_units(LdgEdit *edit, LdgIds given, LdgAxis axis)
{
    ldg_edit_catch_up_decals(edit);
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) leaders = ldg_document_leave_out_carried(document, given);
    LdgIds items = ldg_ids_of(leaders);
    GPtrArray *units = g_ptr_array_new_with_free_func(free_unit);
    g_autoptr(GHashTable) by_group = ldg_id_table_new();
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        Unit *unit = g_hash_table_lookup(by_group, &item->group);
        if (!unit) {
            unit = g_memdup2(&(Unit){INT64_MAX, INT64_MIN, new_ids()}, sizeof *unit);
            g_ptr_array_add(units, unit);
            if (item->group)
                g_hash_table_insert(by_group, (void *)&item->group, unit);
        }
        LdgBox box = ldg_item_bounds(document, item);
        unit->start = MIN(unit->start, axis == LDG_AXIS_X ? box.left : box.top);
        unit->end = MAX(unit->end, axis == LDG_AXIS_X ? box.right : box.bottom);
        g_array_append_val(unit->members, item->id);
    }
    return units;
}

static bool is_carried(const LdgItem *item, LdgIds by)
{
    for (uint32_t i = 0; ldg_item_host(item) && i < by.count; i++)
        if (by.ids[i] == ldg_item_host(item))
            return true;
    return false;
}

uint32_t ldg_document_count_units(const LdgDocument *document, LdgIds items, uint32_t most)
{
    g_autoptr(GHashTable) groups = ldg_id_table_new();
    uint32_t count = 0;
    for (uint32_t i = 0; i < items.count && count < most; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item && is_carried(item, items))
            continue;
        count += item && (!item->group || g_hash_table_add(groups, (void *)&item->group));
    }
    return count;
}

static void shift_unit(LdgEdit *edit, const Unit *unit, LdgAxis axis, int64_t distance)
{
    LdgFixed by = ldg_clamp(distance, INT32_MIN, INT32_MAX);
    shift(edit, ldg_ids_of(unit->members),
          axis == LDG_AXIS_X ? (LdgPoint){by, 0} : (LdgPoint){0, by});
}

static int64_t part_of(const Unit *unit, LdgAlignment alignment)
{
    return unit->start + (unit->end - unit->start) * alignment / LDG_ALIGN_END;
}

void ldg_edit_align(LdgEdit *edit, LdgIds items, LdgAxis axis, LdgAlignment alignment)
{
    g_autoptr(GPtrArray) list = list_units(edit, items, axis);
    Unit **units = (Unit **)list->pdata;
    Unit all = {INT64_MAX, INT64_MIN, NULL};
    for (uint32_t i = 0; i < list->len; i++)
        all = (Unit){MIN(all.start, units[i]->start), MAX(all.end, units[i]->end), NULL};
    for (uint32_t i = 0; i < list->len; i++)
        shift_unit(edit, units[i], axis, part_of(&all, alignment) - part_of(units[i], alignment));
}

static int compare_middles(const void *a, const void *b)
{
    return ldg_sign(part_of(*(Unit *const *)a, LDG_ALIGN_MIDDLE) -
                    part_of(*(Unit *const *)b, LDG_ALIGN_MIDDLE));
}

void ldg_edit_distribute(LdgEdit *edit, LdgIds items, LdgAxis axis)
{
    g_autoptr(GPtrArray) list = list_units(edit, items, axis);
    if (list->len < 3)
        return;
    g_ptr_array_sort(list, compare_middles);
    Unit **units = (Unit **)list->pdata;
    uint32_t gaps = list->len - 1;
    int64_t room = 0;
    for (uint32_t i = 0; i < gaps; i++)
        room += units[i + 1]->start - units[i]->end;
    int64_t packed = units[0]->end;
    for (uint32_t i = 1; i < gaps; i++) {
        shift_unit(edit, units[i], axis,
                   packed + llround((double)room * i / gaps) - units[i]->start);
        packed += units[i]->end - units[i]->start;
    }
}

/* ---- Groups ---- */

/* The group of the one copy of a prefab that they touch, or 0. */
static LdgId find_sole_copy(const LdgEdit *edit, LdgIds items)
{
    LdgId copy = 0;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = look_up(edit, items.ids[i]);
        if (item->prefab == LDG_NO_INDEX)
            continue;
        if (copy && item->group != copy)
            return 0;
        copy = item->group;
    }
    return copy;
}

static void regroup(LdgEdit *edit, LdgIds items, LdgId group)
{
    for (uint32_t i = 0; i < items.count; i++) {
        if (look_up(edit, items.ids[i])->group == group)
            continue;
        LdgItem *item = ldg_edit_item(edit, items.ids[i]);
        item->group = group;
        item->prefab = LDG_NO_INDEX;
        item->member = 0;
    }
}

LdgId ldg_edit_group(LdgEdit *edit, LdgIds items)
{
    LdgId copy = find_sole_copy(edit, items);
    LdgId group = copy ? copy : ldg_edit_new_id(edit);
    regroup(edit, items, group);
    return group;
}

void ldg_edit_ungroup(LdgEdit *edit, LdgIds items)
{
    regroup(edit, items, 0);
}

GArray *ldg_document_widen_to_groups(const LdgDocument *document, LdgIds items)
{
    GArray *ids = g_array_append_vals(new_ids(), items.ids, items.count);
    g_autoptr(GHashTable) given = ldg_id_table_new();
    for (uint32_t i = 0; i < items.count; i++)
        g_hash_table_add(given, (void *)&items.ids[i]);
    g_autoptr(GHashTable) groups = ldg_id_table_new();
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!item || !item->group || !g_hash_table_add(groups, (void *)&item->group))
            continue;
        g_autoptr(GPtrArray) members = ldg_document_search(document, LDG_TRAIT_GROUP, item->group);
        for (uint32_t n = 0; n < members->len; n++) {
            const LdgItem *member = members->pdata[n];
            if (!g_hash_table_contains(given, &member->id))
                g_array_append_val(ids, member->id);
        }
    }
    return ids;
}

/* ---- Locking and hiding ---- */

void ldg_edit_set_locked(LdgEdit *edit, LdgIds items, bool locked)
{
    for (uint32_t i = 0; i < items.count; i++)
        if (look_up(edit, items.ids[i])->locked != locked)
            ldg_edit_item(edit, items.ids[i])->locked = locked;
}

void ldg_edit_set_hidden(LdgEdit *edit, LdgIds items, bool hidden)
{
    for (uint32_t i = 0; i < items.count; i++)
        if (look_up(edit, items.ids[i])->hidden != hidden)
            ldg_edit_item(edit, items.ids[i])->hidden = hidden;
}

GArray *ldg_edit_unlock_all(LdgEdit *edit)
{
    GArray *ids = ldg_document_search_ids(ldg_edit_peek(edit), LDG_TRAIT_LOCKED, true);
    ldg_edit_set_locked(edit, ldg_ids_of(ids), false);
    return ids;
}

GArray *ldg_edit_show_all(LdgEdit *edit)
{
    GArray *ids = ldg_document_search_ids(ldg_edit_peek(edit), LDG_TRAIT_HIDDEN, true);
    ldg_edit_set_hidden(edit, ldg_ids_of(ids), false);
    return ids;
}
