#include "following.h"

#include "affine.h"
#include "difference.h"
#include "fixed.h"
#include "hosts.h"
#include "item_list.h"
#include "rehosting.h"

/* How an item lay before it changed. */
typedef struct {
    LdgId id;
    LdgTransform transform;
    uint32_t model;
    bool is_pinned;
} Anchor;

struct LdgFollowing {
    GHashTable *anchors; /* a set, which an id finds its Anchor in */
    GArray *strays;      /* LdgId: decals that have moved without their hosts */
};

static GHashTable *new_anchors(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static GArray *new_ids(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LdgId));
}

LdgFollowing *ldg_following_new(void)
{
    return g_memdup2(&(LdgFollowing){new_anchors(), new_ids()}, sizeof(LdgFollowing));
}

void ldg_following_free(LdgFollowing *following)
{
    g_hash_table_unref(following->anchors);
    g_array_unref(following->strays);
    g_free(following);
}

static void add_anchor(LdgFollowing *following, const LdgItem *item, bool is_pinned)
{
    Anchor anchor = {item->id, item->transform, ldg_item_model(item), is_pinned};
    g_hash_table_add(following->anchors, g_memdup2(&anchor, sizeof anchor));
}

void ldg_following_note(LdgFollowing *following, const LdgItem *item)
{
    if ((ldg_item_has_face(item) || item->type == LDG_ITEM_DECAL) &&
        !g_hash_table_contains(following->anchors, &item->id))
        add_anchor(following, item, false);
}

void ldg_following_pin(LdgFollowing *following, const LdgItem *item)
{
    if (item->type == LDG_ITEM_DECAL)
        add_anchor(following, item, true);
}

void ldg_following_unsettle(LdgFollowing *following, LdgId decal)
{
    g_array_append_val(following->strays, decal);
}

/* ---- Transforms ---- */

static bool have_same_axes(const LdgTransform *a, const LdgTransform *b)
{
    return a->scale_x == b->scale_x && a->scale_y == b->scale_y && a->rotation == b->rotation;
}

/* An item that takes another model is scaled to stay as large as it was, which is no motion. */
static bool has_moved(GHashTable *anchors, const LdgItem *item)
{
    const Anchor *was = item ? g_hash_table_lookup(anchors, &item->id) : NULL;
    return was && (!ldg_point_equal(was->transform.position, item->transform.position) ||
                   (was->model == ldg_item_model(item) &&
                    !have_same_axes(&was->transform, &item->transform)));
}

static LdgAffine find_motion(const Anchor *was, const LdgItem *host)
{
    const LdgTransform *from = &was->transform, *to = &host->transform;
    if (have_same_axes(from, to) || was->model != ldg_item_model(host))
        return ldg_affine_shift((double)to->position.x - from->position.x,
                                (double)to->position.y - from->position.y);
    return ldg_affine_then(ldg_affine_invert(ldg_affine_of(from)), ldg_affine_of(to));
}

/* Gives the LdgIds of the hosts that have moved, and notes the decals that have left theirs. */
static GArray *sort_out_moved(LdgFollowing *following, const LdgDocument *document,
                              GHashTable *anchors)
{
    GArray *hosts = new_ids();
    GHashTableIter each;
    void *key;
    for (g_hash_table_iter_init(&each, anchors); g_hash_table_iter_next(&each, &key, NULL);) {
        const Anchor *anchor = key;
        const LdgItem *item = ldg_document_locate(document, anchor->id, NULL);
        if (!has_moved(anchors, item))
            continue;
        if (item->type != LDG_ITEM_DECAL)
            g_array_append_vals(hosts, &item->id, 1);
        else if (!has_moved(anchors, ldg_document_locate(document, ldg_item_host(item), NULL)))
            ldg_following_unsettle(following, item->id);
    }
    return hosts;
}

void ldg_following_catch_up(LdgFollowing *following, LdgEdit *edit)
{
    if (g_hash_table_size(following->anchors) == 0)
        return;
    g_autoptr(GHashTable) anchors = following->anchors;
    following->anchors = new_anchors();
    const LdgDocument *document = ldg_edit_peek(edit);
    if (!ldg_document_has(document, LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return;
    g_autoptr(GArray) hosts = sort_out_moved(following, document, anchors);
    g_autoptr(GPtrArray) decals = ldg_document_list_decals_on(document, ldg_ids_of(hosts));
    for (guint i = 0; i < decals->len; i++) {
        const LdgItem *decal = decals->pdata[i];
        const Anchor *own = g_hash_table_lookup(anchors, &decal->id);
        if (own && (own->is_pinned || has_moved(anchors, decal)))
            continue;
        const LdgItem *host = ldg_document_locate(document, ldg_item_host(decal), NULL);
        ldg_item_apply_affine(ldg_edit_item(edit, decal->id),
                              find_motion(g_hash_table_lookup(anchors, &host->id), host));
    }
    g_hash_table_remove_all(following->anchors);
}

/* ---- Layers ---- */

static bool has_changed_layer(const LdgEdit *edit, const LdgItem *item, uint32_t layer)
{
    const LdgDocument *base = ldg_edit_get_base(edit);
    LdgLocation was;
    return ldg_document_locate(base, item->id, &was) &&
           ldg_document_layer(base, was.layer)->id !=
               ldg_document_layer(ldg_edit_peek(edit), layer)->id;
}

static GArray *list_migrants(const LdgEdit *edit, const GArray *changes)
{
    GArray *ids = new_ids();
    for (guint i = 0; i < changes->len; i++) {
        const LdgItemChange *change = &g_array_index(changes, LdgItemChange, i);
        if (change->after && ldg_item_has_face(change->after) &&
            has_changed_layer(edit, change->after, change->to.layer))
            g_array_append_vals(ids, &change->after->id, 1);
    }
    return ids;
}

static void follow_to_layers(LdgEdit *edit, LdgIds hosts)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) ids = ldg_document_widen_to_decals(document, hosts);
    LdgIds all = ldg_ids_of(ids);
    g_autoptr(GArray) decals =
        ldg_document_locate_all(document, (LdgIds){all.ids + hosts.count, all.count - hosts.count});
    for (guint i = 0; i < decals->len; i++) {
        LdgLocatedItem decal = g_array_index(decals, LdgLocatedItem, i);
        LdgId id = decal.item->id;
        LdgLocation host = {0};
        ldg_document_locate(document, ldg_item_host(decal.item), &host);
        if (host.layer != decal.location.layer &&
            !has_changed_layer(edit, decal.item, decal.location.layer))
            ldg_edit_move_items(edit, (LdgIds){&id, 1}, (LdgLocation){host.layer, LDG_NO_INDEX});
    }
}

void ldg_following_finish(LdgFollowing *following, LdgEdit *edit)
{
    if (!ldg_document_has(ldg_edit_peek(edit), LDG_TRAIT_TYPE, LDG_ITEM_DECAL))
        return;
    ldg_following_catch_up(following, edit);
    g_autoptr(GArray) changes =
        ldg_document_compare_items(ldg_edit_get_base(edit), ldg_edit_peek(edit));
    g_autoptr(GArray) migrants = list_migrants(edit, changes);
    ldg_rehost_bereft(edit, changes);
    if (migrants->len > 0)
        follow_to_layers(edit, ldg_ids_of(migrants));
    ldg_rehost_strays(edit, ldg_ids_of(following->strays));
}
