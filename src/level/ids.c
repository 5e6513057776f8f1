/* Derived ids count upwards, since a run of them compresses to almost nothing. */
#include "document_private.h"
#include "item_list.h"

/* GLib 2.74's own hash ignores the upper half, in which alone many ids differ. A few neighbours
 * stay together, for the processor's cache, but long runs would pile up on each other. */
static guint hash_id(const void *key)
{
    LdgId id = *(const LdgId *)key;
    return (guint)((id >> 2) * 0x9e3779b97f4a7c15U >> 32) + (guint)(id & 3);
}

GHashTable *ldg_id_table_new(void)
{
    return g_hash_table_new(hash_id, g_int64_equal);
}

typedef struct {
    GHashTable *taken;  /* LdgId * */
    GPtrArray *missing; /* LdgId *, in the document's order */
    uint32_t digest;    /* of the items that have none */
} Census;

static void count_id(Census *census, const LdgId *id)
{
    if (*id)
        g_hash_table_add(census->taken, (void *)id);
    else
        g_ptr_array_add(census->missing, (void *)id);
}

static uint32_t digest_point(uint32_t digest, LdgPoint point)
{
    const uint32_t prime = 16777619; /* FNV's */
    return ((digest ^ (uint32_t)point.x) * prime ^ (uint32_t)point.y) * prime + 1;
}

static void count_item(Census *census, const LdgItem *item)
{
    count_id(census, &item->id);
    if (item->id)
        return;
    census->digest = digest_point(census->digest, item->transform.position);
    for (uint32_t i = 0; item->type == LDG_ITEM_POLYGON && i < item->polygon->point_count; i++)
        census->digest = digest_point(census->digest, item->polygon->points[i]);
}

static void count_items(Census *census, const LdgItemList *items)
{
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        count_item(census, ldg_item_list_get(items, i));
}

static void give_ids(const Census *census)
{
    /* Additions to a level that has ids count under a prefix that comes from their places, so that
     * what is typed into two branches does not collide in a merge. */
    LdgId next = g_hash_table_size(census->taken) ? (LdgId)census->digest << 32 : 0;
    for (uint32_t i = 0; i < census->missing->len; i++) {
        next++;
        while (g_hash_table_contains(census->taken, &next))
            next++;
        *(LdgId *)g_ptr_array_index(census->missing, i) = next;
    }
}

void ldg_document_derive_ids(LdgDocument *document)
{
    g_autoptr(GHashTable) taken = ldg_id_table_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    Census census = {taken, missing, 0};
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = g_ptr_array_index(document->layers, i);
        count_id(&census, &layer->id);
        count_items(&census, layer->items);
    }
    give_ids(&census);
    for (uint32_t i = 0; i < document->layers->len; i++)
        ldg_item_list_settle(ldg_document_layer(document, i)->items);
    for (uint32_t i = 0; i < document->prefabs->len; i++)
        ldg_item_list_settle(((LdgPrefab *)document->prefabs->pdata[i])->items);
}

void ldg_item_list_derive_ids(LdgItemList *items)
{
    g_autoptr(GHashTable) taken = ldg_id_table_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    Census census = {taken, missing, 0};
    count_items(&census, items);
    give_ids(&census);
    ldg_item_list_settle(items);
}
