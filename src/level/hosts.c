#include "hosts.h"

#include "box_tree.h"
#include "difference.h"
#include "face.h"
#include "item_geometry.h"
#include "item_list.h"
#include "plane.h"
#include "receiver_uses.h"
#include "region.h"
#include "selectable.h"
#include "strokes.h"

/* For more hosts than this, one pass over all decals is quicker than a search for each. */
#define MOST_SEARCHES 32

void ldg_decal_set_host(LdgItem *decal, LdgId host)
{
    g_free(decal->decal->on);
    decal->decal->on_count = host != 0;
    decal->decal->on = host ? g_memdup2(&host, sizeof host) : NULL;
}

void ldg_item_list_note_hosts(LdgItemList *items)
{
    if (!ldg_item_list_has(items, LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        if (ldg_item_host(ldg_item_list_get(items, i)))
            ldg_item_list_unsettle(items, i);
    ldg_item_list_settle(items);
}

static GHashTable *new_id_set(LdgIds ids)
{
    GHashTable *set = ldg_id_table_new();
    for (uint32_t i = 0; i < ids.count; i++)
        g_hash_table_add(set, (void *)&ids.ids[i]);
    return set;
}

static bool is_on_any(const LdgItem *item, GHashTable *hosts)
{
    LdgId host = ldg_item_host(item);
    return host && g_hash_table_contains(hosts, &host);
}

GPtrArray *ldg_document_list_decals_on(const LdgDocument *document, LdgIds hosts)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) set = new_id_set(hosts);
    if (hosts.count > MOST_SEARCHES) {
        g_autoptr(GPtrArray) all = ldg_document_search(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL);
        for (guint i = 0; i < all->len; i++)
            if (is_on_any(all->pdata[i], set))
                g_ptr_array_add(found, all->pdata[i]);
        return found;
    }
    for (uint32_t i = 0; i < hosts.count; i++)
        if (g_hash_table_remove(set, &hosts.ids[i]))
            g_ptr_array_extend_and_steal(
                found, ldg_document_search(document, LDG_TRAIT_HOST, hosts.ids[i]));
    return found;
}

GArray *ldg_document_widen_to_decals(const LdgDocument *document, LdgIds items)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    g_array_append_vals(ids, items.ids, items.count);
    g_autoptr(GPtrArray) decals = ldg_document_list_decals_on(document, items);
    g_autoptr(GHashTable) given = new_id_set(decals->len ? items : (LdgIds){0});
    for (guint i = 0; i < decals->len; i++) {
        const LdgItem *decal = decals->pdata[i];
        if (!g_hash_table_contains(given, &decal->id))
            g_array_append_vals(ids, &decal->id, 1);
    }
    return ids;
}

GArray *ldg_document_leave_out_carried(const LdgDocument *document, LdgIds items)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    if (!ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return g_array_append_vals(ids, items.ids, items.count);
    g_autoptr(GHashTable) given = new_id_set(items);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (!item || !is_on_any(item, given))
            g_array_append_vals(ids, &items.ids[i], 1);
    }
    return ids;
}

/* ---- A decal against a polygon or an object ---- */

bool ldg_decal_is_centred_on(const LdgDocument *document, const LdgItem *decal, const LdgItem *item)
{
    g_autoptr(GArray) face = ldg_item_face(document, item);
    return ldg_ring_holds(ldg_points_in(face), face->len,
                          ldg_item_from_world(item, decal->transform.position));
}

/* LdgPoints: the corners of the decal's box, in the item's own space. */
static GArray *outline_within(const LdgDocument *document, const LdgItem *decal,
                              const LdgItem *item)
{
    GArray *corners = ldg_item_outline(document, decal);
    for (guint i = 0; i < corners->len; i++)
        ldg_points_in(corners)[i] = ldg_item_from_world(item, ldg_points_in(corners)[i]);
    return corners;
}

static bool rings_overlap(const GArray *one, const LdgPoint *other, uint32_t count)
{
    g_autoptr(LdgRegion) a = ldg_region_new(ldg_points_in(one), one->len);
    g_autoptr(LdgRegion) b = ldg_region_new(other, count);
    return ldg_regions_overlap(a, b);
}

bool ldg_decal_overlaps(const LdgDocument *document, const LdgItem *decal, const LdgItem *item)
{
    if (ldg_decal_is_centred_on(document, decal, item))
        return true;
    g_autoptr(GArray) corners = outline_within(document, decal, item);
    g_autoptr(GArray) face = ldg_item_face(document, item);
    return rings_overlap(corners, ldg_points_in(face), face->len);
}

static const LdgModel *model_of(const LdgDocument *document, const LdgItem *object)
{
    return document->models->pdata[object->object->model];
}

/* Such as a wall that only collides. */
static bool is_unseen(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_POLYGON)
        return !item->polygon->colors && !(item->polygon->color & 0xff);
    return !(item->object->tint & 0xff) || !(model_of(document, item)->color & 0xff);
}

bool ldg_decal_is_received_by(const LdgDocument *document, const LdgItem *decal,
                              const LdgItem *item)
{
    uint32_t receiver = decal->decal->receiver;
    if (receiver == LDG_NO_INDEX)
        return !is_unseen(document, item);
    if (!item->paint)
        return false;
    if (ldg_item_receives(item, receiver))
        return true;
    g_autoptr(GArray) corners = outline_within(document, decal, item);
    g_autoptr(GArray) near = ldg_strokes_find(item->paint->strokes,
                                              ldg_box_around(ldg_points_in(corners), corners->len));
    for (guint i = 0; i < near->len; i++) {
        const LdgStroke *stroke =
            ldg_strokes_get(item->paint->strokes, g_array_index(near, uint32_t, i));
        if (stroke->receiver == receiver &&
            (!stroke->is_patch || rings_overlap(corners, stroke->points, stroke->point_count)))
            return true;
    }
    return false;
}

LdgKin ldg_kin_of(const LdgDocument *document, LdgLocatedItem host)
{
    return (LdgKin){ldg_document_layer(document, host.location.layer)->id,
                    ldg_item_collision(document, host.item) != LDG_COLLISION_NONE};
}

bool ldg_is_of_kin(const LdgDocument *document, LdgLocatedItem item, LdgKin kin)
{
    LdgKin own = ldg_kin_of(document, item);
    return own.layer == kin.layer && own.collides == kin.collides &&
           (own.collides || item.item->type == LDG_ITEM_POLYGON);
}

/* ---- The polygons and objects at a place ---- */

typedef struct {
    LdgBox bounds;
    LdgId id;
} Entry;

struct LdgTerrain {
    LdgEdit *edit;
    GHashTable *traced; /* a set of the places of models */
    GArray *entries;    /* of the items that the edit's finder cannot know */
    LdgBoxTree tree;
};

static void enter(GArray *entries, const LdgDocument *document, const LdgItem *item)
{
    if (item && ldg_item_has_face(item))
        g_array_append_vals(entries, &(Entry){ldg_item_bounds(document, item), item->id}, 1);
}

static GArray *list_entries(const LdgEdit *edit)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (ldg_edit_get_finder(edit).find) {
        g_autoptr(GArray) changes = ldg_document_compare_items(ldg_edit_get_base(edit), document);
        for (guint i = 0; i < changes->len; i++)
            enter(entries, document, g_array_index(changes, LdgItemChange, i).after);
        return entries;
    }
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
            enter(entries, document, ldg_item_list_get(items, i));
    }
    return entries;
}

LdgTerrain *ldg_terrain_new(LdgEdit *edit)
{
    LdgTerrain *terrain = g_new0(LdgTerrain, 1);
    terrain->edit = edit;
    terrain->traced = g_hash_table_new(NULL, NULL);
    terrain->entries = list_entries(edit);
    if (!ldg_box_tree_build(&terrain->tree, (const void *)terrain->entries->data, sizeof(Entry),
                            terrain->entries->len, NULL))
        g_error("out of memory");
    return terrain;
}

void ldg_terrain_free(LdgTerrain *terrain)
{
    ldg_box_tree_release(&terrain->tree, NULL);
    g_array_unref(terrain->entries);
    g_hash_table_unref(terrain->traced);
    g_free(terrain);
}

static bool holds_still(const LdgDocument *document, const LdgItem *item)
{
    return item->type == LDG_ITEM_POLYGON || !model_of(document, item)->animation.file;
}

GArray *ldg_terrain_list(const LdgTerrain *terrain, uint32_t layer, LdgBox box)
{
    const LdgDocument *document = ldg_edit_peek(terrain->edit);
    LdgFinder finder = ldg_edit_get_finder(terrain->edit);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    if (finder.find)
        finder.find(finder.data, box, ids);
    uint32_t cursor = 0;
    for (uint32_t i; (i = ldg_box_tree_next(&terrain->tree, box, &cursor)) != LDG_NO_INDEX;)
        g_array_append_val(ids, g_array_index(terrain->entries, Entry, i).id);

    g_autoptr(GArray) all = ldg_document_locate_all(document, ldg_ids_of(ids));
    GArray *found = g_array_new(FALSE, FALSE, sizeof(LdgLocatedItem));
    for (guint i = all->len; i-- > 0;) {
        LdgLocatedItem near = g_array_index(all, LdgLocatedItem, i);
        if (ldg_item_has_face(near.item) && holds_still(document, near.item) &&
            ldg_layers_move_alike(document, layer, near.location.layer))
            g_array_append_val(found, near);
    }
    return found;
}

bool ldg_terrain_trace(LdgTerrain *terrain, const LdgItem *item)
{
    if (item->type != LDG_ITEM_OBJECT ||
        !g_hash_table_add(terrain->traced, GUINT_TO_POINTER(item->object->model)))
        return false;
    bool had_none = !model_of(ldg_edit_peek(terrain->edit), item)->silhouette_count;
    ldg_edit_trace_face(terrain->edit, item->id, ldg_edit_get_finder(terrain->edit).pictures);
    return had_none && model_of(ldg_edit_peek(terrain->edit), item)->silhouette_count;
}

void ldg_terrain_trace_kin(LdgTerrain *terrain, const GArray *near, LdgLocatedItem host)
{
    LdgKin kin = ldg_kin_of(ldg_edit_peek(terrain->edit), host);
    for (guint i = 0; i < near->len; i++) {
        LdgLocatedItem other = g_array_index(near, LdgLocatedItem, i);
        if (ldg_is_of_kin(ldg_edit_peek(terrain->edit), other, kin))
            ldg_terrain_trace(terrain, other.item);
    }
}
