#include "id_map.h"

#include "properties.h"
#include "references.h"

struct LdgIdMap {
    GHashTable *table; /* from the first id of each pair to its second */
    GPtrArray *pairs;
};

LdgIdMap *ldg_id_map_new(void)
{
    LdgIdMap *map = g_new(LdgIdMap, 1);
    *map = (LdgIdMap){ldg_id_table_new(), g_ptr_array_new_with_free_func(g_free)};
    return map;
}

void ldg_id_map_free(LdgIdMap *map)
{
    g_hash_table_unref(map->table);
    g_ptr_array_unref(map->pairs);
    g_free(map);
}

void ldg_id_map_set(LdgIdMap *map, LdgId from, LdgId to)
{
    LdgId *pair = g_memdup2((LdgId[]){from, to}, 2 * sizeof(LdgId));
    g_ptr_array_add(map->pairs, pair);
    g_hash_table_insert(map->table, &pair[0], &pair[1]);
}

LdgId ldg_id_map_get(const LdgIdMap *map, LdgId from)
{
    const LdgId *to = g_hash_table_lookup(map->table, &from);
    return to ? *to : 0;
}

typedef struct {
    const LdgIdMap *map;
    bool keeps_strays;
} Remap;

static LdgId remap_id(LdgId id, void *data)
{
    const Remap *remap = data;
    LdgId mapped = ldg_id_map_get(remap->map, id);
    return mapped || !remap->keeps_strays ? mapped : id;
}

static void remap_list(Remap *remap, LdgId *ids, uint32_t *count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        ids[kept] = remap_id(ids[i], remap);
        kept += ids[kept] != 0;
    }
    *count = kept;
}

LdgItem *ldg_id_map_copy_item(const LdgIdMap *map, const LdgItem *item, LdgStrays strays)
{
    LdgItem *copy = ldg_item_copy(item);
    copy->id = ldg_id_map_get(map, item->id);
    ldg_properties_remap_links(&copy->properties, remap_id,
                               &(Remap){map, strays != LDG_STRAYS_DROPPED});
    Remap remap = {map, strays == LDG_STRAYS_KEPT};
    LdgReferences own;
    for (LdgReferenceList list = 0; list < LDG_LIST_COUNT; list++)
        if (ldg_item_references(copy, list, &own))
            remap_list(&remap, *own.ids, own.count);
    if (copy->type == LDG_ITEM_CHARACTER)
        g_clear_pointer(&copy->character->patrol.lap, ldg_lap_unref);
    return copy;
}
