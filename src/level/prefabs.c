#include "prefabs.h"

#include "affine.h"
#include "arrange.h"
#include "fixed.h"
#include "hosts.h"
#include "id_map.h"
#include "item_geometry.h"
#include "item_list.h"
#include "references.h"

#include <math.h>

/* How many members get to propose a copy's placement. */
#define MOST_PROPOSALS 32

/* How far rounding may take a member from where its copy's placement puts it. */
#define PLACE_TOLERANCE (LDG_PIXEL / 4.0)
#define SHAPE_TOLERANCE 1e-3

static const LdgItemList *members_of(const LdgDocument *document, uint32_t prefab)
{
    return ((const LdgPrefab *)document->prefabs->pdata[prefab])->items;
}

static bool is_in_copy(const LdgItem *item)
{
    return item && item->prefab != LDG_NO_INDEX && item->group;
}

/* The prefab's item that this one is a copy of, or NULL. */
static const LdgItem *find_member(const LdgItemList *members, uint32_t prefab, const LdgItem *item)
{
    uint32_t index =
        item->prefab == prefab ? ldg_item_list_find(members, item->member) : LDG_NO_INDEX;
    const LdgItem *member = index == LDG_NO_INDEX ? NULL : ldg_item_list_get(members, index);
    return member && member->type == item->type ? member : NULL;
}

/* ---- Where a copy lies ---- */

typedef struct {
    LdgPoint from, to; /* its place in the prefab, and in the world */
    LdgAffine placement;
    bool has_shape; /* or else it tells nothing of scale and rotation */
} Witness;

static double measure_unlikeness(LdgAffine a, LdgAffine b)
{
    return fabs(a.xx - b.xx) + fabs(a.xy - b.xy) + fabs(a.yx - b.yx) + fabs(a.yy - b.yy);
}

/* Ties go to the placement that scales and rotates least. */
static double score(LdgAffine placement, const GArray *witnesses)
{
    double votes = 1 / (2 + measure_unlikeness(placement, ldg_affine_shift(0, 0)));
    for (uint32_t i = 0; i < witnesses->len; i++) {
        const Witness *witness = &g_array_index(witnesses, Witness, i);
        LdgPoint place = ldg_affine_apply(placement, witness->from);
        votes += hypot((double)place.x - witness->to.x, (double)place.y - witness->to.y) <=
                 PLACE_TOLERANCE;
        votes += witness->has_shape &&
                 measure_unlikeness(placement, witness->placement) <= SHAPE_TOLERANCE;
    }
    return votes;
}

static LdgAffine infer_placement(const LdgItemList *members, uint32_t prefab, const GPtrArray *copy)
{
    g_autoptr(GArray) witnesses = g_array_new(FALSE, FALSE, sizeof(Witness));
    for (uint32_t i = 0; i < copy->len; i++) {
        const LdgItem *item = copy->pdata[i], *member = find_member(members, prefab, item);
        if (!member)
            continue;
        Witness witness = {member->transform.position, item->transform.position,
                           ldg_affine_then(ldg_affine_invert(ldg_affine_of(&member->transform)),
                                           ldg_affine_of(&item->transform)),
                           ldg_item_has_face(item) || item->type == LDG_ITEM_DECAL};
        g_array_append_val(witnesses, witness);
    }

    LdgPoint first = ((const LdgItem *)copy->pdata[0])->transform.position;
    LdgAffine best = ldg_affine_shift(first.x, first.y);
    double best_score = 0;
    for (uint32_t i = 0; i < witnesses->len; i += 1 + witnesses->len / MOST_PROPOSALS) {
        LdgAffine proposal = g_array_index(witnesses, Witness, i).placement;
        double its_score = score(proposal, witnesses);
        if (its_score > best_score + SHAPE_TOLERANCE / 10) {
            best = proposal;
            best_score = its_score;
        }
    }
    return best;
}

/* ---- From a copy to its prefab ---- */

static void take_in_decals(LdgEdit *edit, LdgId group)
{
    ldg_edit_catch_up_decals(edit);
    g_autoptr(GArray) ids = ldg_document_search_ids(ldg_edit_peek(edit), LDG_TRAIT_GROUP, group);
    g_autoptr(GPtrArray) decals = ldg_document_list_decals_on(ldg_edit_peek(edit), ldg_ids_of(ids));
    for (guint i = 0; i < decals->len; i++) {
        const LdgItem *decal = decals->pdata[i];
        if (decal->group == group)
            continue;
        LdgItem *own = ldg_edit_item(edit, decal->id);
        own->group = group;
        own->prefab = LDG_NO_INDEX;
    }
}

/* The items of `group` and the decals on them become the prefab's, and its members. */
static void learn_from(LdgEdit *edit, uint32_t prefab, LdgId group, LdgAffine placement)
{
    take_in_decals(edit, group);
    g_autoptr(GArray) ids = ldg_document_search_ids(ldg_edit_peek(edit), LDG_TRAIT_GROUP, group);
    LdgPrefab *definition = ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, prefab);
    g_autoptr(LdgIdMap) to_member = ldg_id_map_new();
    g_autoptr(GHashTable) taken = ldg_id_table_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (uint32_t i = 0; i < ids->len; i++) {
        LdgItem *item = ldg_edit_item(edit, g_array_index(ids, LdgId, i));
        if (!find_member(definition->items, prefab, item) ||
            g_hash_table_contains(taken, &item->member))
            item->member = ldg_edit_new_id(edit);
        item->prefab = prefab;
        g_hash_table_add(taken, &item->member);
        ldg_id_map_set(to_member, item->id, item->member);
        g_ptr_array_add(items, item);
    }

    ldg_item_list_free(definition->items);
    definition->items = ldg_item_list_new();
    for (uint32_t i = 0; i < items->len; i++) {
        LdgItem *member = ldg_id_map_copy_item(to_member, items->pdata[i], LDG_STRAYS_LINKED);
        member->group = member->member = 0;
        member->prefab = LDG_NO_INDEX;
        member->locked = member->hidden = false;
        ldg_item_carry(member, ldg_affine_invert(placement));
        ldg_item_list_append(definition->items, member);
    }
}

uint32_t ldg_edit_make_prefab(LdgEdit *edit, LdgIds items, const char *name)
{
    LdgPrefab blank = {.name = (char *)name, .items = ldg_item_list_new()};
    uint32_t prefab = ldg_edit_add_definition(edit, LDG_DEFINITION_PREFAB, &blank);
    ldg_item_list_free(blank.items);
    ldg_edit_ungroup(edit, items);
    LdgId group = ldg_edit_group(edit, items);
    LdgBox box = ldg_items_bounds(ldg_edit_peek(edit), items);
    learn_from(edit, prefab, group,
               ldg_affine_shift(floor(((double)box.left + box.right) / 2),
                                floor(((double)box.top + box.bottom) / 2)));
    return prefab;
}

/* ---- From a prefab to a copy ---- */

typedef struct {
    uint32_t prefab;
    LdgId group;
    LdgAffine placement;
    LdgIdMap *ids; /* of its items, by those of the prefab's */
} Copy;

/* Opening a level may add members to its copies, and has to give the same level each time. */
static LdgId derive_id(const LdgDocument *document, LdgId group, LdgId member)
{
    const LdgId spread = 0x9e3779b97f4a7c15U, stride = 0xbf58476d1ce4e5b9U;
    LdgId id = group * spread + member;
    while (!id || ldg_document_locate(document, id, NULL) ||
           ldg_document_find_layer(document, id) != LDG_NO_INDEX)
        id += stride;
    return id;
}

static void name_the_rest(LdgEdit *edit, const Copy *copy, bool derives)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgItemList *members = members_of(document, copy->prefab);
    for (uint32_t i = 0; i < ldg_item_list_count(members); i++) {
        LdgId member = ldg_item_list_get(members, i)->id;
        if (!ldg_id_map_get(copy->ids, member))
            ldg_id_map_set(copy->ids, member,
                           derives ? derive_id(document, copy->group, member)
                                   : ldg_edit_new_id(edit));
    }
}

static LdgItem *make_item(const Copy *copy, const LdgItem *member)
{
    LdgItem *item = ldg_id_map_copy_item(copy->ids, member, LDG_STRAYS_LINKED);
    item->group = copy->group;
    item->prefab = copy->prefab;
    item->member = member->id;
    ldg_item_carry(item, copy->placement);
    return item;
}

GArray *ldg_edit_place_prefab(LdgEdit *edit, uint32_t prefab, uint32_t layer,
                              LdgTransform placement)
{
    g_autoptr(LdgIdMap) map = ldg_id_map_new();
    Copy copy = {prefab, ldg_edit_new_id(edit), ldg_affine_of(&placement), map};
    name_the_rest(edit, &copy, false);
    const LdgItemList *members = members_of(ldg_edit_peek(edit), prefab);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < ldg_item_list_count(members); i++) {
        LdgItem *item = make_item(&copy, ldg_item_list_get(members, i));
        LdgId id = ldg_edit_add_item(edit, (LdgLocation){layer, LDG_NO_INDEX}, item);
        if (item->type == LDG_ITEM_DECAL && !ldg_item_host(item))
            ldg_edit_rehost(edit, id);
        g_array_append_val(ids, id);
    }
    return ids;
}

/* Appends those of `old` that lead out of the group. */
static void keep_strays(const LdgDocument *document, LdgId group, LdgIds old, LdgId **ids,
                        uint32_t *count)
{
    for (uint32_t i = 0; i < old.count; i++) {
        const LdgItem *target = ldg_document_locate(document, old.ids[i], NULL);
        if (!target || target->group == group)
            continue;
        *ids = g_renew(LdgId, *ids, *count + 1);
        (*ids)[(*count)++] = old.ids[i];
    }
}

/* What a prefab cannot hold stays the copy's own. */
static void keep_own(const LdgDocument *document, LdgItem *item, const LdgItem *old)
{
    item->locked = old->locked;
    item->hidden = old->hidden;
    LdgReferences own, was;
    for (LdgReferenceList list = 0; list < LDG_LIST_COUNT; list++)
        if (ldg_item_references(item, list, &own) && ldg_item_references(old, list, &was))
            keep_strays(document, old->group, (LdgIds){*was.ids, *was.count}, own.ids, own.count);
    if (item->type == LDG_ITEM_CHARACTER && item->character->aim_count > 1)
        item->character->aim[0] = item->character->aim[--item->character->aim_count];
    if (item->type == LDG_ITEM_DECAL)
        item->decal->on_count = MIN(item->decal->on_count, 1);
    if (item->type == LDG_ITEM_CHARACTER && old->character->patrol.lap)
        item->character->patrol.lap = ldg_lap_ref(old->character->patrol.lap);
}

/* `next` is just in front of the copy's item before this one, and comes to be in front of this. */
static void put_item(LdgEdit *edit, LdgItem *item, LdgLocation *next)
{
    LdgLocation at;
    const LdgItem *old = ldg_document_locate(ldg_edit_peek(edit), item->id, &at);
    if (old) {
        keep_own(ldg_edit_peek(edit), item, old);
        ldg_edit_replace_item(edit, item);
        if (at.layer == next->layer && at.index < next->index)
            ldg_edit_move_items(edit, (LdgIds){&item->id, 1}, *next);
    } else {
        ldg_edit_add_item(edit, *next, item);
    }
    ldg_document_locate(ldg_edit_peek(edit), item->id, next);
    next->index++;
}

static void follow(LdgEdit *edit, uint32_t prefab, const LdgItemList *old_members, LdgId group)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    const LdgItemList *members = members_of(document, prefab);
    g_autoptr(GPtrArray) items = ldg_document_search(document, LDG_TRAIT_GROUP, group);
    g_autoptr(LdgIdMap) map = ldg_id_map_new();
    g_autoptr(GArray) obsolete = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        if (find_member(members, prefab, item) && !ldg_id_map_get(map, item->member))
            ldg_id_map_set(map, item->member, item->id);
        else if (item->prefab == prefab)
            g_array_append_val(obsolete, item->id);
    }
    Copy copy = {prefab, group, infer_placement(old_members, prefab, items), map};
    name_the_rest(edit, &copy, true);

    LdgLocation next = {0};
    ldg_document_locate(document, ((LdgItem *)items->pdata[0])->id, &next);
    for (uint32_t i = 0; i < ldg_item_list_count(members); i++)
        put_item(edit, make_item(&copy, ldg_item_list_get(members, i)), &next);
    ldg_edit_remove_items(edit, ldg_ids_of(obsolete));
}

/* An item of the one copy that they touch, or NULL. */
static const LdgItem *find_sole_copy(const LdgDocument *document, LdgIds items)
{
    const LdgItem *found = NULL;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!is_in_copy(item))
            continue;
        if (found && found->group != item->group)
            return NULL;
        found = item;
    }
    return found;
}

uint32_t ldg_document_find_copied_prefab(const LdgDocument *document, LdgIds items)
{
    const LdgItem *item = find_sole_copy(document, items);
    return item ? item->prefab : LDG_NO_INDEX;
}

const char *ldg_document_name_copy(const LdgDocument *document, LdgIds items)
{
    const LdgItem *last = NULL;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!is_in_copy(item) || (last && last->group != item->group))
            return NULL;
        last = item;
    }
    return last ? ((const LdgPrefab *)document->prefabs->pdata[last->prefab])->name : NULL;
}

/* The LdgIds of their groups, but for `except`. */
static GArray *list_other_copies(const LdgDocument *document, uint32_t prefab, LdgId except)
{
    g_autoptr(GPtrArray) items = ldg_document_search(document, LDG_TRAIT_PREFAB, prefab);
    g_autoptr(GHashTable) seen = ldg_id_table_new();
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items->len; i++) {
        LdgItem *item = items->pdata[i];
        if (item->group && item->group != except && g_hash_table_add(seen, &item->group))
            g_array_append_val(groups, item->group);
    }
    return groups;
}

uint32_t ldg_edit_update_prefab(LdgEdit *edit, LdgIds items)
{
    uint32_t prefab = ldg_document_find_copied_prefab(ldg_edit_peek(edit), items);
    if (prefab == LDG_NO_INDEX)
        return 0;
    LdgId group = ldg_edit_group(edit, items);
    LdgItemList *old_members = ldg_item_list_copy(members_of(ldg_edit_peek(edit), prefab));
    g_autoptr(GPtrArray) edited = ldg_document_search(ldg_edit_peek(edit), LDG_TRAIT_GROUP, group);
    learn_from(edit, prefab, group, infer_placement(old_members, prefab, edited));

    g_autoptr(GArray) others = list_other_copies(ldg_edit_peek(edit), prefab, group);
    for (uint32_t i = 0; i < others->len; i++)
        follow(edit, prefab, old_members, g_array_index(others, LdgId, i));
    ldg_item_list_free(old_members);
    return others->len;
}

void ldg_edit_follow_prefab(LdgEdit *edit, uint32_t prefab, const LdgItemList *old_members)
{
    g_autoptr(GArray) copies = list_other_copies(ldg_edit_peek(edit), prefab, 0);
    for (uint32_t i = 0; i < copies->len; i++)
        follow(edit, prefab, old_members, g_array_index(copies, LdgId, i));
}

void ldg_edit_revert_copies(LdgEdit *edit, LdgIds items)
{
    g_autoptr(LdgIdMap) done = ldg_id_map_new();
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), items.ids[i], NULL);
        if (!is_in_copy(item) || ldg_id_map_get(done, item->group))
            continue;
        ldg_id_map_set(done, item->group, item->group);
        follow(edit, item->prefab, members_of(ldg_edit_peek(edit), item->prefab), item->group);
    }
}

void ldg_edit_detach_copies(LdgEdit *edit, LdgIds items)
{
    g_autoptr(GArray) ids = ldg_document_widen_to_groups(ldg_edit_peek(edit), items);
    for (uint32_t i = 0; i < ids->len; i++) {
        LdgId id = g_array_index(ids, LdgId, i);
        if (ldg_document_locate(ldg_edit_peek(edit), id, NULL)->prefab == LDG_NO_INDEX)
            continue;
        LdgItem *item = ldg_edit_item(edit, id);
        item->prefab = LDG_NO_INDEX;
        item->member = 0;
    }
}
