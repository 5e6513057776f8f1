#include "difference.h"

#include "item_list.h"

typedef struct {
    const LdgDocument *before, *after;
    GArray *gone, *come; /* LdgItemChange, each with one side */
} Comparison;

/* Either place may be LDG_NO_INDEX. */
static void compare_layers(const Comparison *comparison, uint32_t from, uint32_t to)
{
    const LdgItemList *old =
        from == LDG_NO_INDEX ? NULL : ldg_document_layer(comparison->before, from)->items;
    const LdgItemList *now =
        to == LDG_NO_INDEX ? NULL : ldg_document_layer(comparison->after, to)->items;
    g_autoptr(GArray) splices = ldg_item_list_compare(old, now);
    for (uint32_t i = 0; i < splices->len; i++) {
        LdgSplice splice = g_array_index(splices, LdgSplice, i);
        for (uint32_t n = splice.from; n < splice.from + splice.removed; n++) {
            LdgItemChange change = {.before = ldg_item_list_get(old, n), .from = {from, n}};
            g_array_append_val(comparison->gone, change);
        }
        for (uint32_t n = splice.to; n < splice.to + splice.added; n++) {
            LdgItemChange change = {.after = ldg_item_list_get(now, n), .to = {to, n}};
            g_array_append_val(comparison->come, change);
        }
    }
}

static uint32_t match_layer(const LdgDocument *document, uint32_t likely, LdgId id)
{
    bool stayed = likely < document->layers->len && ldg_document_layer(document, likely)->id == id;
    return stayed ? likely : ldg_document_find_layer(document, id);
}

GArray *ldg_document_compare_items(const LdgDocument *before, const LdgDocument *after)
{
    g_autoptr(GArray) gone = g_array_new(FALSE, FALSE, sizeof(LdgItemChange));
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(LdgItemChange));
    Comparison comparison = {before, after, gone, changes};
    for (uint32_t i = 0; i < after->layers->len; i++)
        compare_layers(&comparison, match_layer(before, i, ldg_document_layer(after, i)->id), i);
    for (uint32_t i = 0; i < before->layers->len; i++)
        if (match_layer(after, i, ldg_document_layer(before, i)->id) == LDG_NO_INDEX)
            compare_layers(&comparison, i, LDG_NO_INDEX);

    g_autoptr(GHashTable) come = ldg_id_table_new();
    for (uint32_t i = 0; gone->len && i < changes->len; i++)
        g_hash_table_insert(come, (void *)&g_array_index(changes, LdgItemChange, i).after->id,
                            GUINT_TO_POINTER(i + 1));
    for (uint32_t i = 0; i < gone->len; i++) {
        const LdgItemChange *old = &g_array_index(gone, LdgItemChange, i);
        uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(come, &old->before->id));
        if (number) {
            g_array_index(changes, LdgItemChange, number - 1).before = old->before;
            g_array_index(changes, LdgItemChange, number - 1).from = old->from;
        } else {
            g_array_append_vals(changes, old, 1);
        }
    }
    return changes;
}
