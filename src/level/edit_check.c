/* The quick checks only tell whether all is plainly well. If not, the full check decides.
 * They add what changed to the totals and take nothing off, so a document's note may claim too
 * much, never too little. The full check makes it exact again. */
#include "edit_check.h"

#include "difference.h"
#include "document_check.h"
#include "fixed.h"
#include "item_list.h"
#include "level_limits.h"
#include "references.h"

#include <string.h>

static bool leads_to(const LdgDocument *document, const LdgId *ids, uint32_t count,
                     LdgReferenceList list)
{
    for (uint32_t i = 0; i < count; i++) {
        const LdgItem *item = ldg_document_locate(document, ids[i], NULL);
        if (!item || !ldg_list_accepts(list, item->type))
            return false;
    }
    return true;
}

static bool is_item_sound(const LdgDocument *document, const LdgItem *item, LdgLocation location,
                          LdgTotals *totals)
{
    if (!ldg_document_check_item(document, location.layer, location.index, totals, NULL))
        return false;
    LdgReferences own;
    for (LdgReferenceList list = 0; list < LDG_LIST_COUNT; list++)
        if (ldg_item_references(item, list, &own) &&
            !leads_to(document, *own.ids, *own.count, list))
            return false;
    return true;
}

static bool are_items_sound(const LdgDocument *before, const LdgDocument *after,
                            const GArray *changes, LdgTotals *totals)
{
    g_autoptr(GHashTable) seen = ldg_id_table_new();
    for (uint32_t i = 0; i < changes->len; i++) {
        const LdgItemChange *change = &g_array_index(changes, LdgItemChange, i);
        const LdgItem *item = change->after;
        if (!item)
            continue;
        bool id_taken = !g_hash_table_add(seen, (void *)&item->id) ||
                        (!change->before && ldg_document_locate(before, item->id, NULL));
        if (id_taken || !is_item_sound(after, item, change->to, totals))
            return false;
    }
    return true;
}

static bool are_users_sound(const LdgDocument *document, LdgTrait trait, uint64_t value,
                            LdgTotals *totals)
{
    g_autoptr(GPtrArray) users = ldg_document_search(document, trait, value);
    for (uint32_t i = 0; i < users->len; i++) {
        LdgLocation location = {0};
        const LdgItem *item = users->pdata[i];
        ldg_document_locate(document, item->id, &location);
        if (!is_item_sound(document, item, location, totals))
            return false;
    }
    for (uint32_t i = 0; i < document->prefabs->len; i++)
        if (ldg_item_list_has(((LdgPrefab *)document->prefabs->pdata[i])->items, trait, value) &&
            !ldg_document_check_definition(document, LDG_DEFINITION_PREFAB, i, totals, NULL))
            return false;
    return true;
}

static bool have_same_shape(const LdgModel *a, const LdgModel *b)
{
    return ldg_point_equal(a->size, b->size) && a->scaling == b->scaling &&
           a->outline_count == b->outline_count &&
           (!a->outline_count ||
            memcmp(a->outline, b->outline, a->outline_count * sizeof(LdgPoint)) == 0);
}

/* `old` is what had its place, or NULL. */
static bool is_definition_sound(const LdgDocument *document, LdgDefinitionType type, uint32_t index,
                                const void *old, LdgTotals *totals)
{
    if (!ldg_document_check_definition(document, type, index, totals, NULL))
        return false;
    if (old && type == LDG_DEFINITION_MODEL)
        return have_same_shape(old, document->models->pdata[index]) ||
               are_users_sound(document, LDG_TRAIT_MODEL, index, totals);
    return !old || type != LDG_DEFINITION_KIND ||
           are_users_sound(document, LDG_TRAIT_TYPE, LDG_ITEM_CHARACTER, totals);
}

static bool are_definitions_sound(const LdgDocument *before, const LdgDocument *after,
                                  LdgDefinitionType type, LdgTotals *totals)
{
    const GPtrArray *old = ldg_document_definitions(before, type);
    const GPtrArray *now = ldg_document_definitions(after, type);
    if (now == old)
        return true;
    if (now->len < old->len || now->len > LDG_MAX_KINDS) /* the lowest of their limits */
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < now->len; i++) {
        const LdgDefinition *definition = now->pdata[i];
        char *name = definition->name;
        const void *was = i < old->len ? old->pdata[i] : NULL;
        if ((was != definition && !is_definition_sound(after, type, i, was, totals)) ||
            !g_hash_table_add(names, name))
            return false;
    }
    return true;
}

static bool is_plainly_sound(const LdgDocument *before, const LdgDocument *after, LdgTotals *totals)
{
    if (after->layers->len > LDG_MAX_LAYERS || after->libraries->len < before->libraries->len ||
        !ldg_document_check_settings(after, NULL))
        return false;
    uint64_t item_count = 0;
    for (uint32_t i = 0; i < after->layers->len; i++) {
        item_count += ldg_item_list_count(ldg_document_layer(after, i)->items);
        if (!ldg_document_check_layer(after, i, NULL))
            return false;
    }
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        if (!are_definitions_sound(before, after, type, totals))
            return false;

    /* For a change of much of the level, the full check is the quicker. */
    g_autoptr(GArray) changes = ldg_document_compare_items(before, after);
    return changes->len <= item_count / 4 && are_items_sound(before, after, changes, totals);
}

void ldg_document_note_totals(const LdgDocument *document)
{
    LdgTotals **note = &((LdgDocument *)document)->totals;
    if (g_atomic_pointer_get(note))
        return;
    LdgTotals *totals = g_new(LdgTotals, 1);
    ldg_document_check_and_count(document, totals, NULL);
    if (!g_atomic_pointer_compare_and_exchange(note, NULL, totals))
        g_free(totals);
}

bool ldg_document_check_change(const LdgDocument *before, LdgDocument *after, GError **error)
{
    ldg_document_note_totals(before);
    LdgTotals totals = *before->totals;
    if (!is_plainly_sound(before, after, &totals) &&
        !ldg_document_check_and_count(after, &totals, error))
        return false;
    g_free(after->totals);
    after->totals = g_memdup2(&totals, sizeof totals);
    return true;
}
