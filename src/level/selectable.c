#include "selectable.h"

#include "paint.h"

bool ldg_item_is_selectable(const LdgDocument *document, const LdgItem *item, uint32_t layer)
{
    const LdgDocumentLayer *own = ldg_document_layer(document, layer);
    return own->visible && !own->locked && !item->hidden && !item->locked &&
           !(item->type == LDG_ITEM_DECAL &&
             ldg_receiver_is_guarded(document, item->decal->receiver));
}

static GArray *list_where(const LdgDocument *document, bool (*fits)(const LdgItem *, void *),
                          void *data)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (guint i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = document->layers->pdata[i];
        for (uint32_t j = 0; j < ldg_item_list_count(layer->items); j++) {
            const LdgItem *item = ldg_item_list_get(layer->items, j);
            if (ldg_item_is_selectable(document, item, i) && fits(item, data))
                g_array_append_val(found, item->id);
        }
    }
    return found;
}

static bool is_not_among(const LdgItem *item, void *ids)
{
    return !g_hash_table_contains(ids, &item->id);
}

GArray *ldg_document_list_selectable(const LdgDocument *document, LdgIds others)
{
    g_autoptr(GHashTable) ids = ldg_id_table_new();
    for (uint32_t i = 0; i < others.count; i++)
        g_hash_table_add(ids, (void *)&others.ids[i]);
    return list_where(document, is_not_among, ids);
}

static bool has_wanted_model(const LdgItem *item, void *wanted)
{
    return ldg_item_model(item) != LDG_NO_INDEX && ((const bool *)wanted)[ldg_item_model(item)];
}

GArray *ldg_document_list_same_model(const LdgDocument *document, LdgIds items)
{
    g_autofree bool *wanted = g_new0(bool, document->models->len);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgItem *item = ldg_document_locate(document, items.ids[i], NULL);
        if (ldg_item_model(item) != LDG_NO_INDEX)
            wanted[ldg_item_model(item)] = true;
    }
    return list_where(document, has_wanted_model, wanted);
}

GArray *ldg_document_list_unlocked(const LdgDocument *document, LdgIds items)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items.count; i++) {
        LdgLocation location;
        const LdgItem *item = ldg_document_locate(document, items.ids[i], &location);
        const LdgDocumentLayer *layer = document->layers->pdata[location.layer];
        if (!item->locked && !layer->locked)
            g_array_append_val(found, item->id);
    }
    return found;
}

bool ldg_layers_move_alike(const LdgDocument *document, uint32_t a, uint32_t b)
{
    const LdgDocumentLayer *first = document->layers->pdata[a],
                           *second = document->layers->pdata[b];
    return first->parallax_x == second->parallax_x && first->parallax_y == second->parallax_y;
}
