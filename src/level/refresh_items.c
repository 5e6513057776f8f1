#include "characters.h"
#include "fixed.h"
#include "item_list.h"
#include "messages.h"
#include "pickup_edits.h"
#include "references.h"
#include "refresh_private.h"

static const LdgItem *find_described(const LdgScribe *scribe, LdgId id, LdgEntry *entry)
{
    LdgLocation at;
    const LdgItem *item = ldg_document_locate(scribe->document, id, &at);
    if (item)
        *entry =
            ldg_describe_item(scribe, item, ldg_document_layer(scribe->document, at.layer)->id);
    return item;
}

/* ---- What the source has lost ---- */

static void add_references(const LdgRefresh *refresh, const LdgItem *item, GHashTable *used)
{
    LdgEntry entry = ldg_describe_item(&refresh->ours, item, 0);
    const LdgEntry *base = ldg_entries_find(refresh->base, item->id);
    bool has_own_route =
        !base || ldg_has_aspect(ldg_entries_compare(base, &entry), LDG_ASPECT_ROUTE);
    LdgReferences own;
    for (LdgReferenceList list = 0; list < LDG_LIST_COUNT; list++)
        if ((list != LDG_LIST_VIA || has_own_route) && ldg_item_references(item, list, &own))
            for (uint32_t i = 0; i < *own.count; i++)
                g_hash_table_add(used, *own.ids + i);
}

/* The ids that the references which were made here lead to. */
static GHashTable *find_used_here(const LdgRefresh *refresh)
{
    static const LdgItemType holders[] = {LDG_ITEM_CHARACTER, LDG_ITEM_MARKER, LDG_ITEM_DECAL};
    GHashTable *used = ldg_id_table_new();
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
        g_autoptr(GPtrArray) items = ldg_document_list_items(refresh->ours.document, holders[i]);
        for (guint k = 0; k < items->len; k++)
            add_references(refresh, items->pdata[k], used);
    }
    return used;
}

static bool is_tuned(const LdgItem *item)
{
    if (item->type == LDG_ITEM_MARKER)
        return ldg_marker_has_role(item->marker);
    if (item->type != LDG_ITEM_CHARACTER)
        return item->sequence || item->door;
    const LdgPatrol *patrol = &item->character->patrol;
    uint32_t imported = patrol->changes.seconds == LDG_LAP_OF_STOPS ? 1U << LDG_WISH_LAP : 0;
    return item->character->changed >> LDG_BODY_SIZE_FIELDS || patrol->changed & ~imported ||
           patrol->stop_count || patrol->banned_count || patrol->preferred_count ||
           patrol->stay_in_count || patrol->keep_out_count;
}

/* Paint and decals do not keep ground that the source has taken away, since it would still collide.
 * `fate` says what the source did. */
static bool lets_go(const LdgRefresh *refresh, const LdgItem *item, bool is_changed, bool is_used,
                    const char *fate)
{
    const char *outcome = NULL;
    bool is_held = is_changed || is_tuned(item) || (is_used && !ldg_item_has_face(item));
    if (is_held)
        outcome = refresh->winner == LDG_WINNER_LEVEL
                      ? _("it was changed or used here, and is kept as it was")
                      : _("what was done to it here is lost");
    else if (item->paint || is_used)
        outcome = _("the paint and the decals that lay only on it go with it");
    if (outcome) {
        g_autofree char *what = g_strdup_printf("%s; %s", fate, outcome);
        ldg_refresh_add_clash(refresh, (LdgParty){item, NULL}, what);
    }
    return !is_held || refresh->winner == LDG_WINNER_SOURCE;
}

/* One that has become another type of item goes too, and is then added anew. */
static bool is_to_go(const LdgRefresh *refresh, const LdgItem *item, LdgId layer, GHashTable *used)
{
    const LdgEntry *base = ldg_entries_find(refresh->base, item->id);
    LdgEntry offered;
    const LdgItem *theirs = base ? find_described(&refresh->theirs, item->id, &offered) : NULL;
    if (!base || (theirs && (theirs->type == item->type || !ldg_entries_compare(base, &offered))))
        return false;
    LdgEntry entry = ldg_describe_item(&refresh->ours, item, layer);
    return lets_go(refresh, item, ldg_entries_compare(base, &entry) != 0,
                   g_hash_table_contains(used, &item->id),
                   theirs ? _("it is now another sort of item") : _("it is gone from the map"));
}

void ldg_refresh_remove_items(const LdgRefresh *refresh)
{
    const LdgDocument *ours = refresh->ours.document;
    g_autoptr(GHashTable) used = find_used_here(refresh);
    g_autoptr(GArray) gone = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < ours->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(ours, i);
        for (uint32_t k = 0; k < ldg_item_list_count(layer->items); k++) {
            const LdgItem *item = ldg_item_list_get(layer->items, k);
            if (is_to_go(refresh, item, layer->id, used))
                g_array_append_val(gone, item->id);
        }
    }
    ldg_edit_remove_items(refresh->edit, ldg_ids_of(gone));
    refresh->report->removed = gone->len;
}

/* ---- What it has changed ---- */

static void take_points(LdgPolygonItem *polygon, const LdgPolygonItem *theirs)
{
    if (polygon->point_count != theirs->point_count) {
        g_clear_pointer(&polygon->colors, g_free);
        g_clear_pointer(&polygon->uvs, g_free);
    }
    g_clear_pointer(&polygon->bends, g_free);
    g_free(polygon->rounds);
    g_free(polygon->points);
    polygon->point_count = theirs->point_count;
    polygon->points = g_memdup2(theirs->points, theirs->point_count * sizeof(LdgPoint));
    polygon->rounds = g_memdup2(theirs->rounds, theirs->point_count * sizeof(LdgFixed));
}

/* It gets the size that it has in the source, whatever our kind has. */
static void take_body(const LdgRefresh *refresh, LdgCharacterItem *character, const LdgItem *theirs)
{
    LdgMovement movement = ldg_character_movement(refresh->theirs.document, theirs);
    character->kind = ldg_refresh_adopt_kind(refresh, theirs->character->kind);
    const LdgKind *kind = ldg_edit_peek(refresh->edit)->kinds->pdata[character->kind];
    character->faces_left = theirs->character->faces_left;
    character->hovers = theirs->character->hovers;
    ldg_character_set_size(character, kind, (LdgPoint){movement.width, movement.height});
}

static void take_shape(const LdgRefresh *refresh, LdgItem *item, const LdgItem *theirs)
{
    LdgPoint position = item->transform.position;
    item->transform = theirs->transform;
    item->transform.position = position;
    if (item->type == LDG_ITEM_OBJECT)
        item->object->model = ldg_refresh_adopt_model(refresh, theirs->object->model);
    else if (item->type == LDG_ITEM_POLYGON)
        take_points(item->polygon, theirs->polygon);
    else if (item->type == LDG_ITEM_MARKER)
        item->marker->size = theirs->marker->size;
    else if (item->type == LDG_ITEM_CHARACTER)
        take_body(refresh, item->character, theirs);
}

static void take_route(const LdgRefresh *refresh, LdgItem *item, const LdgPatrol *theirs)
{
    LdgPatrol *patrol = &item->character->patrol;
    g_free(patrol->via);
    patrol->via = g_memdup2(theirs->via, theirs->via_count * sizeof(LdgId));
    patrol->via_count = theirs->via_count;
    patrol->enabled = theirs->enabled;
    if (theirs->via_count > 0 && !(patrol->changed >> LDG_WISH_LAP & 1))
        ldg_patrol_set_wish(patrol, LDG_WISH_LAP, theirs->changes.seconds);
    else if (theirs->via_count == 0 && patrol->changes.seconds == LDG_LAP_OF_STOPS)
        ldg_patrol_reset_wish(patrol, LDG_WISH_LAP);
    g_array_append_val(refresh->routed, item->id);
}

static void take_aspects(const LdgRefresh *refresh, const LdgItem *theirs, uint32_t aspects)
{
    LdgItem *item = ldg_edit_item(refresh->edit, theirs->id);
    bool is_object = item->type == LDG_ITEM_OBJECT;
    if (ldg_has_aspect(aspects, LDG_ASPECT_PLACE))
        item->transform.position = theirs->transform.position;
    if (ldg_has_aspect(aspects, LDG_ASPECT_SHAPE))
        take_shape(refresh, item, theirs);
    if (ldg_has_aspect(aspects, LDG_ASPECT_COLLISION) && is_object)
        item->object->collision = theirs->object->collision;
    else if (ldg_has_aspect(aspects, LDG_ASPECT_COLLISION))
        item->polygon->collision = theirs->polygon->collision;
    if (ldg_has_aspect(aspects, LDG_ASPECT_COLOR) && is_object)
        item->object->tint = theirs->object->tint;
    else if (ldg_has_aspect(aspects, LDG_ASPECT_COLOR))
        item->polygon->color = theirs->polygon->color;
    if (ldg_has_aspect(aspects, LDG_ASPECT_NAME))
        ldg_take_text(&item->name, theirs->name);
    if (ldg_has_aspect(aspects, LDG_ASPECT_PROPERTIES))
        ldg_take_text(&item->properties, theirs->properties);
    if (ldg_has_aspect(aspects, LDG_ASPECT_ROUTE))
        take_route(refresh, item, &theirs->character->patrol);
}

/* For one that the level does not have. */
static bool is_welcome(const LdgRefresh *refresh, const LdgItem *theirs, LdgEntry offered)
{
    const LdgEntry *base = ldg_entries_find(refresh->base, theirs->id);
    if (!base || !ldg_entries_compare(base, &offered))
        return !base;
    ldg_refresh_add_clash(refresh, (LdgParty){theirs, NULL},
                          refresh->winner == LDG_WINNER_LEVEL
                              ? _("changed in the map, but deleted here; it stays deleted")
                              : _("changed in the map, but deleted here; it is brought back"));
    return refresh->winner == LDG_WINNER_SOURCE;
}

/* Gives whether it is to lie in that layer. */
static bool update_item(const LdgRefresh *refresh, const LdgItem *theirs, LdgId layer)
{
    LdgEntry entry, offered = ldg_describe_item(&refresh->theirs, theirs, layer);
    const LdgItem *ours = find_described(&refresh->ours, theirs->id, &entry);
    if (!ours)
        return is_welcome(refresh, theirs, offered);
    if (ours->type != theirs->type)
        return !ldg_document_find_item(ldg_edit_peek(refresh->edit), theirs->id);
    uint32_t taken = ldg_refresh_judge(refresh, entry, offered, (LdgParty){ours, NULL});
    if (taken)
        take_aspects(refresh, theirs, taken);
    refresh->report->changed += taken != 0;
    return !ldg_has_aspect(ldg_entries_compare(&entry, &offered) & ~taken, LDG_ASPECT_LAYER);
}

static guint hash_position(const void *item)
{
    LdgPoint place = ((const LdgItem *)item)->transform.position;
    return (guint)place.x * 31U + (guint)place.y * 2654435761U;
}

static gboolean share_position(const void *a, const void *b)
{
    return ldg_point_equal(((const LdgItem *)a)->transform.position,
                           ((const LdgItem *)b)->transform.position);
}

/* The objects that were added to a layer here, as a set by their places. */
static GHashTable *find_own_objects(const LdgRefresh *refresh, LdgId layer)
{
    GHashTable *own = g_hash_table_new(hash_position, share_position);
    uint32_t index = ldg_document_find_layer(refresh->ours.document, layer);
    if (index == LDG_NO_INDEX)
        return own;
    LdgItemCursor cursor = {.list = ldg_document_layer(refresh->ours.document, index)->items};
    for (const LdgItem *item; (item = ldg_item_cursor_next(&cursor));)
        if (item->type == LDG_ITEM_OBJECT && !ldg_entries_find(refresh->base, item->id))
            g_hash_table_add(own, (void *)item);
    return own;
}

/* Both may have put a tile in one empty cell. Gives whether theirs may lie there. */
static bool make_room(const LdgRefresh *refresh, const LdgItem *theirs, GHashTable *own)
{
    const LdgItem *rival =
        theirs->type == LDG_ITEM_OBJECT ? g_hash_table_lookup(own, theirs) : NULL;
    if (!rival || ldg_document_find_item(refresh->ours.document, theirs->id))
        return true;
    bool yields = refresh->winner == LDG_WINNER_SOURCE;
    ldg_refresh_add_clash(refresh, (LdgParty){rival, NULL},
                          yields ? _("the map has put one there too; the map's is taken")
                                 : _("the map has put one there too; this level's is kept"));
    if (yields) {
        g_hash_table_remove(own, rival);
        ldg_edit_remove_items(refresh->edit, (LdgIds){&rival->id, 1});
        refresh->report->removed++;
    }
    return yields;
}

GPtrArray *ldg_refresh_update_items(const LdgRefresh *refresh, const LdgDocumentLayer *theirs)
{
    GPtrArray *items = g_ptr_array_new();
    g_autoptr(GHashTable) own = find_own_objects(refresh, theirs->id);
    for (uint32_t i = 0; i < ldg_item_list_count(theirs->items); i++) {
        const LdgItem *item = ldg_item_list_get(theirs->items, i);
        if (update_item(refresh, item, theirs->id) && make_room(refresh, item, own))
            g_ptr_array_add(items, (void *)item);
    }
    return items;
}

/* ---- What it has gained ---- */

static void add_item(const LdgRefresh *refresh, const LdgItem *theirs, LdgLocation location)
{
    LdgItem *item = ldg_item_copy(theirs);
    take_shape(refresh, item, theirs);
    if (item->type == LDG_ITEM_CHARACTER)
        g_array_append_val(refresh->routed, item->id);
    ldg_edit_add_item(refresh->edit, location, item);
    refresh->report->added++;
}

void ldg_refresh_place_items(const LdgRefresh *refresh, const GPtrArray *items, uint32_t layer)
{
    LdgLocation next = {layer, 0}, at;
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        if (!ldg_document_locate(ldg_edit_peek(refresh->edit), item->id, &at)) {
            add_item(refresh, item, next);
            next.index++;
        } else if (at.layer == layer && at.index >= next.index) {
            next.index = at.index + 1;
        } else {
            ldg_edit_move_items(refresh->edit, (LdgIds){&item->id, 1}, next);
            next.index += at.layer != layer;
            refresh->report->reordered++;
        }
    }
}

/* The source's routes may lead to markers that were deleted here. */
void ldg_refresh_mend_routes(const LdgRefresh *refresh)
{
    for (guint i = 0; i < refresh->routed->len; i++) {
        LdgItem *item = ldg_edit_item(refresh->edit, g_array_index(refresh->routed, LdgId, i));
        LdgPatrol *patrol = &item->character->patrol;
        uint32_t kept = 0;
        for (uint32_t k = 0; k < patrol->via_count; k++) {
            const LdgItem *stop =
                ldg_document_find_item(ldg_edit_peek(refresh->edit), patrol->via[k]);
            if (stop && stop->type == LDG_ITEM_MARKER)
                patrol->via[kept++] = stop->id;
        }
        patrol->via_count = kept;
    }
}
