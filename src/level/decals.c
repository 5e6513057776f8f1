#include "decals.h"

#include "hosts.h"
#include "item_geometry.h"
#include "item_list.h"
#include "messages.h"
#include "plane.h"
#include "receiver_edits.h"
#include "region.h"
#include "selectable.h"
#include "wording.h"

/* It leaves room for a brush to vary it. */
#define LARGEST_SCALE (10000 * LDG_SCALE_ONE)

/* Why an item under a decal does not take it, from the least telling cause to the most. */
typedef enum {
    TAKES_IT,
    IS_HIDDEN,
    IS_UNLIKE,
    IS_LOCKED,
    IS_NO_RECEIVER,
} Verdict;

/* The search for one decal's host. */
typedef struct {
    LdgEdit *edit;
    LdgTerrain *terrain;
    const LdgDecalStamp *stamp;
    const LdgItem *decal;
    Verdict verdict; /* on `item`, or TAKES_IT while there is none */
    LdgLocatedItem item;
} Aim;

static const LdgDocumentLayer *layer_of(const Aim *aim, LdgLocatedItem item)
{
    return ldg_document_layer(ldg_edit_peek(aim->edit), item.location.layer);
}

static bool is_like_first_host(const Aim *aim, LdgLocatedItem item)
{
    const LdgDocument *document = ldg_edit_peek(aim->edit);
    LdgLocatedItem first = {0};
    if (aim->stamp->first_host && aim->stamp->look.receiver == LDG_NO_INDEX)
        first.item = ldg_document_locate(document, aim->stamp->first_host, &first.location);
    return !first.item || first.item == item.item ||
           ldg_is_of_kin(document, item, ldg_kin_of(document, first));
}

static Verdict judge(const Aim *aim, LdgLocatedItem item)
{
    if (item.item->hidden || !layer_of(aim, item)->visible)
        return IS_HIDDEN;
    if (!is_like_first_host(aim, item))
        return IS_UNLIKE;
    if (!ldg_decal_is_received_by(ldg_edit_peek(aim->edit), aim->decal, item.item))
        return IS_NO_RECEIVER;
    return item.item->locked || layer_of(aim, item)->locked ? IS_LOCKED : TAKES_IT;
}

/* Takes a host from `near`, or notes the likeliest cause of there being none. Locked scenery lets a
 * decal through, as it does a click. Locked ground does not, for the decal would be lost behind it.
 * Returns whether the search is over. */
static bool try_items(Aim *aim, const GArray *near,
                      bool (*touches)(const LdgDocument *, const LdgItem *, const LdgItem *))
{
    for (guint i = 0; i < near->len; i++) {
        LdgLocatedItem item = g_array_index(near, LdgLocatedItem, i);
        if (!touches(ldg_edit_peek(aim->edit), aim->decal, item.item))
            continue;
        Verdict verdict = judge(aim, item);
        if (verdict == TAKES_IT && ldg_terrain_trace(aim->terrain, item.item) &&
            !touches(ldg_edit_peek(aim->edit), aim->decal, item.item))
            continue;
        bool ends = verdict == TAKES_IT ||
                    (verdict == IS_LOCKED && ldg_kin_of(ldg_edit_peek(aim->edit), item).collides);
        if (ends || verdict > aim->verdict) {
            aim->verdict = verdict;
            aim->item = item;
        }
        if (ends)
            return true;
    }
    return false;
}

/* With its inner half, since a picture's corners are mostly clear. */
static bool overlaps_well(const LdgDocument *document, const LdgItem *decal, const LdgItem *item)
{
    LdgItem inner = *decal;
    inner.transform.scale_x /= 2;
    inner.transform.scale_y /= 2;
    return ldg_decal_overlaps(document, &inner, item);
}

static const LdgReceiver *get_receiver(const LdgEdit *edit, const LdgDecalStamp *stamp)
{
    uint32_t index = stamp->look.receiver;
    return index == LDG_NO_INDEX ? NULL : ldg_edit_peek(edit)->receivers->pdata[index];
}

static void explain(const Aim *aim, GError **error)
{
    bool is_unseen = aim->verdict == IS_NO_RECEIVER && !get_receiver(aim->edit, aim->stamp);
    if (!aim->item.item || aim->verdict == IS_UNLIKE || is_unseen) {
        ldg_refuse(error, _("A decal needs something to lie on, and there is only sky here, or "
                            "layers with another parallax than the active one"));
        return;
    }
    const LdgDocumentLayer *layer = layer_of(aim, aim->item);
    const char *name = layer->name ? layer->name : _("Unnamed layer");
    if (aim->verdict == IS_NO_RECEIVER)
        ldg_refuse(error, _("Nothing here receives “%s”: paint it first, or choose Any Ground"),
                   get_receiver(aim->edit, aim->stamp)->name);
    else if (aim->verdict == IS_LOCKED && layer->locked)
        ldg_refuse(error, _("The layer “%s” is locked, so it takes no decals"), name);
    else if (aim->verdict == IS_LOCKED)
        ldg_refuse(error, _("The item here is locked, so it takes no decals"));
    else if (!layer->visible)
        ldg_refuse(error, _("The layer “%s” is hidden, so it takes no decals"), name);
    else
        ldg_refuse(error, _("The item here is hidden, so it takes no decals"));
}

static LdgItem *make_decal(const LdgDecalStamp *stamp, LdgDab dab)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_DECAL);
    item->transform = dab.transform;
    *item->decal = stamp->look;
    item->decal->on = NULL;
    item->decal->on_count = 0;
    item->decal->tint = dab.tint;
    return item;
}

/* Gives 0 if it finds no host. */
static LdgId stamp_one(LdgEdit *edit, LdgTerrain *terrain, LdgDecalStamp *stamp, LdgDab dab,
                       GError **error)
{
    g_autoptr(LdgItem) decal = make_decal(stamp, dab);
    g_autoptr(GArray) near =
        ldg_terrain_list(terrain, stamp->layer, ldg_item_bounds(ldg_edit_peek(edit), decal));
    Aim aim = {.edit = edit, .terrain = terrain, .stamp = stamp, .decal = decal};
    if (!try_items(&aim, near, ldg_decal_is_centred_on))
        try_items(&aim, near, overlaps_well);
    if (!aim.item.item || aim.verdict != TAKES_IT) {
        explain(&aim, error);
        return 0;
    }
    if (stamp->look.receiver == LDG_NO_INDEX)
        ldg_terrain_trace_kin(terrain, near, aim.item);
    if (!stamp->first_host)
        stamp->first_host = aim.item.item->id;
    ldg_decal_set_host(decal, aim.item.item->id);
    return ldg_edit_add_item(edit, (LdgLocation){aim.item.location.layer, LDG_NO_INDEX},
                             g_steal_pointer(&decal));
}

GArray *ldg_edit_stamp_decals(LdgEdit *edit, LdgDecalStamp *stamp, const LdgDab *dabs,
                              uint32_t count, GError **error)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    if (!ldg_receiver_check_unguarded(ldg_edit_peek(edit), stamp->look.receiver, error))
        return ids;
    ldg_edit_catch_up_decals(edit);
    g_autoptr(LdgTerrain) terrain = ldg_terrain_new(edit);
    for (uint32_t i = 0; i < count; i++) {
        bool is_last_hope = i + 1 == count && ids->len == 0;
        LdgId id = stamp_one(edit, terrain, stamp, dabs[i], is_last_hope ? error : NULL);
        if (id)
            g_array_append_val(ids, id);
    }
    return ids;
}

LdgScale ldg_scale_to_length(const LdgModel *model, LdgFixed length)
{
    LdgFixed longer = MAX(MAX(model->size.x, model->size.y), 1);
    return ldg_clamp(llround((double)length * LDG_SCALE_ONE / longer), 1, LARGEST_SCALE);
}

static bool is_rubbed(const LdgDocument *document, const LdgItem *decal, LdgPoint from, LdgPoint to,
                      LdgFixed radius)
{
    if (ldg_segment_distance(from, to, decal->transform.position) <= radius)
        return true;
    g_autoptr(GArray) corners = ldg_item_outline(document, decal);
    return ldg_ring_holds(ldg_points_in(corners), corners->len, to);
}

/* The LdgIds of at least the decals that meet `box`. */
static GArray *list_near(const LdgEdit *edit, LdgBox box)
{
    LdgFinder finder = ldg_edit_get_finder(edit);
    if (!finder.find)
        return ldg_document_search_ids(ldg_edit_peek(edit), LDG_TRAIT_TYPE, LDG_ITEM_DECAL);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    finder.find(finder.data, box, ids);
    return ids;
}

uint32_t ldg_edit_rub_out_decals(LdgEdit *edit, uint32_t layer, LdgPoint from, LdgPoint to,
                                 LdgFixed radius)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) ids =
        list_near(edit, ldg_box_grow(ldg_box_between(from, to), radius, radius));
    g_autoptr(GArray) near = ldg_document_locate_all(document, ldg_ids_of(ids));
    g_autoptr(GArray) rubbed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < near->len; i++) {
        LdgLocatedItem at = g_array_index(near, LdgLocatedItem, i);
        if (at.item->type == LDG_ITEM_DECAL &&
            ldg_layers_move_alike(document, layer, at.location.layer) &&
            ldg_item_is_selectable(document, at.item, at.location.layer) &&
            is_rubbed(document, at.item, from, to, radius))
            g_array_append_vals(rubbed, &at.item->id, 1);
    }
    ldg_edit_remove_items(edit, ldg_ids_of(rubbed));
    return rubbed->len;
}
