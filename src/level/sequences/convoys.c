#include "convoys.h"

#include "arrange.h"
#include "item_geometry.h"
#include "item_list.h"
#include "sequence_steps.h"

#include <math.h>

static GArray *new_ids(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LdgId));
}

/* NULL unless it is there, and can move. */
static const LdgItem *find_face(const LdgDocument *document, LdgId id)
{
    const LdgItem *item = ldg_document_locate(document, id, NULL);
    return item && ldg_item_has_face(item) ? item : NULL;
}

static GHashTable *new_set(LdgIds items)
{
    GHashTable *set = ldg_id_table_new();
    for (uint32_t i = 0; i < items.count; i++)
        g_hash_table_add(set, (void *)&items.ids[i]);
    return set;
}

/* ---- Which items ---- */

static const LdgItem *find_leader(const LdgDocument *document, LdgIds items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = find_face(document, items.ids[i]);
        if (item && item->sequence)
            return item;
    }
    return NULL;
}

/* Those that can move: with a `leader`, only the others that move like it. */
static void add_alike(GArray *ids, const LdgDocument *document, LdgIds items, const LdgItem *leader)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = find_face(document, items.ids[i]);
        if (item && (!leader || (item != leader && ldg_items_move_alike(leader, item))))
            g_array_append_val(ids, item->id);
    }
}

GArray *ldg_document_list_convoy(const LdgDocument *document, LdgIds selected)
{
    const LdgItem *leader = find_leader(document, selected);
    GArray *ids = leader ? g_array_append_val(new_ids(), leader->id) : new_ids();
    add_alike(ids, document, selected, leader);
    if (leader) {
        g_autoptr(GArray) groups = ldg_document_widen_to_groups(document, ldg_ids_of(ids));
        add_alike(g_array_set_size(ids, 1), document, ldg_ids_of(groups), leader);
    }
    return ids;
}

GArray *ldg_document_list_stragglers(const LdgDocument *document, LdgIds selected, LdgIds convoy)
{
    g_autoptr(GHashTable) members = new_set(convoy);
    GArray *ids = new_ids();
    for (uint32_t i = 0; i < selected.count; i++)
        if (!g_hash_table_contains(members, &selected.ids[i]) &&
            find_face(document, selected.ids[i]))
            g_array_append_val(ids, selected.ids[i]);
    return ids;
}

GArray *ldg_document_widen_to_convoy(const LdgDocument *document, LdgId item)
{
    LdgIds alone = {&item, find_face(document, item) != NULL};
    g_autoptr(GArray) group = ldg_document_widen_to_groups(document, alone);
    bool is_still = !find_leader(document, ldg_ids_of(group));
    return ldg_document_list_convoy(document, is_still ? ldg_ids_of(group) : alone);
}

/* ---- Their motion ---- */

LdgItemSequence *ldg_convoy_dup_motion(const LdgDocument *document, LdgIds convoy)
{
    const LdgItem *leader = find_face(document, convoy.ids[0]);
    LdgItemSequence *motion = ldg_item_dup_motion(leader);
    if (motion && ldg_sequence_uses_pivot(motion))
        return motion;
    motion = motion ? motion : g_new0(LdgItemSequence, 1);
    LdgBox box = ldg_items_bounds(document, convoy);
    motion->pivot = (LdgPoint){(LdgFixed)(((int64_t)box.left + box.right) / 2),
                               (LdgFixed)(((int64_t)box.top + box.bottom) / 2)};
    motion->axis = convoy.count == 1 ? leader->transform.rotation : 0;
    return motion;
}

/* Whether they would gain by being made one group, and no other item would leave one. */
static bool may_group(const LdgDocument *document, LdgIds items)
{
    LdgId group = find_face(document, items.ids[0])->group;
    bool is_one_group = group != 0, is_joined = false;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = find_face(document, items.ids[i]);
        if (item->prefab != LDG_NO_INDEX)
            return false;
        is_one_group &= item->group == group;
        is_joined |= !item->sequence;
    }
    g_autoptr(GArray) whole = ldg_document_widen_to_groups(document, items);
    return is_joined && !is_one_group && whole->len == items.count;
}

static bool has_motion(const LdgItem *item, const LdgItemSequence *motion)
{
    if (!ldg_sequences_keep_step(item->sequence, motion))
        return false;
    g_autoptr(LdgItemSequence) own = ldg_item_dup_motion(item);
    return !motion || !ldg_sequence_uses_pivot(motion) ||
           (ldg_point_equal(own->pivot, motion->pivot) && own->axis == motion->axis);
}

void ldg_edit_set_motion(LdgEdit *edit, LdgIds convoy, const LdgItemSequence *motion)
{
    motion = motion && motion->step_count > 0 ? motion : NULL;
    if (motion && convoy.count > 1 && may_group(ldg_edit_peek(edit), convoy))
        ldg_edit_group(edit, convoy);
    for (uint32_t i = 0; i < convoy.count; i++)
        if (!has_motion(find_face(ldg_edit_peek(edit), convoy.ids[i]), motion))
            ldg_item_set_motion(ldg_edit_item(edit, convoy.ids[i]), motion);
}

/* ---- Keeping them together ---- */

/* `convoy` is as the edit found it. Adds it to `done`. */
static void keep_convoy(LdgEdit *edit, LdgIds convoy, GHashTable *changed, GHashTable *done)
{
    LdgId guide = 0;
    for (uint32_t i = convoy.count; i-- > 0;) {
        const LdgItem *member = find_face(ldg_edit_peek(edit), convoy.ids[i]);
        g_hash_table_add(done, g_memdup2(&convoy.ids[i], sizeof(LdgId)));
        if (member && member->sequence && (!guide || g_hash_table_contains(changed, &guide)))
            guide = member->id;
    }
    g_autoptr(LdgItem) model = ldg_item_copy(find_face(ldg_edit_peek(edit), guide));
    g_autoptr(LdgItemSequence) motion = ldg_item_dup_motion(model);
    for (uint32_t i = 0; i < convoy.count; i++) {
        const LdgItem *member = find_face(ldg_edit_peek(edit), convoy.ids[i]);
        if (member && member->sequence && !ldg_items_move_alike(model, member))
            ldg_item_set_motion(ldg_edit_item(edit, member->id), motion);
    }
}

void ldg_edit_keep_convoys(LdgEdit *edit, LdgIds items)
{
    const LdgDocument *base = ldg_edit_get_base(edit);
    g_autoptr(GHashTable) changed = NULL;
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = find_face(ldg_edit_peek(edit), items.ids[i]);
        if (!item || !item->sequence || !item->group || g_hash_table_contains(done, &item->id) ||
            !find_leader(base, (LdgIds){&item->id, 1}))
            continue;
        changed = changed ? changed : new_set(items);
        g_autoptr(GArray) convoy = ldg_document_list_convoy(base, (LdgIds){&item->id, 1});
        keep_convoy(edit, ldg_ids_of(convoy), changed, done);
    }
}

bool ldg_document_is_one_convoy(const LdgDocument *document, LdgIds items)
{
    const LdgItem *leader = NULL;
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (item->type == LDG_ITEM_DECAL)
            continue;
        if (!item->sequence || item->prefab != LDG_NO_INDEX ||
            (leader &&
             (!item->group || item->group != leader->group || !ldg_items_move_alike(leader, item))))
            return false;
        leader = leader ? leader : item;
    }
    return leader != NULL;
}

/* The turn, or the turn and the mirroring, that comes nearest to a map. */
static LdgAffine find_rigid_part(LdgAffine map)
{
    double sense = map.xx * map.yy < map.xy * map.yx ? -1 : 1;
    double cosine = map.xx + sense * map.yy, sine = map.yx - sense * map.xy;
    double length = hypot(cosine, sine);
    if (length == 0)
        return ldg_affine_shift(0, 0);
    return (LdgAffine){
        cosine / length, -sense * sine / length, sine / length, sense * cosine / length, 0, 0};
}

void ldg_item_stretch_in_place(LdgItem *item, LdgAffine map)
{
    g_autoptr(LdgItemSequence) old = ldg_item_sequence_copy(item->sequence);
    ldg_item_apply_affine(item, map);
    for (uint32_t i = 0; old && i < old->step_count; i++)
        item->sequence->steps[i].to = ldg_affine_apply(find_rigid_part(map), old->steps[i].to);
}
